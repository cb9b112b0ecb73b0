"""Finds the first of a player's entries that no tour has, together with those before it."""

from __future__ import annotations

from collections.abc import Sequence

from knightcore.dispatch._dispatch import tour_or_none
from knightcore.model import Problem
from knightcore.proofs import check_quickly, plainest_proof
from knightcore.runtime import Budget


def first_mistake(puzzle: Problem, entries: Sequence[tuple[int, int]], budget: Budget) -> int:
    """Its index. No tour has all the entries. Raises Impossible if the puzzle has no tour at all.

    It bisects. A tour that is found on the way vouches for all further entries that it has. Where the
    puzzle has one solution, the first entry that it lacks is the mistake, so that is tried next.
    """
    sound, doomed = -1, len(entries)  # So many entries have a tour, and so many have none.
    has_skipped = False
    while doomed - sound > 1:
        count = sound + 1 if has_skipped else (sound + doomed) // 2
        tour = tour_or_none(puzzle.repinned([*puzzle.pins, *entries[:count]]), budget)
        if tour is None:
            doomed = count
        else:
            sound = _agreeing(entries, tour)
            has_skipped = not has_skipped and bool(puzzle.pins)
    if doomed == 0:
        check_quickly(puzzle)
        raise plainest_proof(puzzle, budget)
    return sound


def _agreeing(entries: Sequence[tuple[int, int]], tour: bytes) -> int:
    """How many entries come before the first that the tour lacks."""
    path = memoryview(tour).cast("i")
    return next(index for index, (step, square) in enumerate(entries) if path[step] != square)
