"""The Hint value, and the hints that lead to a solution."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from knightcore.clues import Reasoner
from knightcore.clues.findings import Ground
from knightcore.model import Problem
from knightcore.runtime import Budget
from knighttour._board import Board
from knighttour._hinting.reasons import reasoning
from knighttour._hinting.sheet import Sheet
from knighttour._validate.squares import Square

HintReason = Literal["mistake", "only-square", "only-number", "trial"]

_REASONS: dict[Ground, HintReason] = {
    Ground.ONLY_EXIT: "only-square",
    Ground.ONLY_SQUARE: "only-square",
    Ground.ONLY_NUMBER: "only-number",
    Ground.TRIAL: "trial",
}


class Hint(NamedTuple):
    """What `hint` returns: a number that is wrong, or else an empty square and its number.

    `reason` is "mistake", "only-square", "only-number" or "trial". `message` says why, in a sentence.

    >>> import knighttour as kt
    >>> kt.hint(8, {"b3": 1, "a1": 2})[:3]
    ((6, 2), 3, 'only-square')
    """

    square: Square
    step: int
    reason: HintReason
    message: str


Hint.__module__ = "knighttour"


def hints_in_order(
    board: Board, clues: Mapping[Square, int], solution_path: Sequence[Square], budget: Budget | None = None
) -> list[Hint]:
    """One for each empty square. Each relies only on the clues and on the hints before it.

    The solution must have the clues.
    """
    pins = [(step - 1, row * board.cols + col) for (row, col), step in clues.items()]
    solution = [row * board.cols + col for row, col in solution_path]
    return list(hints_towards(solution, board, Problem(board._core, pins, None), budget or Budget()))


def hints_towards(solution: Sequence[int], board: Board, problem: Problem, budget: Budget) -> Iterator[Hint]:
    """`solution` is a tour of the problem, in the core's numbers for squares."""
    sheet = Sheet(board, problem.pins)
    if len(board) == 1 and not problem.pins:  # The core's graph needs two squares.
        yield Hint(divmod(solution[0], board.cols), 1, "only-square", "The board has only one square.")
        return
    if sheet.is_full():
        return
    reasoner = Reasoner(problem, budget)
    while not sheet.is_full():
        finding = reasoner.next_finding()
        step, square = finding.step, solution[finding.step]
        message = reasoning(finding, square, sheet)
        yield Hint(divmod(square, board.cols), step + 1, _REASONS[finding.ground], message)
        reasoner.place(step, square)
        sheet.square_at[step] = square
