"""The diagram's methods, `sample` and `split` for other pieces than the knight, against plain enumeration.

The diagram has the first turn, which is ample here. The method after it serves the boards too small for one.
"""

from collections import Counter
from itertools import islice

import pytest
from hypothesis import assume, given, settings

import knighttour as kt
from methods import only
from pieces import as_keywords, as_listed, piece_cases

MOST_DRAWN = 40  # Different tours.
DRAWS_OF_EACH = 25


def random_request(case, **fixed):
    """The keywords, and the tours that they ask for."""
    constraints = {**case.random_constraints(), **fixed}
    assume(as_keywords(constraints))
    return as_keywords(constraints), sorted(as_listed(case.tours(**constraints), **constraints))


@given(piece_cases())
def test_a_diagram_lists_each_tour_once(case):
    keywords, expected = random_request(case, symmetry=None)
    with only("branch", "diagram", "exact_search"), only("clues", "diagram", "gap_search"):
        assert sorted(tour.path for tour in kt.tours(case.board, **keywords)) == expected


@given(piece_cases())
def test_a_diagram_finds_a_tour_exactly_where_there_is_one(case):
    keywords, expected = random_request(case, symmetry=None, pins=[(0, case.draw.choice(case.squares))])
    with only("any tour", "diagram", "exact_search"):
        assert kt.exists(case.board, **keywords) == bool(expected)
        assert not expected or kt.solve(case.board, **keywords, seed=1).path in expected


@given(piece_cases())
def test_narrowing_gives_the_first_tour_in_order(case):
    assume(case.every)
    start = case.draw.choice(case.every)[0]
    with only("first tour", "diagram", "pruned_walk"):
        assert kt.backtrack(case.board, start) == kt.backtrack(case.board, start, prune=False)


@pytest.mark.parametrize("methods", [("refining", "diagram"), ("pool",)], ids=" and ".join)
@settings(max_examples=settings().max_examples // 3)
@given(case=piece_cases())
def test_draws_are_uniform(methods, case):
    """Chi-squared, within five deviations. Only the pool can serve a board too small for a diagram."""
    keywords, expected = random_request(case)
    assume(0 < len(expected) <= MOST_DRAWN and len(case.squares) > 1)
    with only("draws", *methods):
        try:
            draws = list(islice(kt.sample(case.board, **keywords, seed=1), DRAWS_OF_EACH * len(expected)))
        except kt.GaveUpError:
            assume("pool" in methods)
            raise
    seen = Counter(tuple(tour.path) for tour in draws)
    assert sorted(map(list, seen)) == expected
    freedom = len(expected) - 1
    deviation = sum((times - DRAWS_OF_EACH) ** 2 / DRAWS_OF_EACH for times in seen.values())
    assert deviation < freedom + 5 * (2 * freedom) ** 0.5 + 12


@given(piece_cases())
def test_each_tour_begins_with_one_prefix(case):
    keywords, expected = random_request(case)
    prefixes = kt.split(case.board, **keywords, parts=case.draw.choice([1, 5, 20]))
    for path in expected:
        assert sum(path[: len(prefix)] == prefix for prefix in prefixes) == 1
    assert sum(kt.count(case.board, **keywords, prefix=prefix) for prefix in prefixes) == len(expected)


def test_the_cycles_are_built_where_hardly_any_cover_is_a_tour():
    """The pool gives up here before there is a first stage."""
    draws = kt.sample(kt.Board(10, 80, piece="wazir"), closed=True, seed=1, timeout=60)
    assert len(set(islice(draws, 5))) == 5


@pytest.mark.parametrize(("piece", "side"), [("king", 13), ("king", 16), ("wazir", 18), ("zebra", 20)])
def test_draws_out_of_reach_are_refused(piece, side):
    with pytest.raises(kt.GaveUpError, match="uniform draws"):
        next(kt.sample(kt.Board(side, piece=piece), closed=True, max_memory=200_000_000, timeout=60))
