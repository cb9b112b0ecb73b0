"""`verify` on lists and arrays, and what it says about each kind of fault."""

import json
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import knighttour as kt
from judge import all_tours, is_closed
from samples import GRID, HOLED_PATH, HOLES, NAMES, PATH, grid_of

RING = next(all_tours(3, 3, [(1, 1)]))
RING_BOARD = kt.Board(3, 3, [(1, 1)])


def changed(grid, old, new):
    return [[new if cell == old else cell for cell in row] for row in grid]


@pytest.mark.parametrize(
    "given",
    [
        GRID,
        grid_of(PATH, first=0),
        PATH,
        NAMES,
        iter(PATH),
        [list(map(str, row)) for row in GRID],
        list(np.array(GRID)),
        [tuple(square) for square in np.array(PATH)],
        np.array(PATH),
        np.array(NAMES),
        np.array(GRID, np.uint8),
        np.array(GRID, ">i8"),
        np.array(GRID, object),
        np.asfortranarray(np.array(GRID, np.int32)),
        memoryview(np.array(GRID, np.int32)),
        memoryview(np.array(GRID, np.int16)),
    ],
)
def test_values(given):
    tour = kt.verify(given)
    assert (tour.path, tour.board, tour.placements) == (PATH, kt.Board(4, 5), None)


def test_a_tour_is_checked_against_the_arguments():
    tour = kt.warnsdorff((4, 5))
    assert kt.verify(tour) is kt.verify(tour, "4x5", closed=False) is tour
    for arguments in ({"board": 5}, {"closed": True}, {"board": kt.Board(4, 5, HOLES)}):
        with pytest.raises(kt.InvalidTourError):
            kt.verify(tour, **arguments)


def test_holes():
    board = kt.Board(4, 5, HOLES)
    for marked in (grid_of(HOLED_PATH, hole="#"), np.ma.masked_equal(grid_of(HOLED_PATH), 0)):
        assert kt.verify(marked).board == board
    for given in (
        HOLED_PATH,
        grid_of(HOLED_PATH),
        grid_of(HOLED_PATH, first=0),
        grid_of(HOLED_PATH, hole=None),
    ):
        assert kt.verify(given, board).path == HOLED_PATH


@pytest.mark.parametrize("mark", [None, "."])
def test_a_walk_that_got_stuck_is_no_tour_with_holes(mark):
    with pytest.raises(ValueError, match="board") as caught:
        kt.verify(stopped(12, rest=mark))
    assert type(caught.value) is ValueError
    assert error_of(stopped(12, rest=mark), (4, 5)).fault == "unfinished"


@pytest.mark.parametrize("board", [kt.Board(4, 5, HOLES), kt.Board(3, piece="king")])
def test_saved_json_once_it_is_parsed(board, tmp_path):
    tour = kt.solve(board)
    tour.save(tmp_path / "tour.json", first=0)
    parsed = json.loads((tmp_path / "tour.json").read_text())
    assert kt.verify(parsed) == tour
    with pytest.raises(ValueError, match="version 9"):
        kt.verify(parsed | {"version": 9})


@pytest.mark.parametrize("given", [[[1]], [[0]], [(0, 0)], ["a1"], "1", "a1"])
def test_the_smallest_tour(given):
    assert kt.verify(given).path == [(0, 0)]


def test_two_columns_are_a_grid_on_a_board_of_that_shape():
    board = kt.Board(3, 2, [(0, 1), (1, 0), (1, 1), (2, 0)])
    assert kt.verify([[1, 0], [0, 0], [0, 2]], board).path == [(0, 0), (2, 1)]


def both_ways(step):
    """A pattern for the square of a step of PATH, from 1."""
    return re.escape(f"{NAMES[step - 1]} {PATH[step - 1]}")


def stopped(length, first=1, rest=0):
    return [[step - 1 + first if step <= length else rest for step in row] for row in GRID]


def error_of(given, *board, **arguments):
    with pytest.raises(kt.InvalidTourError) as caught:
        kt.verify(given, *board, **arguments)
    return caught.value


