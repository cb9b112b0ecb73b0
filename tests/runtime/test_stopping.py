"""Every long operation stops for its timeout and for Ctrl-C, and leaves no thread behind."""

import _thread
import itertools
import time
from types import SimpleNamespace

import pytest

import knighttour as kt
from interrupts import interrupted
from operations import LONG_OPERATIONS, prepare

each_operation = pytest.mark.parametrize("name", LONG_OPERATIONS)


@pytest.fixture(autouse=True)
def _no_thread_is_left():
    prepare()
    before = _thread._count()
    yield
    deadline = time.monotonic() + 5  # A thread that has done its work needs a moment to vanish.
    while _thread._count() > before and time.monotonic() < deadline:
        time.sleep(0.001)
    assert _thread._count() <= before
    assert kt.count(5) == 1728


@each_operation
def test_timeout(name):
    with pytest.raises(kt.GaveUpError) as caught:
        LONG_OPERATIONS[name](0.02 if name == "construction" else 0.15)
    assert caught.value.limit == "timeout"


@each_operation
def test_ctrl_c(name):
    files = interrupted(lambda: LONG_OPERATIONS[name](60), 0.02 if name == "construction" else 0.15)
    # Had the operation ignored the signal, Python would have raised it only after the core returned.
    assert any("knightcore" in file or file.endswith("_literal.py") for file in files)


def test_ctrl_c_stops_an_audit():
    """It has no timeout, and takes its log in short pieces."""
    pieces = itertools.chain(["place 1 0 0\n"], itertools.repeat("thinking\n"))
    endless = SimpleNamespace(read=lambda size: next(pieces))
    files = interrupted(lambda: kt.audit(endless, limit=None), 0.15)
    assert any("_auditing" in file for file in files)


def test_an_interrupted_iterator_carries_on():
    constraints = {"closed": True, "prefix": ["a1", "b3", "a5", "c6", "e5"]}
    tours, found = kt.tours((6, 7), **constraints), []
    interrupted(lambda: found.extend(tours), 0.005)
    found.extend(tours)
    assert len(found) == len(set(found)) == kt.count((6, 7), **constraints)


@pytest.mark.parametrize("argument", ["prefix", "clues"])
def test_the_timeout_runs_while_a_long_argument_is_read(argument):
    tour, read = kt.solve(300), []

    def watched(items):
        for item in items:
            read.append(item)
            yield item

    given = watched(tour) if argument == "prefix" else [watched(row) for row in tour.grid]
    with pytest.raises(kt.GaveUpError, match="timeout"):
        kt.solve(300, timeout=0, **{argument: given})
    assert len(read) < len(tour) // 10
