"""Sets a puzzle: it starts with every number of a random tour, and takes away all that it can.

A clue goes only when the others are shown to imply it, so there is one solution all along. Fewer clues
never imply more, so a clue that had to stay need not be put to the same test again.
"""

from __future__ import annotations

from collections.abc import Callable, Set
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from knightcore.clues import Draft
from knightcore.model import Problem
from knightcore.runtime import Budget

Progress: TypeAlias = Callable[[int, int], object]

_LONGEST_EASY_GAP = 3  # Missing numbers in a row. A person can try all routes that long by eye.

# All limits are in work, not time, so that a seed gives the same puzzle everywhere.
_WORK_PER_CLUE = 1 << 26  # For the proof that the other clues imply it.
_WORK_TO_SOLVE = 3 << 26  # For solving a hard puzzle from its clues alone.
_WORK_FOR_DRAFTS = 1 << 28  # After this, no new draft is begun,
_MOST_DRAFTS = 200  # nor after so many.


class Difficulty(IntEnum):
    """What it takes to solve a puzzle."""

    EASY = 0  # Numbers that have only one square.
    MEDIUM = 1  # Also squares that have only one number.
    TRICKY = 2  # Also the other rules of the search. Only where the board has no hard puzzle.
    HARD = 3  # Trial and error.


class Wishes(NamedTuple):
    difficulty: Difficulty
    keep: Set[int]  # Steps, from 0, that stay as clues.
    is_tour_chosen: bool  # Whether the given tour is the solution. If not, a random one is made from it.


class Setting(NamedTuple):
    difficulty: Difficulty
    solution: bytes
    steps: list[int]  # Those to show, so that there is no other solution.


def set_clues(
    problem: Problem, tour: bytes, wishes: Wishes, seed: int, budget: Budget, progress: Progress
) -> Setting:
    """A draft may come out easier than is wanted. Then more are made, and the hardest is taken."""
    if problem.board.length == 1:
        return Setting(Difficulty.EASY, tour, list(wishes.keep))
    drafts = []
    for _ in range(_MOST_DRAFTS):
        draft = Draft(problem, tour, budget, seed, shuffle=not wishes.is_tour_chosen)
        steps = [*wishes.keep, *_thin_out(draft, problem.board.length, wishes, progress)]
        difficulty = _difficulty_of(draft, wishes.difficulty)
        drafts.append(Setting(difficulty, draft.path, steps))
        if difficulty == wishes.difficulty or draft.work() >= _WORK_FOR_DRAFTS:
            break
        seed = draft.draw()
    return max(drafts, key=lambda setting: setting.difficulty)


def _difficulty_of(draft: Draft, at_most: Difficulty) -> Difficulty:
    if at_most == Difficulty.EASY or draft.is_deduced(False):
        return Difficulty.EASY
    if at_most == Difficulty.MEDIUM or draft.is_deduced(True):
        return Difficulty.MEDIUM
    return Difficulty.HARD if draft.needs_trial() else Difficulty.TRICKY


def _thin_out(draft: Draft, length: int, wishes: Wishes, progress: Progress) -> list[int]:
    """Takes clues away in a random order, and returns the steps that are needed beside those to keep."""
    wanted = wishes.difficulty

    def is_deduced(step: int) -> bool:
        if wanted == Difficulty.EASY:
            return draft.missing_around(step) <= _LONGEST_EASY_GAP and draft.is_deduced(False, step)
        return draft.is_deduced(True, step)

    def is_forced(step: int) -> bool:
        return draft.is_forced(step, _WORK_PER_CLUE)

    steps = sorted((step for step in range(length) if step not in wishes.keep), key=lambda _: draft.draw())
    steps, _ = _take_away(draft, steps, is_deduced, wishes, progress)
    if wanted != Difficulty.HARD:
        return steps
    steps, gone = _take_away(draft, steps, is_forced, wishes, progress)
    # Many short proofs can add up to a puzzle that nobody can solve. Then the last to go come back.
    while gone and not draft.is_solved_within(_WORK_TO_SOLVE):
        for _ in range(1 + len(gone) // 4):
            steps.append(gone.pop())
            draft.show(steps[-1], True)
    return steps


def _take_away(
    draft: Draft, steps: list[int], is_implied: Callable[[int], bool], wishes: Wishes, progress: Progress
) -> tuple[list[int], list[int]]:
    """Tests each clue in turn. Returns those that stay, and those that are gone."""
    kept: list[int] = []
    gone: list[int] = []
    for done, step in enumerate(steps):
        progress(done, len(steps))
        is_last = not wishes.keep and len(gone) == len(steps) - 1  # It tells the tour from its reverse.
        draft.show(step, False)
        if not is_last and is_implied(step):
            gone.append(step)
        else:
            draft.show(step, True)
            kept.append(step)
    return kept, gone
