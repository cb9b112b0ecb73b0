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
from knightcore import dispatch, listing
from knightcore.runtime import Budget, MemoryLimit
from knighttour._api.problem import as_problem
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


def listed(enumeration, problem, board):
    return [
        squares(path, board) for path in iter(lambda: dispatch.next_path_of(enumeration, problem.board), None)
    ]


def assert_uniform(draws, problem, board, expected, each=30):
    """Chi-squared, within five deviations."""
    seen, wanted = Counter(), each * len(expected)
    for _ in range(2000 * wanted):
        if path := dispatch.next_path_of(draws, problem.board):
            seen[path] += 1
            if (wanted := wanted - 1) == 0:
                break
    assert {squares(path, board) for path in seen} == set(map(tuple, expected))
    freedom = len(expected) - 1
    assert (
        sum((times - each) ** 2 / each for times in seen.values()) < freedom + 5 * (2 * freedom) ** 0.5 + 12
    )


def test_the_search_by_lengths_meets_each_tour_once():
    verdicts = Counter()
    for seed in range(160):
        board, constraints, expected = with_clues(seed)
        problem = problem_of(board, constraints)
        if problem is not None:
            search = listing.StripClueListing(problem, Budget(), seed)
            found = listed(search, problem, board)
            assert search.gave_up or sorted(found) == sorted(map(tuple, expected)), seed
            verdicts["gave up" if search.gave_up else bool(found)] += 1
    assert verdicts[True] > 60
    assert verdicts[False] > 5 > verdicts["gave up"]


@pytest.mark.parametrize(
    "clues", [{(0, 0): 5, (0, 9): 20}, {(0, 0): 5, (2, 9): 20}, {(1, 1): 9, (1, 8): 24}], ids=str
)
def test_two_clues_on_a_cycle_tell_its_directions_apart(clues):
    """Half a cycle apart, they fit a cycle both ways round or not at all."""
    cycles = [tour.path for tour in kt.tours((3, 10), closed=True)]
    expected = [tuple(path[cut:] + path[:cut]) for path in cycles for cut in range(30)]
    problem = as_problem((3, 10), closed=True, clues=clues)[1]
    found = listed(listing.StripClueListing(problem, Budget()), problem, (3, 10))
    assert sorted(found) == sorted(path for path in expected if meets(path, clues=clues))


def test_draws_are_uniform_at_every_stage():
    stages = Counter()
    for seed in range(40):
        board, constraints, expected = with_clues(seed)
        if not 1 < len(expected) < 40:
            continue
        problem = problem_of(board, constraints)
        draws = listing.Draws(problem, Budget(), MemoryLimit(AMPLE), seed)
        for stage in range(4):
            if draws.can_improve:
                draws.improve()
                assert_uniform(draws, problem, board, expected, each=15)
                stages[stage] += 1
    assert stages[3] > 8


@pytest.mark.parametrize("precision", [3, 30])
def test_rounded_weights_bias_nothing(precision):
    problem = as_problem(5, "a1")[1]
    draws = listing.Draws(problem, Budget(), MemoryLimit(AMPLE), precision)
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
    draws = listing.Draws(problem, Budget(), MemoryLimit(AMPLE), 1)
    assert len(expected) > 1
    for _ in range(2):
        draws.improve()
        assert_uniform(draws, problem, size, expected)


def never_ends(budget):
    """A search that uses up every turn."""

    def search():
        while True:
            dispatch.exists(as_problem(kt.Board(20, 20, ["c3", "c4"]))[1], budget)

    return search


@pytest.mark.parametrize("order", [DOWN_FIRST, CLOCKWISE], ids=["down-first", "clockwise"])
@pytest.mark.parametrize("index", range(len(BOARDS)))
def test_narrowing_gives_the_first_tour_in_order(index, order):
    board, _ = strip(index)
    for start in free_squares(*board)[::3]:
        if problem := problem_of(board, {"start": start}):
            budget = Budget()
            path = listing.find_in_order(never_ends(budget), problem, order, budget)
            try:
                expected = tuple(kt.backtrack(kt.Board(*board), start, order=order, prune=False).path)
            except kt.NoTourError:
                expected = None
            assert (path and squares(path, board)) == expected
