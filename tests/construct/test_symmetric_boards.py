"""Boards too large to enumerate. Each tour is judged by the definitions."""

import random
from itertools import pairwise, product

import numpy as np
import pytest

import knighttour as kt
from judge import assert_tour
from symmetric_cases import NAMES, is_balanced, keeps, mapping, moves_of, orbit


def assert_symmetric(tour, symmetry, closed):
    rows, cols = tour.board.rows, tour.board.cols
    assert_tour(tour, rows, cols, tour.board.holes, closed=closed)
    squares = np.asarray(tour.indices, dtype=np.int64)
    image_rows, image_cols = mapping(symmetry, rows, cols)(squares // cols, squares % cols)

    def moves(path):
        one, other = (path, np.roll(path, 1)) if closed else (path[1:], path[:-1])
        return np.sort(np.minimum(one, other) * rows * cols + np.maximum(one, other))

    assert np.array_equal(moves(squares), moves(image_rows * cols + image_cols))
    assert symmetry in tour.symmetries


def is_allowed(rows, cols, symmetry, closed):
    """The theorems for whole rectangles that are not too small."""
    if not closed:
        return symmetry == "half-turn" and (rows % 2 or cols % 2)
    return {
        "half-turn": rows * cols % 2 == 0,
        "quarter-turn": rows == cols and rows % 4 == 2,
        "mirror-top-bottom": rows % 4 == 2 and cols % 2,
        "mirror-left-right": cols % 4 == 2 and rows % 2,
    }[symmetry]


@pytest.mark.parametrize("least", [12, 36], ids=["searched", "built from each core"])
@pytest.mark.parametrize("closed", [None, False, True])
def test_rectangles_of_every_remainder(least, closed):
    for rows, cols, symmetry in product(range(least, least + 4), range(least, least + 4), NAMES):
        allowed = bool(is_allowed(rows, cols, symmetry, closed))
        assert kt.exists((rows, cols), closed=closed, symmetry=symmetry) == allowed
        for seed in (None, rows * cols) * allowed:
            assert_symmetric(
                kt.solve((rows, cols), closed=closed, symmetry=symmetry, seed=seed), symmetry, closed
            )


@pytest.mark.parametrize(
    ("size", "symmetry", "closed"),
    [
        ((3, 1000), "half-turn", True),
        ((3, 1001), "half-turn", None),
        ((1002, 3), "mirror-top-bottom", True),
        ((4, 1001), "half-turn", False),
        ((6, 1001), "mirror-top-bottom", True),
        ((30, 1000), "half-turn", True),
        ((302, 302), "quarter-turn", True),
        ((37, 502), "mirror-left-right", True),
        ((502, 41), "mirror-top-bottom", True),
        ((301, 75), "half-turn", None),
    ],
    ids=str,
)
def test_long_and_large_rectangles(size, symmetry, closed):
    assert_symmetric(kt.solve(size, closed=closed, symmetry=symmetry, seed=1), symmetry, closed)


def test_the_largest_rectangles_need_no_tour_to_answer():
    assert kt.exists(40_002, closed=True, symmetry="quarter-turn")
    assert not kt.exists(40_000, closed=True, symmetry="quarter-turn")


def test_a_count_that_is_out_of_reach_says_so_at_once():
    with pytest.raises(kt.GaveUpError, match="too wide"):
        kt.count(20_002, closed=True, symmetry="quarter-turn")


@pytest.mark.parametrize("side", [14, 42])
@pytest.mark.parametrize("pin", [{"start": (4, 5)}, {"end": (4, 5)}, {"clues": {(4, 5): 77}}], ids=str)
def test_a_closed_tour_meets_any_one_pin(side, pin):
    tour = kt.solve(side, closed=True, symmetry="quarter-turn", **pin)
    assert_symmetric(tour, "quarter-turn", True)
    assert keeps(tour.path, side, side, **pin)


@pytest.mark.parametrize(
    ("size", "symmetry", "closed"),
    [
        ((23, 23), "half-turn", None),
        ((11, 36), "half-turn", False),
        ((20, 20), "half-turn", True),
        ((20, 21), "half-turn", True),
        ((18, 18), "quarter-turn", True),
        ((18, 19), "mirror-top-bottom", True),
    ],
    ids=str,
)
def test_a_few_clues(size, symmetry, closed):
    path = kt.solve(size, closed=closed, symmetry=symmetry, seed=5).path
    clues = {path[step]: step + 1 for step in random.Random(0).sample(range(len(path)), 3)}
    tour = kt.solve(size, closed=closed, symmetry=symmetry, clues=clues, timeout=60)
    assert_symmetric(tour, symmetry, closed)
    assert keeps(tour.path, *size, clues=clues)


def test_a_seed_varies_a_symmetric_tour():
    for side in 10, 38:
        assert (
            len({kt.solve(side, closed=True, symmetry="quarter-turn", seed=seed) for seed in range(10)}) >= 8
        )


def board_with_holes(rows, cols, symmetry, draw):
    """A few holes, away from the edges and the centre, that keep the colours and the symmetry possible."""
    maps = [mapping(symmetry, rows, cols)]
    while True:
        squares = [(draw.randrange(3, rows // 2 - 2), draw.randrange(3, cols - 3)) for _ in range(8)]
        holes = set().union(*(orbit(square, maps) for square in squares))
        if is_balanced(holes) and len(holes) == 8 * len(orbit(squares[0], maps)):
            return kt.Board(rows, cols, holes)


@pytest.mark.parametrize(
    ("rows", "cols", "symmetry", "closed"),
    [
        (40, 50, "half-turn", True),  # The twist must be odd.
        (40, 51, "half-turn", True),  # Reversed about the central moves.
        (42, 51, "half-turn", True),
        (41, 51, "half-turn", None),
        (40, 51, "half-turn", False),
        (50, 50, "quarter-turn", True),
        (42, 51, "mirror-top-bottom", True),
    ],
)
def test_holes_with_a_prefix_and_moves(rows, cols, symmetry, closed):
    draw = random.Random(rows * cols)
    board = board_with_holes(rows, cols, symmetry, draw)
    path = kt.solve(board, closed=closed, symmetry=symmetry, seed=1).path
    made = moves_of(path, closed)
    others = [move for move in board.edges() if frozenset(move) not in made]
    wanted = {
        "closed": closed,
        "symmetry": symmetry,
        "prefix": path[:60],
        "using": draw.sample(list(pairwise(path)), 100),
        "avoiding": draw.sample(others, 100),
    }
    tour = kt.solve(board, **wanted)
    assert_symmetric(tour, symmetry, closed)
    assert keeps(tour.path, rows, cols, **wanted)


def test_holes_escape_the_theorems_for_rectangles():
    ring = kt.Board(3, 3, ["b2"])
    assert all(kt.solve(ring, closed=True, symmetry=name).symmetries == set(NAMES) for name in NAMES)
    without_centre = kt.Board(21, 21, [(10, 10)])
    assert not kt.exists(without_centre, closed=True, symmetry="mirror-left-right")
    frame = kt.Board(21, 21, list(product(range(6, 15), repeat=2)))
    assert_symmetric(kt.solve(frame, closed=True, symmetry="quarter-turn"), "quarter-turn", True)
    axis = kt.Board(12, 13, [(row, 6) for row in range(12) if row not in (2, 9)])
    assert_symmetric(kt.solve(axis, closed=True, symmetry="mirror-left-right"), "mirror-left-right", True)
