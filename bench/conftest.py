"""Runs rivals side by side in pytest-benchmark groups, and ends with their ratios.

pytest bench                    test_classroom.py alone: what Cython, batches, threads and pruning each give
pytest bench/test_pruning.py    one topic, less its entries that are marked `slow` or `peer`
pytest bench -m slow            the long runs; -m peer, other solvers; -m "", everything
"""

import math
import time

import pytest

from summary import Summary

DEFAULT_FILE = "test_classroom.py"
SECONDS_PER_ENTRY = 0.6
MOST_ROUNDS = 2000
ANSWERS = {}
SUMMARY = Summary()


class Race:
    def __init__(self, benchmark):
        self.benchmark = benchmark
        self.best = math.nan

    def __call__(self, group, rival, work, rounds=None, seconds=SECONDS_PER_ENTRY):
        """Time `work` as one rival of a group. The group's first rival is its reference."""
        self.benchmark.group = group
        self.benchmark.name = f"{group}: {rival}"
        if rounds is None:
            began = time.perf_counter()
            work()
            rounds = max(2, min(MOST_ROUNDS, int(seconds / (time.perf_counter() - began))))
        result = self.benchmark.pedantic(work, rounds=rounds)
        if self.benchmark.stats:
            self.best = SUMMARY.times[group][rival] = self.benchmark.stats.stats.min
        return result

    def note(self, text):
        SUMMARY.notes[self.benchmark.group].append(text)

    def agree(self, answer):
        """Assert that all rivals of the group gave this answer."""
        assert ANSWERS.setdefault(self.benchmark.group, answer) == answer


@pytest.fixture
def race(benchmark):
    return Race(benchmark)


def pytest_configure(config):
    """pytest-benchmark prints a table for each group. Leave those out, unless an option is about them."""
    option = config.option
    about_tables = "columns", "compare", "cprofile", "histogram", "save", "autosave"
    if not (option.verbose > 0 or any(getattr(option, f"benchmark_{name}") for name in about_tables)):
        option.benchmark_quiet = True
    option.benchmark_columns = option.benchmark_columns or ["min", "median", "rounds"]


def pytest_ignore_collect(collection_path, config):
    """Pass over the other topics, unless -m or -k chooses. pytest never asks about a file that was named."""
    chosen = config.option.keyword or config.option.markexpr not in config.getini("addopts")
    if collection_path.match("test_*.py") and collection_path.name != DEFAULT_FILE and not chosen:
        return True
    return None


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter):
    def section(title, lines):
        terminalreporter.section(title)
        for line in lines:
            terminalreporter.line(line.rstrip())

    if others := list(SUMMARY.other_races()):
        section("best times, against the first of each group", others)
    if table := list(SUMMARY.table()):
        section("best times: where the gain comes from", table)
