"""Each use of the diagram by itself, held to a plain listing that is then sifted.

On boards this small, the public functions would not get as far as a diagram.
"""

import functools
import random
from collections import Counter
from itertools import pairwise

import pytest

import knighttour as kt
from judge import CLOCKWISE, DOWN_FIRST, free_squares, meets
from knightcore import diagram, dispatch
from knightcore.runtime import Budget, MemoryLimit
from knighttour._api.problem import as_problem
from methods import only
from symmetric_cases import keeps

BOARDS = [
    (3, 7, ()),
    (3, 8, ()),
    (9, 3, ()),
    (4, 5, ()),
    (4, 6, ()),
    (5, 5, ()),
    (3, 11, ((0, 5), (1, 5))),
]
AMPLE = 1 << 28


@functools.cache
def strip(index):
    return BOARDS[index], [tour.path for tour in kt.tours(kt.Board(*BOARDS[index]))]


def with_clues(seed):
    """Clues from one tour, or from two, which often contradict each other."""
    draw = random.Random(seed)
    board, every = strip(seed % len(BOARDS))
    sources = draw.sample(every, draw.choice([1, 1, 2]))
    steps = draw.sample(range(1, len(every[0]) - 1), draw.choice([1, 2, 2, 3, 4]))
    constraints = {"clues": {draw.choice(sources)[step]: step + 1 for step in steps}}
    constraints["closed"] = draw.choice([None, None, None, False])
    for name, value in {"start": sources[0][0], "end": sources[0][-1]}.items():
        if draw.random() < 0.2:
            constraints[name] = value
    if draw.random() < 0.3:
        constraints["using"] = draw.sample(list(pairwise(sources[0])), 3)
    near = [
        path
        for path in every
        if all(path[step - 1] == square for square, step in constraints["clues"].items())
    ]
    return board, constraints, [path for path in near if keeps(path, *board[:2], **constraints)]


def problem_of(board, constraints):
    """None where a quick proof says that it has no tour."""
    problem = as_problem(kt.Board(*board), **constraints)[1]
    try:
        kt.solve(kt.Board(*board), **constraints)
    except kt.NoTourError as error:
        if error.reason is not kt.Reason.EXHAUSTED:
            return None
    return problem


def squares(path, board):
    return tuple(divmod(index, board[1]) for index in memoryview(path).cast("i"))


def listed_by_lengths(board, constraints):
    """None if that search gives up."""
    try:
        with only("clues", "diagram"):
            return sorted(tour.path for tour in kt.tours(kt.Board(*board), **constraints))
    except kt.GaveUpError:
        return None


def assert_uniform(draws, problem, board, expected, each=30):
    """Chi-squared, within five deviations."""
    seen = Counter(dispatch.next_path_of(draws, problem.board) for _ in range(each * len(expected)))
    assert {squares(path, board) for path in seen} == set(map(tuple, expected))
    freedom = len(expected) - 1
    assert (
        sum((times - each) ** 2 / each for times in seen.values()) < freedom + 5 * (2 * freedom) ** 0.5 + 12
    )


def test_the_search_by_lengths_meets_each_tour_once():
    verdicts = Counter()
    for seed in range(160):
        board, constraints, expected = with_clues(seed)
        if problem_of(board, constraints) is not None:
            found = listed_by_lengths(board, constraints)
            assert found in (None, sorted(expected)), seed
            verdicts["gave up" if found is None else bool(found)] += 1
    assert verdicts[True] > 60
    assert verdicts[False] > 5 > verdicts["gave up"]


@pytest.mark.parametrize(
    "clues", [{(0, 0): 5, (0, 9): 20}, {(0, 0): 5, (2, 9): 20}, {(1, 1): 9, (1, 8): 24}], ids=str
)
def test_two_clues_on_a_cycle_tell_its_directions_apart(clues):
    """Half a cycle apart, they fit a cycle both ways round or not at all."""
    cycles = [tour.path for tour in kt.tours((3, 10), closed=True)]
    expected = [path[cut:] + path[:cut] for path in cycles for cut in range(30)]
    found = listed_by_lengths((3, 10), {"closed": True, "clues": clues})
    assert found == sorted(path for path in expected if meets(path, clues=clues))


