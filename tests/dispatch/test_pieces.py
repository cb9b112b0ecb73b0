"""The core with other pieces than the knight, against plain enumeration."""

import random
from array import array
from itertools import pairwise

import pytest
from hypothesis import given

import knighttour as kt
from judge import assert_tour
from knightcore import dispatch
from knightcore.model import NAMED_SYMMETRIES, Board, Problem
from knightcore.runtime import Budget, Workers
from knightcore.runtime.outcomes import Impossible
from methods import only
from pieces import Case, as_listed, is_leap, piece_cases
from symmetric_cases import NAMES, mapping, moves_of

PROBLEMS_PER_BOARD = 6
PIECES = {
    "wazir": ((0, 1),),
    "king": ((0, 1), (1, 1)),
    "hopido": ((0, 3), (2, 2)),
    "knight and ferz": ((1, 1), (1, 2)),
    "zebra": ((2, 3),),
    "giraffe": ((1, 4),),
    "fiveleaper": ((0, 5), (3, 4)),
    "wazir and knight": ((0, 1), (1, 2)),
    "32 moves": ((0, 1), (0, 3), (1, 2), (1, 4), (2, 3)),
}


def problems(case):
    """Each with its constraints, and its tours as lists of indices."""
    for _ in range(PROBLEMS_PER_BOARD):
        constraints = case.random_constraints()
        tours = [[row * case.cols + col for row, col in path] for path in case.tours(**constraints)]
        yield case.problem(**constraints), constraints, tours


def solved(problem, seed=None):
    try:
        return list(array("i", dispatch.solve(problem, Budget(60), seed)))
    except Impossible:
        return None


def listed(problem):
    arrays = dispatch.ArrayStream(dispatch.Listing(problem, True, Budget(60)), lambda error: error, 256)
    return [path for rows in arrays for path in rows.tolist()]


def counted(problem):
    return dispatch.count(problem, True, False, Workers(Budget(60), 1, 1 << 30))


@given(piece_cases())
def test_each_question_has_the_answer_of_plain_enumeration(case):
    for problem, constraints, tours in problems(case):
        for seed in (None, 1):
            assert solved(problem, seed) in (tours or [None]), constraints
        assert sorted(listed(problem)) == sorted(as_listed(tours, **constraints)), constraints
        assert counted(problem) == len(as_listed(tours, **constraints)), constraints
        with only("any tour", "exact_search"), only("branch", "exact_search"):
            assert solved(problem) in (tours or [None]), constraints


@pytest.mark.parametrize("piece", ["king", "hopido", "zebra"])
def test_the_random_problems_have_both_answers(piece):
    answers = [bool(tours) for seed in range(10) for _, _, tours in problems(Case(PIECES[piece], seed))]
    assert 0.15 < sum(answers) / len(answers) < 0.85


@pytest.mark.parametrize(("side", "cycles"), [(2, 1), (4, 6), (6, 1072), (12, 1_076_226_888_605_605_706)])
def test_the_wazir_has_the_published_number_of_closed_tours(side, cycles):
    """OEIS A003763."""
    assert counted(Problem(Board(side, side, (), PIECES["wazir"]), (), True)) == 2 * cycles


@pytest.mark.parametrize("shape", [(4, 5), (4, 6), (5, 6), (6, 6)])
def test_a_mirror_reverses_a_cycle_about_any_two_moves_across_its_axis(shape):
    board = Board(*shape, (), PIECES["wazir"])
    cycles = [[divmod(square, board.cols) for square in path] for path in listed(Problem(board, (), True))]
    for name in NAMES:
        image = mapping(name, *shape)
        kept = sum(moves_of(path, True) == moves_of([image(*at) for at in path], True) for path in cycles)
        problem = Problem(board, (), True, NAMED_SYMMETRIES[name])
        assert counted(problem) == len(listed(problem)) == kept, name


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize("clues", [0, 4, 250])
def test_a_large_board_is_toured_through_its_clues(piece, clues):
    side = 20
    board = Board(side, side, (), PIECES[piece])
    pins = random.Random(clues).sample(list(enumerate(solved(Problem(board, (), True), 1))), clues)
    path = solved(Problem(board, pins, True))
    assert sorted(path) == list(range(side * side))
    assert all(path[step] == square for step, square in pins)
    squares = [divmod(square, side) for square in path + path[:1]]
    assert all(is_leap(PIECES[piece], *move) for move in pairwise(squares))


@pytest.mark.parametrize(
    ("piece", "shape", "name"),
    [
        ("king", (30, 30), "mirror-top-bottom"),
        ("wazir", (10, 35), "mirror-top-bottom"),
        ("hopido", (30, 30), "mirror-left-right"),
        ("fiveleaper", (30, 69), "half-turn"),
    ],
)
def test_a_symmetry_that_may_shift_a_tour_or_reverse_it(piece, shape, name):
    problem = Problem(Board(*shape, (), PIECES[piece]), (), True, NAMED_SYMMETRIES[name])
    path = [divmod(square, shape[1]) for square in solved(problem)]
    assert len(set(path)) == shape[0] * shape[1]
    assert all(is_leap(PIECES[piece], *move) for move in pairwise([*path, path[0]]))
    assert moves_of(path, True) == moves_of([mapping(name, *shape)(*square) for square in path], True)


def test_two_regions_cannot_both_have_the_free_end():
    holes = [(5, 11), (8, 12), (12, 8), (13, 4)]
    tour = kt.backtrack(kt.Board(14, holes=holes, piece="king"), (8, 10), order="clockwise", timeout=60)
    assert_tour(tour, 14, 14, holes, PIECES["king"], start=(8, 10))