SWAPPED = [[{9: 15, 15: 9}.get(step, step) for step in row] for row in GRID]
FROM_ONE = [(row + 1, col + 1) for row, col in PATH]
CLUED = kt.Puzzle(kt.Board(4, 5), {PATH[4]: 7})
FAULTS = {
    "board": [
        (GRID, {"board": (5, 4)}, None, "the grid is 4x5, but the board is 5x4. Rows and columns may be"),
        (GRID, {"board": kt.Board(4, 5, [PATH[3]])}, 4, f"{both_ways(4)} is a hole, but holds 4"),
        (SWAPPED, {"board": kt.Board(4, 5, [PATH[-1]])}, 20, "is a hole, but holds 20"),
        (PATH, {"board": kt.Board(4, 5, [PATH[3]])}, 4, f"step 4 is on {both_ways(4)}, which is a hole"),
        ([(0, 0), (-1, 2)], {}, 2, r"step 2 is on \(-1, 2\), which is off the"),
        ([*PATH[:2], *PATH[3:9], (9, 9)], {"board": (4, 5)}, 9, "off the 4x5 board"),
        (["a0"], {}, 1, "a0, which is off the"),
        (["a1", "zzzzzzzzzz99999"], {}, 2, "off the"),
    ],
    "numbering": [
        (GRID, {"first": 0}, 1, "numbered from 1, and must be from 0"),
        (grid_of(PATH, 0), {"first": 1}, 0, "numbered from 0, and must be from 1"),
        (grid_of(PATH, 0), {"first": 1, "start": PATH[0], "closed": True}, 0, "numbered from 0"),
    ],
    "repeat": [
        (changed(GRID, 9, 5), {}, 5, f"the number 5 appears twice, on .*{both_ways(9)}"),
        (changed(grid_of(PATH, 0), 7, 0), {}, 0, "the number 0 appears twice"),
        ([*NAMES[:5], NAMES[3]], {}, 6, f"step 6 on {both_ways(4)} repeats the square of step 4"),
        ([*RING, RING[0]], {"board": RING_BOARD}, 9, "closed=True"),
    ],
    "move": [
        (changed(GRID, 5, 9), {}, 5, f"5 is missing after step 4 on {both_ways(4)}, and 9 appears twice"),
        (changed(GRID, 5, 99), {}, 5, f"5 is missing .*, and {both_ways(5)} holds 99"),
        (changed(GRID, 20, 99), {}, 20, "holds 99"),
        (changed(GRID, 5, -5), {}, 5, "holds -5"),
        (changed(GRID, 5, 2**32 + 5), {}, 5, "a huge number"),
        (np.array(changed(GRID, 5, 2**32 + 5)), {}, 5, "a huge number"),
        (SWAPPED, {"start": PATH[5]}, 9, f"step 8 on {both_ways(8)} to step 9 on {both_ways(15)} is not"),
        ([[step - 1 for step in row] for row in SWAPPED], {"first": 1}, 8, "step 7 on .* is not a knight's"),
        (NAMES[:2] + NAMES[3:], {}, 3, f"step 2 on {both_ways(2)} to step 3 on {both_ways(4)} is not"),
        (PATH[:2] + PATH[3:], {"first": 0}, 2, f"step 1 on {both_ways(2)} to step 2 on"),
        ("a1-b3 b3-c1 c1-a2 a3-c2", {}, 5, "step 4 is on .*a2.*, but the next move starts from .*a3"),
        (changed(GRID, 9, 99), {"board": CLUED}, 9, "9 is missing"),
        ([[1, 2, 3], [6, 5, 4], [7, 8, 9]], {}, 2, "It is a wazir's tour.*piece='wazir'"),
        ([[1, 3, 4], [2, 6, 5], [7, 8, 9]], {"board": 3}, 2, "It is a king's tour"),
        ([[1, 3, 4], [2, 6, 5], [7, 8, 9]], {"board": kt.Board(3, piece="wazir")}, 3, "wazir's move$"),
    ],
    "unfinished": [
        (stopped(19), {}, 20, f"stops at step 19 on {both_ways(19)}.*could go on to {both_ways(20)}"),
        (stopped(19), {"start": PATH[0]}, 20, "19 of the 20 squares"),
        (stopped(18), {"start": PATH[5]}, 19, "18 of the 20 squares"),
        (stopped(12, 0, -1), {"first": 1}, 12, "step 11 on .* 12 of the 20 squares"),
        (grid_of(RING), {}, 9, r"It has no move left, and never visits b2 \(1, 1\)$"),
        (changed(GRID, 20, "#"), {"board": (4, 5)}, 20, "19 of the 20 squares"),
        (NAMES[:-1], {}, 20, "19 of the 20 squares.*give the board"),
        (NAMES, {"board": 8}, 21, "20 of the 64 squares"),
        (FROM_ONE[:-1], {}, 20, re.escape(f"{NAMES[-2]} {FROM_ONE[-2]}, after 19 of the 20 squares")),
    ],
    "start": [
        (GRID, {"start": NAMES[1]}, 1, f"starts on {both_ways(1)}, but must start on {both_ways(2)}$"),
        (GRID, {"start": PATH[0][::-1], "end": PATH[0], "closed": True}, 1, "Row and column may be swapped"),
        (NAMES, {"start": "h8"}, 1, "cannot start on h8"),
    ],
    "end": [(PATH, {"board": CLUED, "end": PATH[0], "closed": True}, 20, f"must end on {both_ways(1)}")],
    "closure": [
        (GRID, {"board": CLUED, "closed": True}, 20, "not closed"),
        (RING, {"board": RING_BOARD, "closed": False}, 8, "closed, not open"),
        ([[1]], {"closed": True}, 1, "at least 4 squares"),
        ([*PATH, PATH[0]], {"closed": True}, 20, "not closed"),
    ],
    "clue": [(GRID, {"board": CLUED}, 7, f"breaks a clue, which puts that step on {both_ways(5)}")],
}


