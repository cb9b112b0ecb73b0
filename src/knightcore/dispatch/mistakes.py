"""Finds a tour that has all of a player's entries, or else the first entry that rules out every tour."""

from __future__ import annotations

from collections.abc import Sequence

from knightcore.dispatch._dispatch import tour_or_none
from knightcore.model import Problem
from knightcore.proofs import check_quickly, plainest_proof
from knightcore.runtime import Budget

Entries = Sequence[tuple[int, int]]  # Pins, in the order of their steps.


def tour_or_mistake(puzzle: Problem, entries: Entries, budget: Budget) -> bytes | int:
    """A mistake is an index into the entries. Raises Impossible if the puzzle has no tour at all.

    It bisects. A tour that is found on the way vouches for all further entries that it has. Where the
    puzzle has one solution, the first entry that it lacks is the mistake, so that is tried next.
    """
    sound, doomed = -1, len(entries) + 1  # So many entries have a tour, and so many have none.
    count, is_guess = len(entries), False
    while doomed - sound > 1:
        tour = tour_or_none(puzzle.repinned([*puzzle.pins, *entries[:count]]), budget)
        if tour is None:
            doomed = count
        elif (lacking := first_lacking(tour, entries)) is None:
            return tour
        else:
            sound = lacking
        is_guess = tour is not None and bool(puzzle.pins) and not is_guess
        count = sound + 1 if is_guess else (sound + doomed) // 2
    if doomed == 0:
        check_quickly(puzzle)
        raise plainest_proof(puzzle, budget)
    return sound


def first_lacking(tour: bytes, entries: Entries) -> int | None:
    """The index of the first entry that the tour does not have."""
    path = memoryview(tour).cast("i")
    return next((index for index, (step, square) in enumerate(entries) if path[step] != square), None)
