"""`verify` on lists and arrays, and what it says about each kind of fault."""

import pickle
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
    for marked in (grid_of(HOLED_PATH, hole=None), np.ma.masked_equal(grid_of(HOLED_PATH), 0)):
        assert kt.verify(marked).board == board
    for given in (
        HOLED_PATH,
        grid_of(HOLED_PATH),
        grid_of(HOLED_PATH, first=0),
        grid_of(HOLED_PATH, hole="#"),
    ):
        assert kt.verify(given, board).path == HOLED_PATH


@pytest.mark.parametrize("given", [[[1]], [[0]], [(0, 0)], ["a1"], "1", "a1"])
def test_the_smallest_tour(given):
    assert kt.verify(given).path == [(0, 0)]


def test_two_columns_are_a_grid_on_a_board_of_that_shape():
    board = kt.Board(3, 2, [(0, 1), (1, 0), (1, 1), (2, 0)])
    assert kt.verify([[1, 0], [0, 0], [0, 2]], board).path == [(0, 0), (2, 1)]


@pytest.mark.parametrize(
    ("given", "arguments", "step", "message"),
    [
        (changed(GRID, 9, 5), {}, 5, "the number 5 appears twice"),
        (changed(GRID, 5, 9), {}, 5, "the number 5 is missing, and 9 appears twice"),
        (changed(GRID, 5, 99), {}, 5, f"5 is missing, and {NAMES[4]} holds 99, but the last step is 20"),
        (changed(GRID, 5, -5), {}, 5, "holds -5"),
        (changed(GRID, 5, 2**32 + 5), {}, 5, "a huge number"),
        (np.array(changed(GRID, 5, 2**32 + 5)), {}, 5, "a huge number"),
        (changed(changed(GRID, 19, 0), 20, 0), {}, 19, "19 is missing.*give the board"),
        (changed(grid_of(PATH, 0), 7, 0), {}, 0, "the number 0 appears twice"),
        (GRID, {"first": 0}, 0, "the number 0 is missing"),
        (grid_of(PATH, 0), {"first": 1}, 20, "the number 20 is missing"),
        (grid_of(RING), {}, 1, "read as numbered from 0"),
        (GRID, {"board": kt.Board(4, 5, [PATH[3]])}, 4, rf"step 4 \({NAMES[3]}\) is on a hole"),
        (GRID, {"board": kt.Board(4, 5, [PATH[-1]])}, 20, "holds 20, but the last step is 19"),
        (changed(GRID, 20, "#"), {"board": (4, 5)}, 20, "20 is missing"),
        (GRID, {"board": (5, 4)}, None, "the grid is 4x5, but the board is 5x4"),
        (GRID, {"closed": True}, 20, "not closed"),
        (RING, {"board": RING_BOARD, "closed": False}, 8, "closed, not open"),
        ([[1]], {"closed": True}, 1, "at least 4 squares"),
        (NAMES[:2] + NAMES[3:], {}, 3, rf"step 2 \({NAMES[1]}\) to step 3 \({NAMES[3]}\) is not a knight's"),
        (PATH[:2] + PATH[3:], {"first": 0}, 2, r"step 1 \(\d, \d\) to step 2 \(\d, \d\) is not"),
        ([*NAMES[:5], NAMES[3]], {}, 6, "repeats the square of step 4"),
        (NAMES[:-1], {}, 20, f"19 of the 20 squares.*never visits {NAMES[-1]}"),
        (NAMES, {"board": 8}, 21, "20 of the 64 squares"),
        ([(row + 1, col + 1) for row, col in PATH[:-1]], {}, 20, "19 of the 20 squares"),
        (GRID, {"start": NAMES[1]}, 1, rf"starts on \({NAMES[0]}\), but must start on \({NAMES[1]}\)"),
        (PATH, {"board": (4, 5), "end": PATH[0]}, 20, r"must end on \(3, 1\)"),
        (NAMES, {"start": "h8"}, 1, "cannot start on h8"),
        ([(0, 0), (-1, 2)], {}, 2, r"step 2 \(-1, 2\) is off the"),
        (["a0"], {}, 1, "off the"),
        (["a1", "zzzzzzzzzz99999"], {}, 2, "off the"),
        (PATH, {"board": kt.Board(4, 5, [PATH[3]])}, 4, "on a hole"),
        ([*RING, RING[0]], {"board": RING_BOARD}, 9, "closed=True"),
        ([*PATH, PATH[0]], {"closed": True}, 20, "not closed"),
        ("a1-b3 b3-c1 c1-a2 a3-c2", {}, 5, r"step 4 is on \(a2\), but the next move starts from \(a3\)"),
        (GRID, {"board": kt.Puzzle(kt.Board(4, 5), {PATH[4]: 7})}, 7, "breaks a clue"),
        (changed(GRID, 9, 99), {"board": kt.Puzzle(kt.Board(4, 5), {PATH[4]: 7})}, 7, "breaks a clue"),
    ],
)
def test_the_first_fault_is_named(given, arguments, step, message):
    with pytest.raises(kt.InvalidTourError, match=message) as caught:
        kt.verify(given, **arguments)
    assert caught.value.step == step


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
