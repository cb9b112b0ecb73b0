"""The first mistake, or else the next deduction."""

from __future__ import annotations

from knightcore.model import Problem
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import public_error
from knighttour._api.explain_mistake import why_wrong
from knighttour._api.pins import timed_clue_pins
from knighttour._api.problem import BoardOrPuzzle, Clues, as_problem
from knighttour._api.solutions import solution_or_mistake
from knighttour._board import Board
from knighttour._clues import Pin
from knighttour._hinting.hints import Hint, hints_towards
from knighttour._validate.arguments import as_budget


def hint(board: BoardOrPuzzle, entries: Clues | None = None, *, timeout: float | None = None) -> Hint | None:
    """Return the first mistake among a player's numbers, or else the next number to write, with the reason.

    `entries` is a {square: step} mapping or a grid, as `clues` is, and may repeat the puzzle's clues.
    An entry on a hole, off the board or larger than the last step is a ValueError.

    A mistake is the lowest entry that no tour has together with the entries below it. If there is none,
    and several numbers can be deduced, the hint prefers one in a short gap, next to a known number.
    Where a gap has millions of pencil marks, as for a walk on more than about 50x50, only the short
    gaps and the squares next to known numbers are looked at.

    The result is None when every square is filled rightly. A board or a puzzle that has no tour raises
    NoTourError. The first hint on a puzzle from a file has to solve it, so it is slower than later ones.
    After `timeout` seconds it raises GaveUpError.

    >>> print(hint(8, {"a1": 1, "b3": 2, "c4": 3}).message)
    3 on c4 (4, 2) is a mistake: it is not a knight's move from 2 on b3 (5, 1).
    >>> hint(8, {"a1": 1, "b3": 2})[1:3]
    (3, 'trial')
    """
    budget = as_budget(timeout)
    checked, puzzle = as_problem(board, budget=budget)
    given = [] if entries is None else timed_clue_pins(entries, checked, budget, "entries")
    return hint_for_pins(checked, puzzle, given, budget)


def hint_for_pins(board: Board, puzzle: Problem, given: list[Pin], budget: Budget) -> Hint | None:
    entries = puzzle.repinned(list(set(given) - set(puzzle.pins))).pins  # That sorts them by step.
    try:
        found = solution_or_mistake(board, puzzle, entries, budget)
        if isinstance(found, bytes):
            problem = puzzle.repinned(puzzle.pins + entries)
            return next(hints_towards(memoryview(found).cast("i"), board, problem, budget), None)
        step, square = entries[found]
        message = why_wrong(entries[found], puzzle.repinned(puzzle.pins + entries[:found]), board, budget)
        return Hint(divmod(square, board.cols), step + 1, "mistake", message)
    except Unsolved as outcome:
        raise public_error(outcome, puzzle, budget) from None