def test_draws_are_uniform_at_every_stage():
    stages = Counter()
    for seed in range(40):
        board, constraints, expected = with_clues(seed)
        if not 1 < len(expected) < 40:
            continue
        problem = problem_of(board, constraints)
        draws = diagram.Draws(problem, Budget(), MemoryLimit(AMPLE), seed)
        for stage in range(4):
            if draws.can_improve:
                draws.improve()
                assert_uniform(draws, problem, board, expected, each=15)
                stages[stage] += 1
    assert stages[3] > 8


@pytest.mark.parametrize("precision", [3, 30])
def test_rounded_weights_bias_nothing(precision):
    problem = as_problem(5, "a1")[1]
    draws = diagram.Draws(problem, Budget(), MemoryLimit(AMPLE), precision)
    draws.improve()
    draws.improve(precision)
    assert_uniform(draws, problem, (5, 5), [tour.path for tour in kt.tours(5, "a1")], each=60)


@pytest.mark.parametrize(
    ("size", "constraints"),
    [
        ((5, 5), {"symmetry": "half-turn", "start": (0, 0)}),
        ((5, 7), {"symmetry": "half-turn", "clues": {(0, 0): 5}}),
        ((6, 6), {"symmetry": "half-turn", "closed": True, "prefix": [(0, 0), (1, 2)]}),
        ((6, 6), {"symmetry": "quarter-turn", "closed": True, "prefix": [(0, 0), (1, 2)]}),
        ((6, 7), {"symmetry": "half-turn", "closed": True, "clues": {(0, 0): 7, (0, 6): 17}}),
        ((5, 6), {"symmetry": "mirror-left-right", "closed": True, "prefix": [(0, 0), (1, 2)]}),
    ],
    ids=str,
)
def test_draws_on_a_folded_board_are_uniform(size, constraints):
    problem = as_problem(size, **constraints)[1]
    expected = [tour.path for tour in kt.tours(size, **constraints)]
    draws = diagram.Draws(problem, Budget(), MemoryLimit(AMPLE), 1)
    assert len(expected) > 1
    for _ in range(2):
        draws.improve()
        assert_uniform(draws, problem, size, expected)


def path_or_none(search, *arguments, **options):
    try:
        return search(*arguments, **options).path
    except kt.NoTourError:
        return None


@pytest.mark.parametrize("order", [DOWN_FIRST, CLOCKWISE], ids=["down-first", "clockwise"])
@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_narrowing_gives_the_first_tour_in_order(board, order):
    for start in free_squares(*board)[::3]:
        with only("first tour", "diagram"):
            path = path_or_none(kt.backtrack, kt.Board(*board), start, order=order)
        assert path == path_or_none(kt.backtrack, kt.Board(*board), start, order=order, prune=False)


@pytest.mark.parametrize("index", range(len(BOARDS)))
def test_a_diagram_finds_a_tour_from_each_start_that_has_one(index):
    board, every = strip(index)
    for start in free_squares(*board):
        with only("any tour", "diagram"):
            path = path_or_none(kt.solve, kt.Board(*board), start, seed=index)
        assert path in ([path for path in every if path[0] == start] or [None])


@pytest.mark.parametrize("index", range(len(BOARDS)))
def test_a_diagram_lists_a_whole_branch(index):
    with only("branch", "exact_search"):
        expected = sorted(tour.path for tour in kt.tours(kt.Board(*BOARDS[index])))
    with only("branch", "diagram"):
        assert sorted(tour.path for tour in kt.tours(kt.Board(*BOARDS[index]))) == expected
