"""A large tour's lists, against the cheapest list that has as many new objects."""

import pytest

import knighttour as kt

SIDE = 1000


@pytest.mark.parametrize("rival", ["list(range(n))", "path", "grid", "squares"])
def test_lists(race, rival):
    tours = [kt.solve(SIDE) for _ in range(5)]  # A tour keeps its lists, so each round needs another.
    lists = []  # Freeing them is not timed.

    def make():
        lists.append(list(range(SIDE * SIDE)) if rival == "list(range(n))" else getattr(tours.pop(), rival))

    race(f"The lists of a tour of {SIDE}x{SIDE}", rival, make, rounds=len(tours))
    assert len(lists[0]) == (SIDE if rival == "grid" else SIDE * SIDE)