@pytest.mark.parametrize(
    ("fault", "given", "arguments", "step", "message"),
    [(fault, *case) for fault, cases in FAULTS.items() for case in cases],
)
def test_the_first_fault_is_named(fault, given, arguments, step, message):
    error = error_of(given, **arguments)
    assert (error.fault, error.step) == (fault, step)
    assert re.search(message, str(error))
    assert pickle.loads(pickle.dumps(error)).fault == fault


def test_an_error_that_was_saved_without_a_fault_has_none():
    assert pickle.loads(pickle.dumps(kt.InvalidTourError("the number 7 is missing", 7))).fault is None


def test_the_start_tells_a_walk_that_is_one_short_from_a_tour_numbered_from_0():
    grid = [[step % 36 for step in row] for row in kt.solve(6, "a6", closed=True).grid]
    assert kt.verify(grid)[1] == (0, 0)
    assert error_of(grid, first=1).fault == "numbering"
    for first in (None, 1):
        error = error_of(grid, start="a6", first=first)
        assert (error.fault, error.step) == ("unfinished", 36)


@pytest.mark.parametrize(
    ("board", "arguments", "ending"),
    [
        (5, {"start": "a5"}, "A tour from a5 (0, 0) exists"),
        (5, {"start": (0, 1)}, "No tour from b5 (0, 1) exists"),
        (5, {"start": "a5", "closed": True}, "No tour from a5 (0, 0) that meets the conditions exists"),
        (kt.Puzzle(kt.Board(4), {(0, 0): 1}), {}, "No tour from a4 (0, 0) that meets the conditions exists"),
        (30_000, {"start": (0, 0)}, "A tour from a30000 (0, 0) exists"),
        (5, {}, "knight's moves"),
    ],
)
def test_a_text_with_no_tour_is_told_whether_there_is_one(board, arguments, ending):
    with pytest.raises(ValueError, match=f"{re.escape(ending)}$") as caught:
        kt.verify("No solution after 99 tries\n", board, **arguments)
    assert type(caught.value) is ValueError


