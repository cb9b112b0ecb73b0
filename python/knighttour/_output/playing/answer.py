"""The one solution of a puzzle, and the deductions that lead to it."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice

from knightcore.dispatch import ArrayStream, Listing
from knightcore.model import Problem
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Limit, Stopped, Unsolved
from knighttour._board import Board
from knighttour._hinting import Hint, hints_in_order
from knighttour._validate.squares import Square, describe_square

MOST_SECONDS = 30  # For each of two solutions, and for the deductions.

_NEEDS = "a page to play on needs a puzzle with exactly one solution"


def answer_to(board: Board, clues: Mapping[Square, int]) -> tuple[list[int], list[Hint]]:
    """The solution is in the core's numbers for squares."""
    pins = [(step - 1, row * board.cols + col) for (row, col), step in clues.items()]
    problem = Problem(board._core, pins, None)
    try:
        solution = _only_solution(problem, board)
        path = [divmod(square, board.cols) for square in solution]
        return solution, hints_in_order(board, clues, path, Budget(MOST_SECONDS))
    except Unsolved as outcome:
        raise _error(outcome) from None


def _only_solution(problem: Problem, board: Board) -> list[int]:
    batches = ArrayStream(Listing(problem, True, Budget(MOST_SECONDS)), _error, 1)
    solutions = [batch.cast("B").cast("i").tolist() for batch in islice(batches, 2)]
    if not solutions:
        raise _no_solution()
    if len(solutions) > 1:
        step = next(step for step, (one, other) in enumerate(zip(*solutions, strict=True)) if one != other)
        places = [describe_square(divmod(path[step], board.cols), board.rows) for path in solutions]
        raise ValueError(
            f"{_NEEDS}, but this one has more: {step + 1} can go on {' or on '.join(places)}. Add clues"
        )
    return solutions[0]


def _no_solution() -> ValueError:
    return ValueError(f"{_NEEDS}, but this one has none. Solving it says why")


def _error(outcome: Unsolved) -> Exception:
    if not isinstance(outcome, Stopped):
        return _no_solution()
    limit = f"{MOST_SECONDS} s" if outcome.limit is Limit.TIMEOUT else "the memory that is free"
    return ValueError(f"{_NEEDS}, and this one is too hard to work out in {limit}. Add clues")
