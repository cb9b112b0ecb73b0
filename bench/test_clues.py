"""Puzzles made by keeping random numbers of a seeded tour. The hard ones are neither sparse nor dense."""

import statistics
import time

import pytest

import knighttour as kt
from judge import assert_tour
from strategies import clues_from_a_tour

PUZZLES, TIMEOUT = 5, 1


@pytest.mark.parametrize("share", [0.003, 0.03, 0.15, 0.3, 0.5])
@pytest.mark.parametrize("side", [8, 12, *(pytest.param(side, marks=pytest.mark.slow) for side in (20, 50))])
def test_puzzles(race, side, share):
    count = max(2, round(share * side * side))
    puzzles = [clues_from_a_tour(side, count, seed) for seed in range(PUZZLES)]

    def solve_all():
        times = []
        for clues in puzzles:
            began = time.perf_counter()
            try:
                tour = kt.solve(side, clues=clues, timeout=TIMEOUT)
            except kt.GaveUpError:
                continue
            times.append(time.perf_counter() - began)
            assert_tour(tour, side, side, clues=clues)
        return times

    times = race(
        f"clues: {side}x{side} with {share:.1%} of the numbers", f"{PUZZLES} puzzles", solve_all, rounds=1
    )
    median = f", in a median of {statistics.median(times) * 1000:.1f} ms" if times else ""
    race.note(f"{len(times)} solved within {TIMEOUT} s each{median}")
