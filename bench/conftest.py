"""Runs rivals side by side in pytest-benchmark groups, and prints their ratios at the end."""

import math
import time
from collections import defaultdict

import pytest

SECONDS_PER_ENTRY = 0.6
ANSWERS = {}
BEST_TIMES = defaultdict(dict)
NOTES = defaultdict(list)


class Race:
    def __init__(self, benchmark):
        self.benchmark = benchmark
        self.best = math.nan

    def __call__(self, group, rival, work, rounds=None):
        """Time `work` as one rival of a group. The group's first rival is its reference."""
        self.benchmark.group = group
        self.benchmark.name = rival
        if rounds is None:
            began = time.perf_counter()
            work()
            rounds = max(2, min(2000, int(SECONDS_PER_ENTRY / (time.perf_counter() - began))))
        result = self.benchmark.pedantic(work, rounds=rounds)
        if self.benchmark.stats:
            self.best = BEST_TIMES[group][rival] = self.benchmark.stats.stats.min
        return result

    def note(self, text):
        NOTES[self.benchmark.group].append(text)

    def agree(self, answer):
        """Assert that all rivals of the group gave this answer."""
        assert ANSWERS.setdefault(self.benchmark.group, answer) == answer


@pytest.fixture
def race(benchmark):
    return Race(benchmark)


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    if BEST_TIMES:
        terminalreporter.section("best times, against the first of each group")
    for group, times in BEST_TIMES.items():
        terminalreporter.line(group)
        reference = next(iter(times.values()))
        for index, (rival, seconds) in enumerate(times.items()):
            ratio = reference / seconds
            verdict = f"{ratio:,.1f}x as fast" if ratio >= 1 else f"{1 / ratio:,.1f}x the time"
            terminalreporter.line(f"    {rival:<44}{seconds * 1000:>14,.4f} ms    {verdict if index else ''}")
        for note in NOTES[group]:
            terminalreporter.line(f"    {note}")
