"""Puts the best times of a run into a few lines."""

from collections import defaultdict
from itertools import zip_longest

PYTHON, CYTHON, BATCHES = "pure Python", "plain Cython", "batches"
EXAMPLE = "The original example: 8x8 from (2, 0), 210,143,950 placements"


class Summary:
    def __init__(self):
        self.times = defaultdict(dict)  # By work, and then by rival: seconds.
        self.notes = defaultdict(list)  # By work.

    def against_python(self):
        """The work that was done both by pure Python and by plain Cython."""
        return [work for work, times in self.times.items() if {PYTHON, CYTHON} <= set(times)]

    def table(self):
        """The example would take pure Python too long, so it has rows of its own."""
        if works := self.against_python():
            header = ["work", PYTHON, CYTHON, "gain", BATCHES, "gain"]
            yield from aligned([header, *map(self.row, works)])
            yield "Both gains are against pure Python."
        if EXAMPLE in self.times:
            yield ""
            yield from self.race(EXAMPLE)

    def row(self, work):
        times = self.times[work]
        cells = [work, duration(times[PYTHON])]
        for rival in CYTHON, BATCHES:
            if rival in times:
                cells += [duration(times[rival]), f"{figure(times[PYTHON] / times[rival])}x"]
        return cells

    def other_races(self):
        in_table = {*self.against_python(), EXAMPLE}
        for work in self.times:
            if work not in in_table:
                yield from self.race(work)

    def race(self, work):
        """Each rival against the first."""
        yield work
        reference = next(iter(self.times[work].values()))
        for index, (rival, seconds) in enumerate(self.times[work].items()):
            ratio = verdict(reference / seconds) if index else ""
            yield f"    {rival:<44}{duration(seconds):>10}    {ratio}"
        yield from (f"    {note}" for note in self.notes[work])


def aligned(rows):
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    for first, *cells in rows:
        yield "  ".join([first.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def figure(number):
    """Three digits."""
    return f"{float(f'{number:.3g}'):,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def duration(seconds):
    if seconds >= 1:
        return f"{figure(seconds)} s"
    return f"{figure(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{figure(seconds * 1e6)} us"


def verdict(ratio):
    return f"{figure(ratio)}x as fast" if ratio >= 1 else f"{figure(1 / ratio)}x the time"
