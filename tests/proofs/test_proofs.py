"""A NoTourError gives the plainest proof, and names the squares at fault."""

import re

import pytest

import knighttour as kt
from judge import free_squares


def drawn(*lines):
    holes = [(row, col) for row, line in enumerate(lines) for col, mark in enumerate(line) if mark == "#"]
    return kt.Board(len(lines), len(lines[0]), holes)


TWO_ROOMS = kt.Board(6, 14, [square for square in free_squares(6, 14) if square[1] in (6, 7)])

CASES = [
    (8, {"start": "a1", "end": "a1"}, "constraints", "a1 (7, 0) cannot be both step 1 and step 64"),
    (8, {"start": "a1", "prefix": ["b1"]}, "constraints", "step 1 cannot be both a1 (7, 0) and b1"),
    (8, {"start": "a1", "end": "b1", "closed": True}, "constraints", "not a knight's move apart"),
    (8, {"start": "a1", "end": "b3", "closed": False}, "constraints", "would make it closed"),
    (8, {"clues": {"a1": 5, "h8": 7}}, "constraints", "cannot be on h8 (0, 7) at step 7"),
    (8, {"start": "a1", "end": "h8"}, "colours", "h8 (0, 7) has the wrong colour for step 64"),
    (7, {"closed": True}, "colours", "the board has 49"),
    (7, {"clues": {"a1": 2}}, "colours", "wrong colour for step 2"),
    (kt.Board(8, 8, ["a1", "h8"]), {}, "colours", "32 squares of one colour and 30"),
    ((2, 9), {}, "shape", "width 2"),
    (4, {}, "shape", "4x4"),
    ((8, 3), {"closed": True}, "shape", "Schwenk"),
    ((3, 99), {"start": (0, 2), "end": (1, 3)}, "shape", "c3 (0, 2) to d2 (1, 3)"),
    ((4, 50), {"start": "c2"}, "four-by-n", "c2 (2, 2) is in an inner one"),
    ((4, 12), {"clues": {(3, 1): 37}}, "four-by-n", "wrong line for step 37"),
    (8, {"prefix": ["c2", "d4", "b3", "c5"], "end": "a1"}, "neighbours", "leads to a1"),
    ((50, 4), {"closed": True}, "four-by-n", "way back"),
    ((5, 100), {"start": (2, 1), "closed": False}, "neighbours", "corners a5 (0, 0) and a1 (4, 0)"),
    (kt.Board(8, 8, ["b3", "c2", "e5", "f6"]), {}, "neighbours", "leads to a1"),
    (kt.Board(8, 8, ["b3", "e5"]), {"closed": True}, "neighbours", "a1 (7, 0) has only one neighbour"),
    (kt.Board(8, 8, ["b3", "b6", "g3", "e4"]), {}, "neighbours", "number of free ends is 2"),
    (8, {"prefix": ["c2", "d4", "b3", "a1"]}, "neighbours", "a1 (7, 0) has no neighbour left"),
    (TWO_ROOMS, {}, "disconnected", "from a6 (0, 0) to i6 (0, 8)"),
    (drawn("..##.", "..#..", "#...#", "....#"), {}, "no-cover", "e4 (0, 4) and a4 (0, 0) share too few"),
    ((3, 7), {"start": (1, 3)}, "exhausted", "Starting from"),
]


@pytest.mark.parametrize(("board", "constraints", "reason", "words"), CASES)
def test_the_plainest_proof(board, constraints, reason, words):
    assert not kt.exists(board, **constraints)
    with pytest.raises(kt.NoTourError, match=re.escape(words)) as caught:
        kt.solve(board, **constraints)
    assert caught.value.reason is kt.Reason(reason)
    assert caught.value.placements is None


@pytest.mark.parametrize("board", [5, (3, 4), (3, 7), (4, 40), (31, 33), kt.Board(6, 6, ["a1"])])
def test_the_start_that_an_error_suggests_works(board):
    size = kt.solve(board).board
    failing = [
        start for start in free_squares(size.rows, size.cols, size.holes) if not kt.exists(board, start)
    ]
    assert failing
    for start in failing[:20]:
        with pytest.raises(kt.NoTourError) as caught:
            kt.solve(board, start)
        assert kt.exists(board, re.search(r"Starting from (\w+)", str(caught.value))[1])


@pytest.mark.parametrize(("start", "first"), [("c1", "b3"), ("b3", "c1")])
def test_two_starts_get_no_advice_on_where_to_start(start, first):
    with pytest.raises(kt.NoTourError, match="step 1 cannot be both") as caught:
        kt.solve(8, start, clues={first: 1})
    assert "Starting from" not in str(caught.value)
