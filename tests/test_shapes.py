"""Boards from masks, their trimming, and their graphs."""

from itertools import combinations

import numpy as np
import pytest

import knightcore.model
import knighttour as kt
from judge import assert_tour, free_squares, is_move
from knightcore.construct import trimmed
from knightcore.runtime import Budget


def shape(name, side):
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]
    radius = np.hypot(x, y)
    return {
        "disc": radius < 1,
        "ring": abs(radius - 0.7) < 0.3,
        "diamond": abs(x) + abs(y) < 1.05,
        "star": radius < 0.65 + 0.3 * np.cos(5 * np.arctan2(y, x)),
        "triangle": abs(x) < (y + 1) / 2,
        "two discs": np.hypot(abs(x) - 0.6, y) < 0.35,
    }[name]


def assert_trimmed(mask):
    """Returns the squares that were lost."""
    whole, kept = kt.Board.from_mask(mask), kt.Board.from_mask(mask, trim=True)
    assert whole.holes <= kept.holes
    assert_tour(kt.solve(kept, closed=True, timeout=60), *mask.shape, kept.holes, closed=True)
    return kept.holes - whole.holes


@pytest.mark.parametrize("spelled", [list, iter, np.array, lambda rows: 255 * np.array(rows, np.uint8)])
def test_spellings_of_a_mask(spelled):
    assert kt.Board.from_mask(spelled([[True, False, True], [True, True, True]])) == kt.Board(2, 3, [(0, 1)])


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        ([], "one or more rows"),
        ([[True], [True, True]], "same length"),
        (["..#"], "rows of booleans"),
        ([[".", "#"]], "True or False"),
        ([[0, 120, 255]], "threshold"),
        ([[1.0, float("nan")]], "threshold"),
        (np.ones((4, 4, 3)), "3 dimensions"),
        ([[False]], "at least one"),
        (8, "rows of booleans"),
    ],
)
def test_what_is_no_mask(mask, message):
    with pytest.raises((ValueError, TypeError), match=message):
        kt.Board.from_mask(mask)


@pytest.mark.parametrize("side", [21, 47])
@pytest.mark.parametrize("name", ["disc", "ring", "diamond", "star", "triangle"])
def test_trimming_only_evens_the_colours_and_keeps_to_the_outline(name, side):
    mask = shape(name, side)
    lost = assert_trimmed(mask)
    assert len(lost) == abs(sum((-1) ** (row + col) for row, col in np.argwhere(mask).tolist()))
    padded = np.pad(mask, 2)
    assert not any(padded[row : row + 5, col : col + 5].all() for row, col in lost)


@pytest.mark.parametrize("seed", range(20))
def test_a_ragged_shape(seed):
    mask = np.random.default_rng(seed).random((10 + seed, 18)) > 0.1
    assert len(assert_trimmed(mask)) <= 0.12 * mask.sum()


@pytest.mark.parametrize("seed", range(20))
def test_a_mask_of_noise_whose_cycles_resist(seed):
    """So many holes that cycles must be forced open or dropped. The wrapper would refuse such a loss."""
    mask = np.random.default_rng(seed).random((14 + seed, 24)) < 0.45
    whole = kt.Board.from_mask(mask)
    holes = whole.holes | {divmod(square, 24) for square in trimmed(whole._core, Budget())}
    assert_tour(
        kt.solve(kt.Board(*mask.shape, holes), closed=True, timeout=60), *mask.shape, holes, closed=True
    )


def test_only_the_knights_shapes_are_trimmed():
    with pytest.raises(ValueError, match="only the knight"):
        trimmed(knightcore.model.Board(8, 8, (), ((1, 3),)), Budget())


def test_a_large_mask_of_noise():
    mask = np.random.default_rng(1).random((301, 301)) < 0.5
    assert len(kt.Board.from_mask(mask, trim=True)) >= 0.9 * mask.sum()


def test_a_speck_and_a_whisker_go():
    mask = np.zeros((12, 24), bool)
    mask[:, :12] = mask[5, 12:18] = mask[0, 23] = True
    assert assert_trimmed(mask) >= {(5, 17), (0, 23)}


@pytest.mark.parametrize(
    ("mask", "message"),
    [
        (shape("two discs", 40), "in pieces"),
        (np.ones((2, 30)), "too thin"),
        (np.ones((1, 1)), "too small"),
        (np.pad(np.ones((10, 10)), [(0, 0), (0, 40)]) + np.eye(10)[:, :1] > 0, "too thin near"),
    ],
)
def test_what_cannot_be_trimmed(mask, message):
    with pytest.raises(ValueError, match=message):
        kt.Board.from_mask(mask, trim=True)


def test_neighbours_and_edges():
    holes = [(0, 0), (2, 3)]
    board, squares = kt.Board(5, 6, holes), free_squares(5, 6, holes)
    assert list(board.edges()) == [pair for pair in combinations(squares, 2) if is_move(*pair)]
    for square in squares:
        assert board.neighbours(square) == [other for other in squares if is_move(square, other)]
    with pytest.raises(ValueError, match="hole"):
        board.neighbours("a5")


def test_a_square_in_a_tour():
    tour = kt.solve(kt.Board(3, 3, ["b2"]))
    assert [square in tour for square in ("a1", (0, 2), "b2", "d4", (-1, 0), 7)] == [True] * 2 + [False] * 4
    with pytest.raises(TypeError, match="grid"):
        tour["a1"]
