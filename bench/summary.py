"""Puts the best times of a run into a few lines."""

from collections import defaultdict

PYTHON, COMPILED = "pure Python", "compiled"


class Summary:
    def __init__(self):
        self.times = defaultdict(dict)  # By work, and then by rival: seconds.
        self.notes = defaultdict(list)  # By work.

    def against_python(self):
        """The work that was done by pure Python and by compiled code, and by nothing else."""
        return [work for work, times in self.times.items() if set(times) == {PYTHON, COMPILED}]

    def table(self):
        rows = [["work", PYTHON, COMPILED, "ratio"]]
        for work in self.against_python():
            python, compiled = self.times[work][PYTHON], self.times[work][COMPILED]
            rows.append([work, duration(python), duration(compiled), f"{figure(python / compiled)}x"])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for work, *cells in rows:
            yield "  ".join([work.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])

    def other_races(self):
        """Each rival against the first of its group."""
        for work, times in self.times.items():
            if work in self.against_python() and not self.notes[work]:
                continue
            yield work
            reference = next(iter(times.values()))
            for index, (rival, seconds) in enumerate(times.items()):
                ratio = verdict(reference / seconds) if index else ""
                yield f"    {rival:<44}{duration(seconds):>10}    {ratio}"
            yield from (f"    {note}" for note in self.notes[work])


def figure(number):
    """Three digits."""
    return f"{float(f'{number:.3g}'):,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def duration(seconds):
    if seconds >= 1:
        return f"{figure(seconds)} s"
    return f"{figure(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{figure(seconds * 1e6)} us"


def verdict(ratio):
    return f"{figure(ratio)}x as fast" if ratio >= 1 else f"{figure(1 / ratio)}x the time"
