"""tours, tour_batches and sample."""

from collections import deque
from itertools import islice

import pytest

import knighttour as kt
from fresh_process import linux_only, value_and_peak
from peers import graphillion_cycles

CYCLES = 1_067_638  # Of 6x7.


def length_of(iterable):
    last = deque(enumerate(iterable, 1), maxlen=1)
    return last[0][0]


@pytest.mark.parametrize("rival", ["tours", "tour_batches"])
@pytest.mark.parametrize("directed", [False, True])
def test_the_closed_tours_of_6x7(race, directed, rival):
    def list_all():
        found = getattr(kt, rival)((6, 7), closed=True, directed=directed)
        return length_of(found) if rival == "tours" else sum(map(len, found))

    total = race(f"listing: 6x7 closed, directed={directed}", rival, list_all, rounds=3)
    assert total == CYCLES * (1 + directed)
    race.note(f"{rival}: {total / race.best / 1e6:.2f} million tours a second")


@pytest.mark.peer
@pytest.mark.parametrize("rival", ["Graphillion", "tours"])
def test_against_graphillion(race, rival):
    def listing():
        return cycles if rival == "Graphillion" else kt.tours((6, 7), closed=True, directed=False)

    if rival == "Graphillion":
        pytest.importorskip("graphillion")
        cycles = graphillion_cycles(6, 7)  # Building its diagram is not timed.
    group = "listing: the first 20,000 closed tours of 6x7"
    assert race(group, rival, lambda: length_of(islice(listing(), 20_000))) == 20_000


@linux_only
def test_draws_of_the_chessboard(race):
    draws = "kt.sample(8, closed=True, seed=1, max_memory=2 * 10**9)"
    work = f"sum(1 for _ in itertools.islice({draws}, 100_000))"
    drawn, peak = race("sample: 100,000 closed tours of 8x8", "sample", lambda: value_and_peak(work), 1)
    race.note(f"peak of the process: {peak / 1e9:.2f} GB")
    assert drawn == 100_000


@pytest.mark.parametrize(("size", "closed"), [((3, 1000), None), ((4, 200), None), ((5, 100), True)], ids=str)
def test_draws_of_a_strip(race, size, closed):
    def draw():
        return length_of(islice(kt.sample(size, closed=closed, seed=1), 1000))

    assert (
        race(f"sample: 1,000 tours of {size[0]}x{size[1]}, closed={closed}", "sample", draw, rounds=1) == 1000
    )
