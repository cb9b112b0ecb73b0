"""count and tours against plain enumeration, against Graphillion, and on the largest boards in reach."""

from itertools import islice

import pytest

import knighttour as kt
from knighttour import baseline
from peers import graphillion_cycles


@pytest.mark.parametrize("rival", ["baseline.count", "count"])
def test_against_plain_enumeration(race, rival):
    count = kt.count if rival == "count" else baseline.count
    race.agree(race("count: 4x5, all tours", rival, lambda: count((4, 5))))


@pytest.mark.parametrize("rival", ["Graphillion", "count"])
def test_against_graphillion(race, rival):
    if rival == "Graphillion":
        pytest.importorskip("graphillion")
        graphillion_cycles.cache_clear()
        total = race("count: 6x7 closed", rival, lambda: graphillion_cycles(6, 7).len(), rounds=1)
    else:
        total = race("count: 6x7 closed", rival, lambda: kt.count((6, 7), closed=True, directed=False))
    assert total == 1_067_638


def length_of(iterable):
    return sum(1 for _ in iterable)


@pytest.mark.parametrize("rival", ["Graphillion", "tours, directed=False", "tours"])
def test_listing_against_graphillion(race, rival):
    def listing():
        return cycles if rival == "Graphillion" else kt.tours((6, 7), closed=True, directed=rival == "tours")

    if rival == "Graphillion":
        pytest.importorskip("graphillion")
        cycles = graphillion_cycles(6, 7)  # Building the diagram is not timed.
    group = "tours: the first 20,000 closed tours of 6x7"
    assert race(group, rival, lambda: length_of(islice(listing(), 20_000))) == 20_000


@pytest.mark.parametrize("directed", [True, False])
def test_listing(race, directed):
    def list_all():
        return length_of(kt.tours((6, 7), closed=True, directed=directed))

    total = race(f"tours: 6x7 closed, directed={directed}", "tours", list_all, rounds=2)
    assert total == 1_067_638 * (1 + directed)
    race.note(f"{total / race.best / 1e6:.2f} million tours a second")


@pytest.mark.parametrize("length", [40, 80, 160])
def test_long_boards(race, length):
    total = race("count: 5 x n closed", f"5x{length}", lambda: kt.count((5, length), closed=True))
    race.note(f"5x{length}: {len(str(total))} digits")


@pytest.mark.parametrize(
    ("name", "size", "closed", "expected"),
    [
        ("3x16, all tours", (3, 16), None, 17_273_760),
        ("7x8 closed", (7, 8), True, 2 * 34_524_432_316),
        pytest.param("7x7, all tours", 7, None, 165_575_218_320, marks=pytest.mark.slow),
        pytest.param("8x8 closed", 8, True, 2 * 13_267_364_410_532, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("threads", [1, None])
def test_published_counts(race, name, size, closed, expected, threads):
    rival, rounds = "one thread" if threads else "all cores", 1 if expected > 10**11 else None
    assert (
        race(f"count: {name}", rival, lambda: kt.count(size, closed=closed, threads=threads), rounds)
        == expected
    )
