"""Closed symmetric tours with a few clues, which are solved case by case."""

import functools
import random
from unittest import mock

import pytest

import knighttour as kt
from judge import assert_tour, free_squares
from knightcore import dispatch
from knightcore.dispatch.table import TABLE, Row
from knightcore.runtime import Budget, Turn
from knighttour._api.problem import as_problem

CUT_CORNERS = [(0, 0), (0, 1), (4, 0), (4, 1), *((2, col) for col in range(5))]
KINDS = {
    "moved by a quarter": ((6, 6), (), "quarter-turn"),
    "moved by a half": ((6, 6), (), "half-turn"),
    "moved or reversed": ((3, 14), (), "half-turn"),
    "reversed about moves": ((3, 16), (), "half-turn"),
    "reversed about squares": ((5, 7), CUT_CORNERS, "mirror-top-bottom"),
    "mirrored": ((5, 6), (), "mirror-left-right"),
}


def only_cases():
    """Within a case, and where there are none, clause learning serves."""
    rows = [
        Row("cases", 1, 1, lambda facts: facts.has_cases),
        Row("learning", 1, 1, lambda facts: not facts.has_cases),
    ]
    return mock.patch.dict(TABLE, {"clues": rows})


@functools.cache
def numberings_of(kind):
    size, holes, symmetry = KINDS[kind]
    cycles = [tour.path for tour in kt.tours(kt.Board(*size, holes), closed=True, symmetry=symmetry)]
    return [path[cut:] + path[:cut] for path in cycles for cut in range(len(path))]


@pytest.mark.parametrize("kind", KINDS)
def test_each_tour_is_in_just_one_case(kind):
    size, holes, symmetry = KINDS[kind]
    every, draw = numberings_of(kind), random.Random(kind)
    length = len(free_squares(*size, holes))
    for trial in range(24):
        first = draw.randrange(1, length // 2 - 1)
        second = first + length // 2 if trial % 4 == 0 else draw.randrange(first + 2, length - 1)
        source = draw.choice(every)
        clues = {source[first]: first + 1, (source if trial % 3 else draw.choice(every))[second]: second + 1}
        if len(clues) == 2:
            expected = [path for path in every if all(path[step - 1] == at for at, step in clues.items())]
            with only_cases():
                found = kt.tours(kt.Board(*size, holes), closed=True, symmetry=symmetry, clues=clues)
                assert sorted(tour.path for tour in found) == sorted(expected)


@pytest.mark.parametrize(
    ("size", "symmetry", "clues"),
    [
        ((10, 10), "quarter-turn", {(1, 6): 18, (6, 8): 53}),
        ((9, 8), "half-turn", {(6, 1): 60, (1, 2): 72, (5, 4): 30}),
        ((5, 14), "half-turn", {(1, 9): 35, (3, 1): 67, (3, 6): 30}),
    ],
    ids=str,
)
def test_a_proof_needs_little_work(size, symmetry, clues):
    _, problem = as_problem(size, closed=True, symmetry=symmetry, clues=clues)
    budget, verdict = Budget(), None
    with Turn(budget, 20_000_000):
        verdict = dispatch.exists(problem, budget)
    assert verdict is False


def test_a_tour_of_a_case_has_the_symmetry():
    clues = {(4, 9): 70, (8, 2): 17, (0, 3): 48, (5, 6): 78}
    with only_cases():
        tour = kt.solve(10, closed=True, symmetry="quarter-turn", clues=clues)
    assert_tour(tour, 10, 10, closed=True, clues=clues)
    assert "quarter-turn" in tour.symmetries
