"""Each search for clues, alone and in turns with the others, against plain enumeration."""

import functools
import os
import random
import time
from contextlib import suppress
from itertools import islice, pairwise

import pytest

import knighttour as kt
from judge import all_tours, assert_tour, free_squares, is_closed, is_move
from knightcore import dispatch
from knightcore.runtime import Budget, Turn
from knighttour._api.problem import as_problem
from knighttour._tour import Tour, new_tour
from methods import only
from strategies import clues_from_a_tour
from symmetric_cases import keeps, symmetric_problem

CASES = max(200, int(os.environ.get("KNIGHTTOUR_EXAMPLES", "0")))  # Fewer would miss some kinds.
WITH_CYCLES = 5, 5, ((0, 0), (0, 4), (1, 4), (2, 3), (4, 0), (4, 3), (4, 4))

COMPLETE = ["learning", "gap_search"]
LOCAL = ["annealing", "routing"]


def listed_by(method, board, constraints, most=10**6, work=10**10, scouts=()):
    board, problem = as_problem(kt.Board(*board), **constraints)
    budget, paths = Budget(), []
    tours = dispatch.TourStream(dispatch.Listing(problem, True, budget), lambda error: error, Tour, board)
    with only("clues", method, scouts=scouts), Turn(budget, work):
        paths.extend(tour.path for tour in islice(tours, most))
    return paths


def with_clues(board, constraints, near, tours, draw):
    """Adds two to five clues, mostly those of a tour in `near`. Returns the `tours` that are left."""
    squares = free_squares(*board)
    path = draw.choice(near) if near else squares
    steps = draw.sample(range(len(path)), min(len(path), draw.choice([2, 2, 2, 3, 5])))
    clues = {path[step]: step + 1 for step in steps}
    if near and draw.random() < 0.3:
        clues.setdefault(draw.choice(near)[steps[0] - 2], (steps[0] - 2) % len(path) + 1)
    constraints = constraints | {"clues": clues}
    tours = [path for path in tours if path[steps[0]] in clues]  # Only to save time.
    return constraints, [path for path in tours if keeps(path, *board[:2], **constraints)]


@functools.cache
def tours_of(board):
    return list(all_tours(*board))


@functools.cache
def plain_case(seed):
    """A board with hundreds of tours, and sometimes moves to use and to avoid."""
    draw = random.Random(seed)
    board = draw.choice([(3, 7, ()), WITH_CYCLES])
    tours = tours_of(board)
    squares = free_squares(*board)
    constraints = {"closed": draw.choice([None, False, any(map(is_closed, tours))])}
    if tours and draw.random() < 0.3:
        constraints["using"] = draw.sample(list(pairwise(draw.choice(tours))), 2)
    if draw.random() < 0.3:
        constraints["avoiding"] = draw.sample([(a, b) for a in squares for b in squares if is_move(a, b)], 1)
    near = [path for path in draw.sample(tours, 30) if keeps(path, *board[:2], **constraints)]
    return board, *with_clues(board, constraints, near, tours, draw)


@functools.cache
def constrained_case(seed):
    """A sparse board, with constraints of every kind."""
    board, constraints, tours = symmetric_problem(seed)
    if constraints.get("clues"):
        return None if len(constraints["clues"]) < 2 else (board, constraints, tours)
    if len(free_squares(*board)) < 4:
        return None
    return board, *with_clues(board, constraints, tours, tours, random.Random(seed))


def cases():
    return [case for seed in range(CASES // 2) for case in (plain_case(seed), constrained_case(seed)) if case]


@pytest.mark.parametrize("method", COMPLETE)
def test_a_complete_method_meets_each_tour_once(method):
    for board, constraints, tours in cases():
        assert sorted(listed_by(method, board, constraints)) == sorted(tours), (board, constraints)


def test_the_cases_are_of_every_kind():
    sizes = [len(tours) for _, _, tours in cases()]
    assert min(sizes.count(0), sizes.count(1), sum(size > 8 for size in sizes)) >= 5
    for name in ("symmetry", "using", "avoiding", "closed"):
        assert sum(bool(tours and constraints.get(name)) for _, constraints, tours in cases()) >= 5, name


@pytest.mark.parametrize("method", LOCAL)
def test_a_local_method_finds_true_tours(method):
    solved = []
    for board, constraints, tours in cases():
        if method == "annealing" or not constraints.get("symmetry"):
            found = listed_by(method, board, constraints, most=5, work=200_000)
            assert all(path in tours for path in found), (board, constraints)
            solved += [bool(found)] * bool(tours)
    assert sum(solved) > 0.8 * len(solved)


def test_all_methods_together_list_and_count_each_tour_once():
    for board, constraints, tours in cases():
        assert sorted(tour.path for tour in kt.tours(kt.Board(*board), **constraints)) == sorted(tours)
        assert kt.count(kt.Board(*board), threads=1, **constraints) == len(tours)


@pytest.mark.parametrize("seed", range(4))
def test_tours_that_a_scout_found_are_not_met_again(seed):
    constraints = {"clues": clues_from_a_tour(9, 24, seed)}
    expected = sorted(listed_by("gap_search", (9, 9, ()), constraints))
    assert expected
    for scouts in [], ["annealing"], ["routing"], ["gap_search"]:
        assert sorted(listed_by("learning", (9, 9, ()), constraints, scouts=scouts)) == expected


@pytest.mark.parametrize(("side", "share"), [(12, 0.04), (16, 0.1), (20, 0.3)])
def test_large_puzzles(side, share):
    clues = clues_from_a_tour(side, round(share * side * side), 1)
    tour = kt.solve(side, clues=clues, timeout=120)
    assert_tour(tour, side, side, clues=clues)
    assert next(kt.tours(side, clues=clues, timeout=120)) == tour


def test_a_few_clues_on_a_long_strip_need_little_work():
    board = 4, 103, [(2, 60), (3, 92)]
    clues = {(0, 44): 23, (1, 71): 267, (1, 31): 347, (0, 1): 402}
    _, problem = as_problem(kt.Board(*board), clues=clues)
    budget, path = Budget(), b""
    with Turn(budget, 150_000_000):
        path = dispatch.solve(problem, budget)
    assert path
    assert_tour(new_tour(kt.Board(*board), path), *board, clues=clues)


@pytest.mark.parametrize("count", [8, 20], ids=["the lister changes", "the lister stays"])
def test_a_listing_goes_on_past_the_tours_of_the_scouts(count):
    clues = clues_from_a_tour(11, count, 2)
    tours = list(islice(kt.tours(11, clues=clues, timeout=120), 20))
    assert len(set(tours)) == 20
    for tour in tours:
        assert_tour(tour, 11, 11, clues=clues)


def test_a_listing_that_timed_out_carries_on():
    clues = clues_from_a_tour(20, 100, 3)
    began = time.perf_counter()
    kt.solve(20, clues=clues)
    listing, tours = kt.tours(20, clues=clues, timeout=(time.perf_counter() - began) / 3), set()
    for _ in range(1000):
        with suppress(kt.GaveUpError):
            tours.add(next(listing))
        if len(tours) == 2:
            break
    assert len(tours) == 2
    for tour in tours:
        assert_tour(tour, 20, 20, clues=clues)
