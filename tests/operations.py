"""One long call into each part of the core, for checking that it can be stopped. Each takes a timeout."""

import functools
import random

import knighttour as kt
from knighttour import baseline
from strategies import balanced_holes, clues_from_a_tour


@functools.cache
def holed_board():
    return kt.Board(1200, 1200, balanced_holes(1200, 1200, 14_400, random.Random(0), margin=3))


@functools.cache
def hard_clues():
    return clues_from_a_tour(60, 700, 0)


def prepare():
    return holed_board(), hard_clues()


LONG_OPERATIONS = {
    "literal search": lambda timeout: kt.backtrack(8, "c8", prune=False, timeout=timeout),
    "literal search, large": lambda timeout: kt.backtrack(2000, prune=False, timeout=timeout),
    "literal search on threads": lambda timeout: kt.backtrack(12, prune=False, threads=3, timeout=timeout),
    "Warnsdorff": lambda timeout: kt.warnsdorff(3000, closed=True, max_backtracks=None, timeout=timeout),
    "pruned search": lambda timeout: kt.backtrack(1000, timeout=timeout),
    "estimate": lambda timeout: kt.estimate(40, timeout=timeout),
    "estimate, large": lambda timeout: kt.estimate(2000, timeout=timeout),
    "construction": lambda timeout: kt.solve(20_000, timeout=timeout),
    "symmetric construction": lambda timeout: kt.solve(
        20_000, closed=True, symmetry="half-turn", timeout=timeout
    ),
    "symmetric search": lambda timeout: kt.solve(1801, (0, 0), symmetry="half-turn", timeout=timeout),
    "holes": lambda timeout: kt.solve(holed_board(), closed=True, timeout=timeout),
    "clues": lambda timeout: kt.exists(60, clues=hard_clues(), timeout=timeout),
    "listing": lambda timeout: next(kt.tours(60, clues=hard_clues(), timeout=timeout)),
    "hint": lambda timeout: kt.hint(kt.Puzzle(60, hard_clues()), timeout=timeout),
    "hard puzzle": lambda timeout: kt.make_puzzle(20, difficulty="hard", seed=0, timeout=timeout),
    "large puzzle": lambda timeout: kt.make_puzzle(400, seed=0, timeout=timeout),
    "draws": lambda timeout: next(kt.sample(8, "a1", timeout=timeout)),
    "draws on a strip": lambda timeout: next(kt.sample((3, 30_000), timeout=timeout)),
    "sweep": lambda timeout: kt.count(8, closed=True, threads=1, timeout=timeout),
    "sweep on threads": lambda timeout: kt.count((7, 30), closed=True, threads=4, timeout=timeout),
    "sweep in passes": lambda timeout: kt.count(8, threads=2, max_memory=10**9, timeout=timeout),
    "long sweep": lambda timeout: kt.count((3, 50_000), timeout=timeout),
    "count with clues": lambda timeout: kt.count((6, 7), clues={"c3": 20}, threads=4, timeout=timeout),
    "baseline": lambda timeout: baseline.count(8, timeout=timeout),
}
