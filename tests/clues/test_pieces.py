"""Each search for clues, alone, against plain enumeration on random pieces."""

from itertools import islice

import pytest
from hypothesis import given

import knighttour as kt
from knightcore import dispatch
from knightcore.runtime import Budget, Turn
from knighttour._tour import Tour
from methods import only
from pieces import piece_cases

PUZZLES_PER_BOARD = 4


def puzzles_on(case):
    """Constraints of every kind, with a pin inside the tour, and the tours that meet them."""
    length = len(case.squares)
    for _ in range(PUZZLES_PER_BOARD if length >= 5 else 0):
        constraints = case.random_constraints()
        path = case.draw.choice(case.tours(**constraints) or case.every or [case.squares])
        pins = dict(constraints["pins"]) | {step: path[step] for step in case.draw.sample(range(length), 2)}
        if case.draw.random() < 0.2:
            pins[case.draw.choice(list(pins))] = case.draw.choice(case.squares)
        constraints["pins"] = sorted(pins.items())
        if any(step - 1 not in pins and step + 1 not in pins for step in pins.keys() - {0, length - 1}):
            yield constraints, case.tours(**constraints)


def listed(case, constraints, most=None, work=10**10):
    budget, paths = Budget(), []
    listing = dispatch.Listing(case.problem(**constraints), True, budget)
    with Turn(budget, work):
        tours = dispatch.TourStream(listing, lambda error: error, Tour, case.board)
        paths.extend(tour.path for tour in islice(tours, most))
    return paths


@pytest.mark.parametrize("method", ["learning", "gap_search"])
@given(case=piece_cases())
def test_a_complete_method_meets_each_tour_once(method, case):
    for constraints, tours in puzzles_on(case):
        with only("clues", method):
            assert sorted(listed(case, constraints)) == sorted(tours), constraints


@given(case=piece_cases())
def test_all_methods_together_meet_each_tour_once(case):
    for constraints, tours in puzzles_on(case):
        assert sorted(listed(case, constraints)) == sorted(tours), constraints


@pytest.mark.parametrize("method", ["annealing", "routing"])
def test_a_local_method_finds_true_tours(method):
    solved = []

    @given(case=piece_cases())
    def check(case):
        for constraints, tours in puzzles_on(case):
            if method == "annealing" or not constraints["symmetry"]:
                with only("clues", method):
                    found = listed(case, constraints, most=3, work=100_000)
                assert all(path in tours for path in found), constraints
                solved.extend([bool(found)] * bool(tours))

    check()
    assert sum(solved) > 0.8 * len(solved)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@given(case=piece_cases())
def test_a_made_puzzle_has_one_solution(difficulty, case):
    closed = case.draw.choice([None, True, False])
    if not case.tours(closed=closed):
        with pytest.raises(kt.NoTourError):
            kt.make_puzzle(case.board, difficulty=difficulty, closed=closed, seed=1)
        return
    puzzle = kt.make_puzzle(case.board, difficulty=difficulty, closed=closed, seed=case.draw.getrandbits(32))
    pins = [(number - 1, square) for square, number in puzzle.clues.items()]
    assert len(case.tours(pins)) == len(case.tours(pins, closed)) == 1
