"""Why an entry is a mistake: the shortest proof that there is."""

from __future__ import annotations

from knightcore.backtrack import cut_off_squares
from knightcore.clues import Reasoner
from knightcore.model import Problem
from knightcore.proofs import check_quickly, plainest_proof
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Impossible, Proof
from knighttour._api.explain import why
from knighttour._board import Board
from knighttour._clues import Pin
from knighttour._hinting.sheet import Sheet

_BY_SEARCH = "it breaks no rule yet, but a complete search shows that every way on from there fails"


def why_wrong(entry: Pin, sound: Problem, board: Board, budget: Budget) -> str:
    """The problem `sound` has a tour, but none with the entry."""
    step, square = entry
    sheet = Sheet(board, sound.pins)
    reason = _broken_rule(entry, sheet) or _consequence(sound.repinned([*sound.pins, entry]), board, budget)
    return f"{step + 1} on {sheet.square(square)} is a mistake: {reason}."


def _broken_rule(entry: Pin, sheet: Sheet) -> str | None:
    step, square = entry
    for other, taken in sheet.square_at.items():
        if taken == square:
            return f"that square already has {other + 1}"
    if step in sheet.square_at:
        return f"{step + 1} is already on {sheet.square(sheet.square_at[step])}"
    for beside in (step - 1, step + 1):
        if beside in sheet.square_at and not sheet.board._core.is_move(square, sheet.square_at[beside]):
            return f"it is not {sheet.a_move} from {sheet.number(beside)}"
    return None


def _consequence(problem: Problem, board: Board, budget: Budget) -> str:
    sheet = Sheet(board, problem.pins)
    try:
        check_quickly(problem)
    except Impossible as proof:
        if proof.proof is not Proof.OUT_OF_REACH:
            return why(proof, problem)
        before, after = proof.numbers  # These count from 1, so `before` is also a step of the gap.
        return f"it is too far {sheet.gap(before)} for {after - before} moves"
    reasoner = Reasoner(problem, budget)
    if (step := reasoner.stranded_step()) is not None:
        return f"it leaves no way to fill in the numbers {sheet.gap(step)}"
    if (square := reasoner.stranded_square()) is not None:
        return f"with it, no missing number can reach {sheet.square(square)}"
    is_walk = problem.pins[-1][0] == len(problem.pins) - 1
    if is_walk and (squares := cut_off_squares(problem)):
        return f"it cuts the empty squares in two, with {sheet.square(squares[0])} in the smaller part"
    plainest = plainest_proof(problem, budget)
    return _BY_SEARCH if plainest.proof is Proof.EXHAUSTED else f"with it, {why(plainest, problem)}"
