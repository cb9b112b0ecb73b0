"""Symmetric tours: counting them, and finding one against finding any tour."""

import pytest

import knighttour as kt

# A required move keeps the constructions out, so that the exact search runs.
METHODS = {"built": {}, "searched": {"using": [((5, 5), (6, 7))]}}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("side", "symmetry", "expected"), [(8, "half-turn", 2_432_932), (10, "quarter-turn", 831_804)]
)
def test_counts(race, side, symmetry, expected, threads):
    def count():
        return kt.count(side, closed=True, symmetry=symmetry, directed=False, threads=threads)

    assert race(f"symmetry: count {side}x{side} closed, {symmetry}", f"threads={threads}", count) == expected


@pytest.mark.parametrize("symmetry", [None, "half-turn", "quarter-turn"])
@pytest.mark.parametrize(
    ("side", "method"),
    [(102, "built"), (1002, "built"), (10_002, "built"), (102, "searched"), (1002, "searched")],
)
def test_one_tour(race, side, method, symmetry):
    def solve():
        return kt.solve(side, closed=True, symmetry=symmetry, **METHODS[method])

    tour = race(f"symmetry: a closed tour of {side}x{side}, {method}", symmetry or "no symmetry", solve)
    assert len(tour) == side * side
    assert symmetry is None or symmetry in tour.symmetries
    race.note(f"{symmetry or 'no symmetry'}: {race.best / side**2 * 1e9:,.1f} ns a square")
