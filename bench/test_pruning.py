"""What the better algorithm gives: the same tour from the literal search and from the pruned one."""

import functools
import random
import time

import pytest

import knighttour as kt
from judge import DOWN_FIRST, free_squares

ORDERS = ["down-first", "clockwise", *(random.Random(seed).sample(DOWN_FIRST, 8) for seed in range(8))]


@pytest.mark.parametrize("prune", [False, True])
def test_the_classroom_example(race, prune):
    search = functools.partial(kt.backtrack, 8, (2, 0), prune=prune)
    race.agree(race("pruning: 8x8 from (2, 0)", "pruned" if prune else "literal", search))


def seconds(search):
    began = time.perf_counter()
    search()
    return time.perf_counter() - began


@pytest.mark.parametrize(
    ("side", "stride"),
    [(8, 1), (10, 1), (12, 1), (20, 13), (50, 701), (100, 4999)],
)
def test_the_slowest_start(race, side, stride):
    """Every `stride`-th start, in both named orders and eight seeded ones."""
    starts = free_squares(side, side)[::stride]
    searches = [
        functools.partial(kt.backtrack, side, start, order=order) for start in starts for order in ORDERS
    ]
    slowest = max(searches, key=lambda search: min(seconds(search) for _ in range(3 if side <= 12 else 1)))
    tour = race(f"pruning: the slowest of {len(searches)} searches on {side}x{side}", "pruned", slowest)
    assert len(set(tour)) == side * side


@pytest.mark.parametrize("order", ORDERS[:2])
@pytest.mark.parametrize("side", [200, 500, pytest.param(1000, marks=pytest.mark.slow)])
def test_a_large_board(race, side, order):
    tour = race(
        f"pruning: {side}x{side}, {order}", "pruned", functools.partial(kt.backtrack, side, order=order)
    )
    assert len(set(tour.indices)) == side * side
