"""The dooming moves are just those after which no tour is left, and their reasons are true."""

import functools
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import knighttour as kt
from judge import all_tours, free_squares, is_closed, is_move
from knightcore.backtrack import dooms
from knighttour._output.watching.recording import record
from pieces import fresh_case, is_leap, piece_cases

tours_from = functools.cache(lambda *problem: list(all_tours(*problem)))


def dooming_walks(trace, can_be_completed):
    """By step and square, as the recording has them."""
    walk, found = [], {}
    for action, square, step in trace:
        if (
            action != "undo"
            and (not walk or can_be_completed(walk))
            and not can_be_completed([*walk, square])
        ):
            found[step, square[0] * trace._search.board.cols + square[1]] = [*walk, square]
        walk[step - 1 :] = [square] * (action == "place")
    return found


@pytest.mark.parametrize("limit", [1, 7, 14, 40, 2000])
@pytest.mark.parametrize("method", ["literal", "warnsdorff", "pruned"])
@pytest.mark.parametrize(
    ("rows", "cols", "holes", "start", "closed"),
    [
        (4, 5, (), (0, 0), None),
        (4, 5, (), (1, 1), None),
        (3, 7, (), (0, 2), False),
        (4, 5, ((1, 1), (2, 3)), (0, 1), None),
        (5, 5, ((2, 2),), (0, 0), True),
        (3, 3, ((1, 1),), (0, 0), False),
        (3, 3, (), (1, 1), None),
        (1, 1, (), (0, 0), True),
    ],
)
def test_against_all_tours(rows, cols, holes, start, closed, method, limit):
    tours = [tour for tour in tours_from(rows, cols, holes, start) if closed in (None, is_closed(tour))]
    beginnings = {tuple(tour[:length]) for tour in tours for length in range(len(tour) + 1)}
    trace = kt.trace(kt.Board(rows, cols, holes), start, method=method, closed=closed, max_placements=limit)
    assert record(trace._search).dooms.keys() == dooming_walks(trace, lambda w: tuple(w) in beginnings).keys()


@pytest.mark.parametrize("closed", [None, True])
def test_the_reasons_are_true(closed):
    kinds = set()
    for start in free_squares(3, 6):
        trace = kt.trace(6, start, method="pruned", closed=closed)
        path, reasons = kt.backtrack(6, start, closed=closed).path, record(trace._search).dooms
        for move, walk in dooming_walks(trace, lambda walk, path=path: walk == path[: len(walk)]).items():
            words, named = reasons[move].words, [divmod(square, 6) for square in reasons[move].squares]
            vacant = set(free_squares(6, 6, walk))
            ways = {one: [other for other in [*vacant, walk[-1]] if is_move(one, other)] for one in vacant}
            kind = re.search(
                "one way in each|wrong colour|not close|cut off from|to be next|two moves|$", words
            )[0]
            kinds.add(kind)
            if kind in ("one way in each", "wrong colour", "not close"):
                assert all(len(ways[square]) == 1 for square in named)
            if kind == "wrong colour":
                assert sum(named[0]) % 2 == sum(start) % 2
            if kind == "not close":
                assert not is_move(named[0], start)
            if kind == "cut off from" and "such as" not in words:
                assert set(named) < vacant
                assert all(way in (*named, walk[-1]) for square in named for way in ways[square])
            if kind in ("to be next", "two moves"):
                assert (named[0] == walk[-1]) == (kind == "to be next")
                assert len(named) > (2 if kind == "to be next" else 3)
                assert all(named[0] in ways[square] and len(ways[square]) <= 2 for square in named[1:])
    assert kinds >= (
        {"not close", "to be next"} if closed else {"one way in each", "wrong colour", "cut off from"}
    )


def check_reason(reason, walk, case, closed):
    words, named = reason.words, [divmod(square, case.cols) for square in reason.squares]
    vacant = set(case.squares) - set(walk)
    ways = {
        one: {other for other in [*vacant, walk[-1]] if is_leap(case.leaps, one, other)}
        for one in case.squares
    }
    if "knight" in words or "four squares wide" in words or "corners" in words:
        assert case.leaps == ((1, 2),)
    if re.search("colour|even number|too few neighbours|all the neighbours", words):
        assert all(sum(leap) % 2 for leap in case.leaps)
    if "one way in" in words:
        assert all(len(ways[square]) == 1 for square in named)
    if "cannot close" in words or "open tour cannot finish" in words:
        assert is_leap(case.leaps, named[0], walk[0]) != closed
    if "wrong colour" in words:
        assert (sum(named[0]) + sum(walk[0])) % 2 == len(case.squares) % 2
    if "no move" in words:
        assert named == walk[-1:]
        assert not ways[walk[-1]]
    if "no way in" in words:
        assert not ways[named[0]] & vacant
    if "cut off from" in words and "such as" not in words:
        assert set(named) < vacant
        assert all(ways[square] <= {*named, walk[-1]} for square in named)
    if "to be next" in words or "two moves" in words:
        assert len(named) > (2 if named[0] == walk[-1] else 3)
        assert all(named[0] in ways[square] and len(ways[square]) <= 2 for square in named[1:])


@given(piece_cases(), st.sampled_from(["literal", "warnsdorff", "pruned"]), st.sampled_from([3, 12, 500]))
@example(
    fresh_case(100, 0), "literal", 3
)  # An open tour is sought, but it is the colour that forbids an end.
def test_the_dooms_of_a_random_piece(case, method, limit):
    start, options = case.random_search()
    tours = case.tours([(0, start)], options["closed"])
    beginnings = {tuple(tour[:length]) for tour in tours for length in range(len(tour) + 1)}
    trace = kt.trace(case.board, start, method=method, max_placements=limit, **options)
    reasons, walks = record(trace._search).dooms, dooming_walks(trace, lambda walk: tuple(walk) in beginnings)
    assert reasons.keys() == walks.keys()
    for move, walk in walks.items():
        check_reason(reasons[move], walk, case, options["closed"])


def test_a_piece_that_keeps_to_one_colour_is_cut_off_from_the_other():
    (reason,) = record(kt.trace(kt.Board(4, piece=(1, 1)), max_placements=5)._search).dooms.values()
    assert "cut off from the other squares" in reason.words
    assert len({sum(divmod(square, 4)) % 2 for square in reason.squares}) == 1


def test_what_the_exact_search_cannot_decide_is_not_claimed(monkeypatch):
    search = kt.trace(8, max_placements=100)._search
    known = record(search)
    assert (known.sound, [step for step, _ in known.dooms]) == (12, [13])
    decide = dooms.can_be_completed
    monkeypatch.setattr(
        dooms,
        "can_be_completed",
        lambda walk, *limits: None if 9 < len(walk.pins) < 16 else decide(walk, *limits),
    )
    unsure = record(search)
    assert (unsure.sound, [step for step, _ in unsure.dooms]) == (9, [16])
