"""tours as an iterator, and split."""

import time
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knighttour as kt
from judge import assert_tour
from strategies import clues_from_a_tour, seeds, small_problem


@pytest.mark.parametrize("size", [(20, 20), (21, 21), (3, 200), (4, 100), (100, 100)], ids=str)
@pytest.mark.parametrize("constraints", [{}, {"closed": False}, {"start": (0, 0)}, {"end": (0, 2)}], ids=str)
def test_tours_keep_coming_on_large_boards(size, constraints):
    found = list(islice(kt.tours(size, **constraints, timeout=30), 300))
    assert len(set(found)) == 300
    for tour in found[::50]:
        assert_tour(tour, *size, **constraints)


def test_two_calls_of_next_tell_whether_a_puzzle_is_unique():
    answer = kt.solve(8, seed=1)
    clues = {square: step for step, square in enumerate(answer, 1) if step % 5}
    solutions = kt.tours(8, clues=clues)
    assert (next(solutions), next(solutions, None), next(solutions, None)) == (answer, None, None)
    solutions = kt.tours(8, clues=clues_from_a_tour(8, 4, 1))
    assert next(solutions) != next(solutions)


@pytest.mark.parametrize(
    "constraints", [{"closed": True}, {"start": "a1", "clues": {"c3": 21, "f6": 9}}], ids=str
)
def test_a_timeout_loses_no_tour(constraints):
    tours, found = kt.tours(6, **constraints, timeout=0), []
    while True:
        try:
            found.append(next(tours))
        except kt.GaveUpError:
            continue
        except StopIteration:
            break
    assert len(found) == len(set(found)) == kt.count(6, **constraints) > 0


def test_the_timeout_is_for_each_tour():
    tours = kt.tours(6, closed=True, timeout=1)
    next(tours)
    time.sleep(1.1)
    assert sum(1 for _ in tours) == 19723


@given(seeds(), st.integers(1, 30))
def test_split_gives_each_tour_to_one_prefix(seed, parts):
    size, constraints, _ = small_problem(seed)
    board = kt.Board(*size)
    whole = sorted(tour.path for tour in kt.tours(board, **constraints))
    prefixes = kt.split(board, parts=parts, **constraints)
    assert len(prefixes) >= min(parts, len(whole))
    found = [
        tour.path for prefix in prefixes for tour in kt.tours(board, **{**constraints, "prefix": prefix})
    ]
    assert sorted(found) == whole


def test_split_of_a_large_search():
    prefixes = kt.split(50, closed=True, parts=500)
    assert len({tuple(prefix) for prefix in prefixes}) == len(prefixes) >= 500
    assert {prefix[0] for prefix in prefixes} == {(0, 0)}
