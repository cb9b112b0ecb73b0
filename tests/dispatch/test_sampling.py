"""sample, held to exact frequencies."""

import tracemalloc
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest

import knighttour as kt
from judge import assert_tour
from knightcore.dispatch import Sampling, TourStream
from knightcore.runtime import Budget, Turn
from knighttour._api.problem import as_problem
from symmetric_cases import as_listed, has_symmetry, symmetric_problem


def assert_uniform(draws, expected, each):
    """Chi-squared, within five deviations."""
    seen = Counter(islice(draws, each * len(expected)))
    assert sorted(tour.path for tour in seen) == sorted(expected)
    freedom = len(expected) - 1
    assert (
        sum((times - each) ** 2 / each for times in seen.values()) < freedom + 5 * (2 * freedom) ** 0.5 + 12
    )


@pytest.mark.parametrize("seeds", [range(start, start + 60) for start in (0, 60)], ids=str)
def test_any_constraints_on_small_boards(seeds):
    for seed in seeds:
        board, constraints, paths = symmetric_problem(seed)
        draws = kt.sample(kt.Board(*board), **constraints, seed=seed)
        if paths:
            assert_uniform(draws, as_listed(paths, board, constraints), each=20)
        else:
            with pytest.raises(kt.NoTourError):
                next(draws)


@pytest.mark.parametrize(
    ("board", "constraints"),
    [
        (6, {"closed": True}),
        ((5, 6), {"closed": False}),
        ((3, 40), {}),
        ((4, 20), {"end": (0, 3)}),
        (kt.Board(6, 7, ["c3", "c4"]), {"start": "a1", "avoiding": [("d2", "f3")]}),
        ((6, 9), {"closed": True, "symmetry": "half-turn"}),
    ],
    ids=str,
)
def test_moves_are_used_as_often_as_a_count_says(board, constraints):
    draws = list(islice(kt.sample(board, **constraints, seed=1), 3000))
    cycle = constraints.get("closed") is True
    used = Counter(frozenset(move) for tour in draws for move in pairwise(tour.path + tour.path[:cycle]))
    total = kt.count(board, **constraints)
    for move in list(draws[0].board.edges())[3::17]:
        share = kt.count(board, **constraints, using=[move]) / total
        assert abs(used[frozenset(move)] / 3000 - share) <= 5 * (share * (1 - share) / 3000) ** 0.5 + 1e-3


def test_clues_on_a_strip_with_more_tours_than_can_be_listed():
    known = kt.solve((3, 28), seed=3).path
    clues = {known[step - 1]: step for step in (20, 41, 70)}
    draws = set(islice(kt.sample((3, 28), clues=clues, seed=1), 50))
    assert len(draws) == 50
    for tour in draws:
        assert_tour(tour, 3, 28, clues=clues)


def test_a_long_strip():
    for tour in islice(kt.sample((3, 1000), closed=True, seed=1), 3):
        assert_tour(tour, 3, 1000, closed=True)


def test_a_wide_board_with_few_tours():
    known = kt.solve(12, seed=1).path
    expected = [tour.path for tour in kt.tours(12, prefix=known[:115])]
    assert_uniform(kt.sample(12, prefix=known[:115], seed=1), expected, each=20)


def test_symmetric_draws_keep_a_clue():
    wanted = {"closed": True, "symmetry": "half-turn", "clues": {(2, 3): 7, (4, 4): 20}}
    expected = [tour.path for tour in kt.tours((6, 7), **wanted)]
    assert all(has_symmetry(path, "half-turn", 6, 7, True) for path in expected)
    assert_uniform(kt.sample((6, 7), **wanted, seed=1), expected, each=30)


def test_seeds():
    def first(seed):
        return list(islice(kt.sample((5, 6), seed=seed), 20))

    assert first(1) == first(1) != first(2)
    assert first(None) != first(None)


def test_a_timeout_does_not_end_the_draws():
    draws, found = kt.sample((3, 12), seed=1, timeout=0), []
    while len(found) < 200:
        try:
            found.append(next(draws))
        except kt.GaveUpError:
            continue
    for tour in found:
        assert_tour(tour, 3, 12)


@pytest.mark.parametrize("board", [9, 100, kt.Board(14, 14, ["c3", "c4"])], ids=str)
def test_a_wide_board_is_refused(board):
    with pytest.raises(kt.GaveUpError, match="out of reach"):
        next(kt.sample(board, timeout=30))


@pytest.mark.parametrize(("board", "allowed"), [(8, 8 << 20), ((4, 300), 4 << 20), (6, 0)], ids=str)
def test_max_memory_holds(board, allowed):
    tracemalloc.start()
    try:
        with pytest.raises(kt.GaveUpError, match="max_memory"):
            next(kt.sample(board, max_memory=allowed))
        assert tracemalloc.get_traced_memory()[1] < allowed + (1 << 20)
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_the_chessboard_matches_knuths_census():
    """196,464,725,912 of its 13,267,364,410,532 closed tours never go straight on."""
    paths = np.array([tour.indices for tour in islice(kt.sample(8, closed=True, seed=2), 100_000)])
    jumps = np.roll(paths, -1, axis=1) - paths
    assert (jumps != np.roll(jumps, 1, axis=1)).all(axis=1).mean() == pytest.approx(0.014808, abs=0.0019)


@pytest.mark.slow
def test_dear_draws_do_not_starve_the_refining():
    """Few covers of a strip are tours. From the covers alone, this work gives a few dozen."""
    (board, problem), budget, drawn = as_problem((5, 100), closed=True), Budget(), []
    with Turn(budget, 1_000_000_000):
        drawn += islice(
            TourStream(Sampling(problem, 1, 1 << 30, budget), lambda error: error, kt.Tour, board), 500
        )
    assert len(drawn) == 500
