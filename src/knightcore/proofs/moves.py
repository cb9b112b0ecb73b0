"""Proofs that the moves which a tour must have do not fit together. They look at those moves only."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING

from knightcore.runtime.outcomes import Impossible, Proof

if TYPE_CHECKING:
    from knightcore.model import Problem

Move = tuple[int, int]


def check_moves(problem: Problem) -> None:
    """Raise Impossible if they clash. The pins are known to agree, and the board to have the symmetry."""
    required = _with_images(problem, problem.using + _pinned_moves(problem))
    for move in problem.avoiding:
        if move in required:
            raise Impossible(Proof.MOVE_REQUIRED_AND_AVOIDED, move)
    neighbours: dict[int, list[int]] = defaultdict(list)
    for one, other in sorted(required):
        neighbours[one].append(other)
        neighbours[other].append(one)
    ends = set() if problem.closed else {problem.start, problem.end}
    for square, others in neighbours.items():
        most = 1 if square in ends else 2
        if len(others) > most:
            raise Impossible(Proof.TOO_MANY_MOVES, (square, *others), (most,))
    _check_fragments(problem, neighbours)


def _pinned_moves(problem: Problem) -> list[Move]:
    moves = [(one, other) for (step, one), (later, other) in pairwise(problem.pins) if later == step + 1]
    if problem.closed and problem.start >= 0 and problem.end >= 0:
        moves.append((problem.start, problem.end))
    return moves


def _with_images(problem: Problem, moves: list[Move]) -> set[Move]:
    found = set()
    for one, other in moves:
        while (move := (min(one, other), max(one, other))) not in found:
            found.add(move)
            one, other = problem.image(one), problem.image(other)
    return found


def _check_fragments(problem: Problem, neighbours: dict[int, list[int]]) -> None:
    """The moves form paths and loops. Only a whole tour may be a loop, or lead from the start to the end."""
    visited: set[int] = set()
    for first in sorted(
        neighbours, key=lambda square: len(neighbours[square])
    ):  # The paths, and then the loops.
        if first in visited:
            continue
        square, length = first, 1
        visited.add(first)
        while onward := [other for other in neighbours[square] if other not in visited]:
            square, length = onward[0], length + 1
            visited.add(square)
        is_whole = length == problem.board.length
        if len(neighbours[first]) == 2 and not (is_whole and problem.closed):
            raise Impossible(
                Proof.MOVES_CLOSE_TOUR if is_whole else Proof.MOVES_CLOSE_LOOP, (first,), (length,)
            )
        if not problem.closed and not is_whole and {first, square} == {problem.start, problem.end}:
            raise Impossible(Proof.MOVES_JOIN_ENDS, (problem.start, problem.end), (length,))