def test_a_question_that_is_too_hard_is_left_open(monkeypatch):
    monkeypatch.setattr("knighttour._reading.nothing_found._SECONDS_TO_DECIDE", 0)
    with pytest.raises(ValueError, match="could not tell whether"):
        kt.verify("", kt.Board(60, holes=[(9, 9), (9, 10)]), start=(0, 0))


def test_a_closed_tour_may_return_to_its_start():
    assert is_closed(RING)
    assert kt.verify([*RING, RING[0]], RING_BOARD, closed=True).path == RING


def test_ends_that_hold():
    assert kt.verify(GRID, start=NAMES[0], end=PATH[-1]).path == PATH


@pytest.mark.parametrize("origin", [0, 1])
def test_a_flat_list_needs_its_board(origin):
    for flat in (
        [row * 5 + col + origin for row, col in PATH],
        [n for row in grid_of(PATH, origin) for n in row],
    ):
        assert kt.verify(flat, (4, 5)).path == PATH
        for between in (" ", "\n", ", "):
            assert kt.verify(between.join(map(str, flat)), (4, 5)).path == PATH


@pytest.mark.parametrize(
    ("given", "path"),
    [
        (NAMES[:3] + NAMES[5:], PATH[:3] + PATH[5:]),
        ([(row + 1, col + 1) for row, col in PATH[:-1]], PATH[:-1]),
        ([*PATH[:4], (9, -1)], [*PATH[:4], (9, -1)]),
        (changed(GRID, 9, 0), PATH[:8]),
    ],
)
def test_the_error_carries_the_walk(given, path):
    with pytest.raises(kt.InvalidTourError) as caught:
        kt.verify(given, (4, 5))
    for error in (pickle.loads(pickle.dumps(caught.value)), caught.value):
        assert (error.path, error.board) == (path, kt.Board(4, 5))


def test_clues_that_hold():
    assert kt.verify(NAMES, kt.Puzzle(kt.Board(4, 5), {PATH[0]: 1, PATH[6]: 7})).path == PATH


@pytest.mark.parametrize(
    ("given", "arguments", "kind", "message"),
    [
        (None, {}, TypeError, "tour must be"),
        (set(PATH), {}, TypeError, "tour must be"),
        ([], {}, ValueError, "empty"),
        (np.zeros((0, 2), int), {}, ValueError, "empty"),
        ([1, 2, 3], {}, TypeError, "reshape"),
        ([[True]], {}, TypeError, r"tour\[0\]\[0\] must be an integer"),
        (np.array(GRID, float), {}, TypeError, "must be an integer"),
        (np.ones((2, 2, 2), int), {}, TypeError, "must be an integer"),
        ([[1, 2, 3], [4]], {}, ValueError, r"tour\[1\] has length 1"),
        (["a1", "oops"], {}, ValueError, r"tour\[1\] must be a square's name"),
        (GRID, {"first": 2}, ValueError, "first must be 0 or 1"),
        (GRID, {"first": True}, TypeError, "first"),
        (GRID, {"closed": 1}, TypeError, "closed"),
    ],
)
def test_bad_arguments(given, arguments, kind, message):
    with pytest.raises(kind, match=message) as caught:
        kt.verify(given, **arguments)
    assert type(caught.value) is kind


def test_the_result_does_not_share_the_callers_array():
    grid = np.array(GRID, np.int32)
    tour = kt.verify(grid)
    grid[:] = 0
    assert tour.grid == GRID


def test_readers_and_pictures_load_on_first_use():
    script = "import sys, knighttour; print(*sys.modules, *dir(knighttour))"
    names = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert {"verify", "read_puzzle", "Puzzle"} <= set(names)
    assert not {"knighttour._reading", "knighttour._output.drawing", "knighttour._cli", "tqdm", "PIL"} & set(
        names
    )
    assert not hasattr(kt, "verfy")
