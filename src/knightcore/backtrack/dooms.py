"""Finds the moves that doomed a search: each turned a walk that could be completed into one that cannot.

Backtracking takes a move back only when no tour goes on with it. So every walk of a trace is doomed, except
for some beginnings of its last one. Bisection finds the longest of those with a few exact searches. The
dooming moves are those that branch off that beginning.

           a---.          o  can be completed
          /               a, b  were taken back, or skipped
    o---o---o---c---.     c  is still on the board where the trace was cut off
             \\
              b---.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from knightcore.backtrack import can_be_completed, cut_off_squares
from knightcore.model import Problem
from knightcore.proofs import check_quickly, plainest_proof
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Impossible, Proof

_WORK_FOR_A_QUESTION = 1 << 25
_SQUARES_FOR_ALL_REASONS = 6_000_000  # Finding a reason looks at the whole board.


class Prospects(NamedTuple):
    """What is known of the beginnings of a walk. Between these two, the exact search gave up."""

    sound: int  # So many squares can be completed to a tour,
    doomed: int  # and so many cannot. It is one more than the walk has, if all may be well.


def prospects_of(problem: Problem, walk: Sequence[int], budget: Budget) -> Prospects:
    """The walk is no tour."""

    @cache
    def answer(length: int) -> bool | None:
        if length == problem.board.length:
            return False
        return can_be_completed(_beginning_with(problem, walk[:length]), budget, _WORK_FOR_A_QUESTION)

    lengths = range(1, len(walk) + 1)
    sound = bisect_left(lengths, True, key=lambda length: not answer(length))
    not_doomed = bisect_left(lengths, True, sound, key=lambda length: answer(length) is False)
    return Prospects(sound, not_doomed + 1)


def dooming_moves(
    problem: Problem, walk: Sequence[int], failed: Sequence[Sequence[int]], doomed: int, budget: Budget
) -> dict[tuple[int, int], Impossible]:
    """The plainest proof for each, by its step from 1 and its square. PIECES has the squares cut off.

    `failed[n]` has the squares that were taken back or skipped after the first n of the last walk.
    """
    moves = [(doomed, walk[doomed - 1])] if doomed <= len(walk) else []
    moves += [(length + 1, square) for length, squares in enumerate(failed[:doomed]) for square in squares]
    affordable = _SQUARES_FOR_ALL_REASONS // problem.board.area
    proofs = dict.fromkeys(moves, Impossible(Proof.EXHAUSTED))
    for step, square in moves[:affordable]:
        proofs[step, square] = _why_doomed(_beginning_with(problem, [*walk[: step - 1], square]), budget)
    return proofs


def _beginning_with(problem: Problem, walk: Sequence[int]) -> Problem:
    return problem.repinned(list(enumerate(walk)))


def _why_doomed(problem: Problem, budget: Budget) -> Impossible:
    plainest = _plainest(problem, budget)
    if plainest.proof not in (Proof.PIECES, Proof.NO_COVER, Proof.EXHAUSTED):
        return plainest
    # That proof lets the knight's square join two pieces, though the knight can leave it only once.
    if squares := cut_off_squares(problem):
        return Impossible(Proof.PIECES, tuple(squares))
    return Impossible(Proof.NO_WAY_ON, (problem.pins[-1][1],)) if plainest.proof is Proof.PIECES else plainest


def _plainest(problem: Problem, budget: Budget) -> Impossible:
    try:
        check_quickly(problem)
    except Impossible as proof:
        return proof.with_traceback(None)
    return plainest_proof(problem, budget)
