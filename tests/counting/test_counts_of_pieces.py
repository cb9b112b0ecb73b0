"""Counts for other pieces than the knight, against plain enumeration and published numbers."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from unittest import mock

import pytest
from hypothesis import assume, given, settings

import knighttour as kt
from knightcore.counting import passes
from pieces import as_keywords, as_listed, few_tours, is_closed, is_leap, piece_cases
from symmetric_cases import NAMES, mapping, moves_of

KING = ((0, 1), (1, 1))
WAZIR = ((0, 1),)

fewer_examples = settings(max_examples=settings().max_examples // 3)


def without_clues(case):
    """Constraints that a sweep can keep."""
    constraints = case.random_constraints()
    ends = 0, len(case.squares) - 1
    constraints["pins"] = [(step, square) for step, square in constraints["pins"] if step in ends]
    assume(as_keywords(constraints))
    return constraints


@given(piece_cases())
def test_a_sweep_in_random_passes_counts_each_tour(case):
    def cut_at_random(self, part):
        return part.divide(lambda: None) if len(part.cuts) < 4 and case.draw.random() < 0.7 else []

    constraints = without_clues(case)
    expected = len(as_listed(case.tours(**constraints), **constraints))
    assert kt.count(case.board, **as_keywords(constraints)) == expected
    with mock.patch.object(passes._Passes, "_cut_to_fit", cut_at_random):
        assert kt.count(case.board, **as_keywords(constraints)) == expected


@fewer_examples
@given(piece_cases())
def test_the_parts_on_an_executor_add_up(case):
    constraints = case.random_constraints()
    assume(as_keywords(constraints))
    with ThreadPoolExecutor(1) as executor:
        total = kt.count(case.board, **as_keywords(constraints), executor=executor)
    assert total == len(as_listed(case.tours(**constraints), **constraints))


def symmetries_of(rows, cols, squares):
    """Each as a dict of the squares. They are the eight of a square that map the board onto itself."""
    flips = [
        {
            (row, col): (rows - 1 - row if down else row, cols - 1 - col if across else col)
            for row, col in squares
        }
        for down in (False, True)
        for across in (False, True)
    ]
    swaps = [{square: image[::-1] for square, image in flip.items()} for flip in flips if rows == cols]
    return [images for images in flips + swaps if set(images.values()) == set(squares)]


def assert_one_of_each_class(board, squares, paths, **constraints):
    symmetries = symmetries_of(board.rows, board.cols, squares)

    def class_of(path):
        images = [[images[square] for square in path] for images in symmetries]
        return frozenset(frozenset(moves_of(image, constraints["closed"])) for image in images)

    classes = set(map(class_of, paths))
    listed = [class_of(tour.path) for tour in kt.tours(board, distinct=True, **constraints)]
    assert set(listed) == classes, constraints
    assert kt.count(board, distinct=True, **constraints) == len(listed) == len(classes), constraints


@fewer_examples
@given(piece_cases())
def test_distinct_tours_are_one_of_each_class(case):
    for closed in (None, True, False):
        constraints = {"closed": closed, "symmetry": case.draw.choice([None, case.symmetry])}
        paths = as_listed(case.tours(**constraints), **constraints)
        assert_one_of_each_class(case.board, case.squares, paths, **constraints)


@pytest.mark.parametrize(
    ("side", "leaps", "holes"),
    [
        ((1, 5), WAZIR, ()),
        ((1, 6), ((0, 1), (0, 2)), ()),
        ((3, 6), ((0, 1), (0, 2)), [(row, col) for row in (0, 2) for col in range(6)]),
        ((3, 3), KING, list(permutations(range(3), 2))),
        ((2, 2), KING, ()),
        ((3, 3), KING, ()),
        ((3, 3), KING, [(1, 1)]),
        ((3, 3), KING, [(0, 0)]),
        ((4, 4), KING, [(step, step) for step in range(4)]),
        ((4, 4), KING, [(1, 1), (1, 2), (2, 1), (2, 2)]),
        ((4, 4), WAZIR, ()),
    ],
    ids=str,
)
def test_distinct_tours_where_diagonal_mirrors_or_an_axis_fix_tours(side, leaps, holes):
    squares = [(row, col) for row in range(side[0]) for col in range(side[1]) if (row, col) not in holes]
    every = few_tours(leaps, squares, most_tours=10_000, most_placements=200_000)
    for closed in (None, True, False):
        paths = [path for path in every if closed in (None, is_closed(leaps, path))]
        board = kt.Board(*side, holes, piece=leaps)
        assert_one_of_each_class(board, squares, as_listed(paths, closed=closed), closed=closed)


@pytest.mark.parametrize(("shape", "leaps"), [((4, 4), KING), ((6, 6), WAZIR), ((4, 7), WAZIR)], ids=str)
def test_a_symmetry_that_can_both_reverse_cycles_and_move_them_along(shape, leaps):
    board = kt.Board(*shape, piece=leaps)
    cycles = [tour.path for tour in kt.tours(board, closed=True, directed=False)]
    squares, draw = sorted(cycles[0]), random.Random(0)
    for name in NAMES:
        image = mapping(name, *shape)
        kept = [
            path for path in cycles if moves_of(path, True) == moves_of([image(*at) for at in path], True)
        ]
        assert_one_of_each_class(board, squares, kept, closed=True, symmetry=name)
        central = [(at, image(*at)) for at in squares if is_leap(leaps, at, image(*at))]
        for move in draw.sample(central, min(len(central), 2)) if name != "quarter-turn" else ():
            using = sum(frozenset(move) in moves_of(path, True) for path in kept)
            assert kt.count(board, closed=True, symmetry=name, using=[move]) == 2 * using
            assert kt.count(board, closed=True, symmetry=name, avoiding=[move]) == 2 * (len(kept) - using)
    assert_one_of_each_class(board, squares, cycles, closed=True)


def test_the_king_has_the_published_number_of_closed_tours():
    """OEIS A140519."""
    assert kt.count(kt.Board(8, piece="king"), closed=True, directed=False) == 961_742_089_476_282_321_684


@pytest.mark.parametrize(("piece", "side"), [("king", 8), ("wazir", 12)])
def test_symmetric_tours_too_many_to_list_are_swept(piece, side):
    board = kt.Board(side, piece=piece)
    cycles = kt.count(board, closed=True, directed=False, timeout=60)
    assert cycles < 8 * kt.count(board, closed=True, distinct=True, timeout=60) < cycles + cycles // 10**6


def test_a_board_hardly_longer_than_a_move_is_swept():
    """The long leap joins the first line to the last, so these are the cycles of a torus."""
    board = kt.Board(6, piece=[(0, 1), (0, 5)])
    with mock.patch.object(passes, "run_pass", wraps=passes.run_pass) as run_pass:
        total = kt.count(board, closed=True, directed=False, timeout=60)
    assert run_pass.called
    assert total == 3_273_360


@pytest.mark.parametrize(
    ("piece", "side"), [("king", 16), ("king", 20), ("wazir", 30), ("wazir", 1000), ("zebra", 20)]
)
def test_a_count_out_of_reach_is_refused(piece, side):
    with pytest.raises(kt.GaveUpError, match=r"out of reach|more than a day"):
        kt.count(kt.Board(side, piece=piece), closed=True, max_memory=10**9, threads=1, timeout=60)
