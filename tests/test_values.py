"""Board, Tour and the errors as values."""

import copy
import gc
import pickle
from pathlib import Path

import numpy as np
import pytest

import knighttour as kt

HOLED = kt.Board(3, 3, [(1, 1)])


def test_board_is_a_value():
    board = kt.Board(4, 5, [(0, 0), "e1", np.array([0, 0])])
    assert (board.rows, board.cols, board.holes, len(board)) == (4, 5, {(0, 0), (3, 4)}, 18)
    assert board == kt.Board(np.int8(4), 5, {(3, 4), (0, 0)}) != kt.Board(4, 5)
    assert len({board, pickle.loads(pickle.dumps(board)), copy.deepcopy(board)}) == 1
    with pytest.raises(AttributeError):
        board.rows = 3


@pytest.mark.parametrize(
    "spelling", [(5, 6), [5, 6], "5x6", "5×6", "5*6", " 5 X 6 ", "5-by-6", np.array([5, 6])]
)
def test_spellings_of_a_board(spelling):
    assert kt.warnsdorff(spelling).board == kt.Board(5, 6)


@pytest.mark.parametrize(
    ("name", "square"), [("a1", (5, 0)), ("B6", (0, 1)), ("z2", (4, 25)), ("ab3", (3, 27))]
)
def test_square_names(name, square):
    assert kt.Board(6, 30, [name]).holes == {square}


def test_the_views_of_a_tour_agree():
    tour = kt.backtrack(HOLED)
    assert tour.grid == [[1, 6, 3], [4, 0, 8], [7, 2, 5]]
    assert [tour.grid[row][col] for row, col in tour.path] == list(range(1, 9))
    assert tour.path == list(tour) == tour[:] == [tour[step] for step in range(-8, 0)]
    assert tour[::-2] == tour.path[::-2]
    assert tour.squares == ["abc"[col] + str(3 - row) for row, col in tour]
    assert tour.indices.tolist() == [3 * row + col for row, col in tour]
    assert tour.grid_array.tolist() == tour.grid
    assert str(tour) == "1 6 3\n4 # 8\n7 2 5"
    assert tour.is_closed
    with pytest.raises(IndexError):
        tour[8]


def test_arrays_are_read_only_and_not_copied():
    tour = kt.warnsdorff((5, 6))
    for member, shape in (("indices", (30,)), ("grid_array", (5, 6))):
        array = np.asarray(getattr(tour, member))
        assert (array.dtype, array.shape, array.flags.writeable) == (np.int32, shape, False)
        assert np.shares_memory(array, np.asarray(getattr(tour, member)))


def test_a_view_outlives_its_tour():
    tour = kt.warnsdorff(30)
    expected, views = (tour.indices.tolist(), tour.grid), (tour.indices, tour.grid_array)
    del tour
    gc.collect()
    kt.warnsdorff(30, (1, 1))
    assert (views[0].tolist(), views[1].tolist()) == expected


def test_lists_are_kept_and_never_read_back():
    tour, twin = kt.backtrack(5), kt.backtrack(5)
    assert tour.path is tour.path
    tour.path.clear()
    tour.grid[0][0] = 99
    assert (tour, str(tour), tour.squares, list(tour)) == (twin, str(twin), twin.squares, twin.path)


def test_tours_compare_by_value_and_pickle():
    tour = kt.warnsdorff(6)
    copied = pickle.loads(pickle.dumps(tour))
    assert (copied, hash(copied), copied.placements) == (tour, hash(tour), tour.placements)
    assert tour != kt.warnsdorff(6, (1, 1))
    with pytest.raises(AttributeError):
        tour.board = HOLED
    with pytest.raises(TypeError, match="verify"):
        kt.Tour([(0, 0)])


def test_a_pickle_from_the_first_release_opens():
    tour = pickle.loads((Path(__file__).parent / "data" / "version-1.pickle").read_bytes())
    assert (tour.board, tour.grid, tour.placements) == (HOLED, [[1, 6, 3], [4, 0, 8], [7, 2, 5]], 8)


SPARSE = {(0, 0): 1, (2, 3): 5}


@pytest.mark.parametrize(
    ("board", "clues"),
    [
        ("3x4", {"a3": np.int8(1), (0, 0): 1, "D1": 5}),
        ([3, 4], np.array([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 5]])),
        (kt.Puzzle((3, 4), {"a3": 1}), {"d1": 5}),
        (kt.Puzzle((3, 4), SPARSE), None),
    ],
)
def test_a_puzzle_keeps_one_spelling(board, clues):
    puzzle = kt.Puzzle(board, clues)
    assert repr(puzzle) == "Puzzle(board=Board(3, 4), clues={(0, 0): 1, (2, 3): 5})"
    assert len({puzzle, pickle.loads(pickle.dumps(puzzle)), copy.deepcopy(puzzle)}) == 1


@pytest.mark.parametrize("clues", [{"z9": 1}, {"b2": 1}, {"a1": 9}, {"a1": 1.0}, [[1]], "a1"])
def test_malformed_clues_are_refused_at_once(clues):
    with pytest.raises((TypeError, ValueError), match="clues"):
        kt.Puzzle(HOLED, clues)


@pytest.mark.parametrize("clues", [{"a1": 1, "c1": 1}, {"a1": 1, "a2": 2}, {"a1": 1, (4, 0): 25}])
def test_clues_that_contradict_each_other_have_no_tour(clues):
    assert kt.count(kt.Puzzle(5, clues)) == 0


def test_the_puzzles_in_a_pickle_of_1_1_open():
    """That release kept the arguments as they were typed."""
    old = pickle.loads((Path(__file__).parent / "data" / "puzzles-1.1.pickle").read_bytes())
    assert old["plain"] == old["names"] == old["grid"] == kt.Puzzle((3, 4), SPARSE)
    assert (old["side"].board, old["side"].clues) == (kt.Board(5), {})
    assert (old["holes"].board.holes, old["holes"].clues) == ({(2, 3)}, {(0, 0): 1})
    assert sorted(old["clash"].clues.values()) == [1, 2]
    with pytest.raises(ValueError, match="two numbers on a3"):
        str(old["clash"])
    assert old["malformed"].clues == {"z9": 99}
    with pytest.raises(ValueError, match="z9"):
        kt.solve(old["malformed"])


def test_a_damaged_pickle_never_gives_a_false_tour():
    tour = kt.backtrack(HOLED)
    saved = pickle.dumps(tour)
    first = saved.index(tour.indices.tobytes())
    for position in range(first, first + 32):
        for byte in (0x05, 0x80):
            damaged = bytearray(saved)
            damaged[position] ^= byte
            with pytest.raises(ValueError, match="damaged"):
                pickle.loads(damaged)


def test_errors_pickle_with_their_attributes():
    def round_trip(call):
        with pytest.raises(kt.KnightTourError) as caught:
            call()
        copied = pickle.loads(pickle.dumps(caught.value))
        assert (type(copied), str(copied)) == (type(caught.value), str(caught.value))
        return copied

    error = round_trip(lambda: kt.warnsdorff(4))
    assert (error.reason, error.placements) == (kt.Reason.SHAPE, 0)
    error = round_trip(lambda: kt.warnsdorff(8, closed=True, max_backtracks=0))
    assert (error.limit, len(error.path)) == ("max_backtracks", 64)
    assert pickle.loads(pickle.dumps(kt.InvalidTourError("bad", 3))).step == 3
