"""A trace is the search, event for event."""

import copy
import pickle
import tracemalloc
from collections import deque
from itertools import islice

import pytest

import knighttour as kt
from judge import CLOCKWISE, DOWN_FIRST, all_tours, free_squares, is_closed, is_move

BOARDS = [(1, 1, ()), (2, 3, ()), (3, 3, ()), (3, 3, [(1, 1)]), (3, 4, ()), (4, 4, [(0, 0)]), (3, 5, ())]


def textbook_events(rows, cols, holes, start, order, closed, prune=False):
    vacant, walk, events = set(free_squares(rows, cols, holes)), [], []
    tours = [tour for tour in all_tours(rows, cols, holes, start) if closed in (None, is_closed(tour))]

    def visit(square):
        vacant.remove(square)
        walk.append(square)
        events.append(("place", square, len(walk)))
        if walk in tours:
            return True
        for target in ((square[0] + down, square[1] + right) for down, right in order):
            if target not in vacant:
                continue
            if prune and all(tour[: len(walk) + 1] != [*walk, target] for tour in tours):
                events.append(("skip", target, len(walk) + 1))
            elif visit(target):
                return True
        events.append(("undo", square, len(walk)))
        vacant.add(walk.pop())
        return False

    visit(start)
    return events


def replayed(events):
    walk, placements = [], 0
    for action, square, step in events:
        if action == "undo":
            assert (len(walk), walk.pop()) == (step, square)
            continue
        assert step == len(walk) + 1
        assert not walk or is_move(walk[-1], square)
        if action == "place":
            walk.append(square)
            placements += 1
    return walk, placements


@pytest.mark.parametrize("method", ["literal", "pruned"])
@pytest.mark.parametrize("closed", [None, True, False])
@pytest.mark.parametrize(("rows", "cols", "holes"), BOARDS)
def test_the_events_are_those_of_textbook_recursion(rows, cols, holes, closed, method):
    for start, order in zip(free_squares(rows, cols, holes)[:5], [DOWN_FIRST, CLOCKWISE] * 3, strict=False):
        board = kt.Board(rows, cols, holes)
        trace = kt.trace(board, start, method=method, order=order, closed=closed, max_placements=None)
        assert list(trace) == textbook_events(rows, cols, holes, start, order, closed, method == "pruned")


@pytest.mark.parametrize("ties", ["order", "pohl", "roth", "squirrel-cull", "random"])
@pytest.mark.parametrize(("side", "closed"), [(5, None), (6, False), (20, None)])
def test_warnsdorffs_trace_is_his_search(side, closed, ties):
    tour = kt.warnsdorff(side, closed=closed, ties=ties, seed=3)
    trace = kt.trace(side, method="warnsdorff", closed=closed, ties=ties, seed=3, max_placements=None)
    assert replayed(trace) == (tour.path, tour.placements)


def test_warnsdorffs_trace_backtracks_as_he_does():
    tour = kt.warnsdorff(8, "c3", closed=True)
    assert tour.placements > 64
    assert replayed(kt.trace(8, "c3", method="warnsdorff", closed=True)) == (tour.path, tour.placements)


def test_a_long_pruned_trace_looks_ahead_more_than_once():
    path = kt.backtrack(26).path
    assert replayed(kt.trace(26, method="pruned")) == (path, 676)
    assert replayed(kt.trace(26, method="pruned", max_placements=400)) == (path[:400], 400)


@pytest.mark.parametrize("method", ["literal", "warnsdorff", "pruned"])
@pytest.mark.parametrize("limit", [1, 2, 21, 22])
def test_it_ends_on_the_last_placement_allowed(method, limit):
    events = list(kt.trace(5, method=method, max_placements=limit))
    assert events == list(kt.trace(5, method=method))[: len(events)]
    assert (events[-1].action, replayed(events)[1]) == ("place", limit)


def test_it_can_be_repeated_even_with_a_fresh_seed():
    trace = kt.trace(12, method="warnsdorff", ties="random", max_placements=200)
    one, other = iter(trace), iter(trace)
    assert [*islice(one, 50), *islice(one, 50)] == list(islice(other, 100))
    assert list(trace) == list(copy.copy(trace)) == list(pickle.loads(pickle.dumps(trace)))
    assert list(trace) != list(kt.trace(12, method="warnsdorff", ties="random", max_placements=200))


def test_an_endless_trace_keeps_constant_memory():
    events = iter(kt.trace(8, max_placements=None))
    tracemalloc.start()
    try:
        deque(islice(events, 60_000), 0)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
    assert type(next(events)) is kt.Event


@pytest.mark.parametrize(
    "wrong",
    [
        {"method": "fast"},
        {"method": None},
        {"max_placements": 0},
        {"ties": "pohl"},
        {"start": "z9"},
        {"order": 3},
    ],
)
def test_a_wrong_argument_is_refused_before_any_event(wrong):
    with pytest.raises((ValueError, TypeError), match=next(iter(wrong))):
        kt.trace(5, **wrong)


def test_the_pruned_trace_of_a_strip_on_which_the_exact_search_gets_lost():
    board = kt.Board(4, 113, [(0, 67), (0, 73), (1, 97), (2, 48), (3, 42), (3, 105)])
    events = kt.trace(board, (2, 44), method="pruned")
    placed = [event.square for event in events if event.action == "place"]
    assert placed == list(kt.backtrack(board, (2, 44)))
