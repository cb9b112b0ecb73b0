"""Whole rectangles: the known theorems, and the finite checks behind the construction."""

import random
from itertools import combinations

import pytest

import knighttour as kt
from judge import assert_tour, free_squares, is_move

# The block sizes that the construction can ask for. docs/internals/solving.md derives them.
WIDE_SIDES = range(6, 20)
STRIP_LENGTHS = range(14, 54)


def colours_allow(rows, cols, start, end):
    return (sum(start) % 2, sum(end) % 2) in ([(0, 0)] if rows * cols % 2 else [(0, 1), (1, 0)])


def has_tour(rows, cols, start, end):
    """The theorem for strips from 14 long, and for all boards from 6 wide."""
    if rows > cols:
        return has_tour(cols, rows, start[::-1], end[::-1])
    if start == end or not colours_allow(rows, cols, start, end):
        return False
    if rows == 4:
        return start[0] in (0, 3) and end[0] in (0, 3)
    for ends in ({start, end}, {(row, cols - 1 - col) for row, col in (start, end)}):
        if {3: (1, 2), 5: (2, 1)}.get(rows) in ends and not ends & {(0, 0), (rows - 1, 0)}:
            return False
        if rows == 3 and ends <= {(0, 2), (1, 3), (2, 2)}:
            return False
    return True


def check(expected, rows, cols, seed=None, **constraints):
    assert kt.exists((rows, cols), **constraints) == expected, (rows, cols, constraints)
    if expected:
        assert_tour(kt.solve((rows, cols), **constraints, seed=seed), rows, cols, **constraints)
    else:
        with pytest.raises(kt.NoTourError):
            kt.solve((rows, cols), **constraints)


def searched(rows, cols, holes, start, end):
    """The exact search's verdict: a column of holes keeps every rule for rectangles out of it."""
    board = kt.Board(rows, cols + 1, [*holes, *((row, cols) for row in range(rows))])
    return kt.exists(board, start, end=end)


@pytest.mark.parametrize("rows", range(1, 35))
def test_every_size_follows_the_theorems(rows):
    for cols in range(1, 35):
        m, n = sorted((rows, cols))
        some = n == 1 or not (m <= 2 or (m, n) in [(3, 3), (3, 5), (3, 6), (4, 4)])
        check(some, rows, cols)
        check(some, rows, cols, closed=False)
        check(not (m * n % 2 or m in (1, 2, 4) or (m == 3 and n in (4, 6, 8))), rows, cols, closed=True)


@pytest.mark.parametrize(
    "size", [(3, 28), (3, 45), (41, 4), (5, 44), (29, 5), (8, 8), (6, 13), (15, 17)], ids=str
)
def test_every_start_and_every_end(size):
    squares = free_squares(*size)
    for square in squares:
        ends = [other for other in squares if has_tour(*size, square, other)]
        check(bool(ends), *size, start=square)
        check(bool(ends), *size, end=square, seed=1)
        for closed in (True, False):
            check(any(is_move(square, end) == closed for end in ends), *size, start=square, closed=closed)


@pytest.mark.parametrize("rows", [3, 4, 5, 6, 7, 12, 13, 22, 27])
def test_random_pairs_of_ends(rows):
    draw = random.Random(rows)
    for _ in range(500):
        size = draw.sample([rows, draw.randint(14, 110 if rows < 6 else 40)], 2)
        start, end = (tuple(map(draw.randrange, size)) for _ in range(2))
        if draw.random() < 0.3:
            end = tuple(
                min(max(0, at + draw.randint(-4, 4)), side - 1) for at, side in zip(start, size, strict=True)
            )
        check(has_tour(*size, start, end), *size, start=start, end=end, seed=draw.choice([None, 7]))


@pytest.mark.parametrize("size", [(3, 30), (3, 31), (5, 30), (5, 31)], ids=str)
def test_ends_near_a_short_side_agree_with_the_exact_search(size):
    near = [square for square in free_squares(*size) if square[1] < 5 or square[1] >= size[1] - 4]
    for start, end in combinations(near, 2):
        check(searched(*size, (), start, end), *size, start=start, end=end)


@pytest.mark.parametrize(
    "size", [(1001, 999), (3, 100_001), (100_000, 4), (5, 100_000), (6, 50_001)], ids=str
)
def test_large_boards(size):
    rows, cols = size
    start, end = (
        (rows - 1, (rows - 1) % 2),
        (0, cols - 1 if colours_allow(*size, (0, 0), (0, cols - 1)) else cols - 4),
    )
    check(has_tour(*size, start, end), *size, start=start, end=end)
    check(True, *size, seed=5)


def test_exists_builds_nothing():
    assert kt.exists(46_340, closed=True)
    assert kt.exists((3, 715_827_882), (2, 715_827_881), end=(0, 0))
    assert not kt.exists((429_496_728, 5), (429_496_726, 2), closed=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "size", [(rows, cols) for rows in WIDE_SIDES for cols in WIDE_SIDES if rows <= cols], ids=str
)
def test_every_wide_block_joins_any_ends_that_the_colours_allow(size):
    squares = free_squares(*size)
    for start in free_squares((size[0] + 1) // 2, (size[1] + 1) // 2):  # The rest are mirror images.
        for end in squares:
            assert not has_tour(*size, start, end) or searched(*size, (), start, end), (start, end)


@pytest.mark.slow
@pytest.mark.parametrize("length", STRIP_LENGTHS)
def test_every_strip_block_follows_the_theorem(length):
    for rows in (3, 5):
        for start, end in combinations(free_squares(rows, length), 2):
            if colours_allow(rows, length, start, end):
                assert searched(rows, length, (), start, end) == has_tour(rows, length, start, end), (
                    start,
                    end,
                )
    other_half = [(row, col) for row, col in free_squares(4, length) if (row // 2 + col) % 2]
    for start, end in combinations(free_squares(4, length, other_half), 2):
        assert sum(start + end) % 2 == 0 or searched(4, length, other_half, start, end), (start, end)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(3, 64), (3, 65), (4, 57), (5, 50), (49, 5), (6, 27), (21, 21)], ids=str)
def test_every_pair_of_ends(size):
    for start, end in combinations(free_squares(*size), 2):
        if has_tour(*size, start, end):
            check(True, *size, start=start, end=end)
