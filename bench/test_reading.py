"""Reading what other programs print. `test_files.py` has our own formats at full size."""

from itertools import islice

import pytest

import knighttour as kt


@pytest.mark.parametrize("rival", ["only split and int", "verify"])
def test_a_large_grid(race, rival):
    text = str(kt.solve(2000))
    read = kt.verify if rival == "verify" else lambda text: list(map(int, text.split()))
    assert len(race("reading: a grid of 2000x2000", rival, lambda: read(text), rounds=3)) == 2000**2


def test_a_million_lines(race):
    tour = kt.solve(1000)
    text = "\n".join(f"Step {step}: {name}" for step, name in enumerate(tour.squares, 1))
    assert race("reading: a million lines", "Step 1: a1", lambda: kt.verify(text), rounds=1) == tour


def test_a_million_pairs(race):
    tour = kt.solve(1000)
    text = "\n".join(f"{row} {col}" for row, col in tour.path)
    assert race("reading: a million lines", "0 0", lambda: kt.verify(text), rounds=1) == tour


@pytest.mark.parametrize("count", [4_000, 16_000])
def test_many_grids(race, count):
    text = "\n\n".join(map(str, islice(kt.tours(6), count)))
    assert len(race("reading: grids of 6x6", f"{count:,}", lambda: kt.verify_all(text), rounds=1)) == count
