"""Keeps the solutions of the last few puzzles, so that a hard one is not solved again for every hint.

Only a solution that is proved to be the only one is used, so what is kept changes the time and nothing else.
"""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from knightcore.dispatch import only_tour
from knightcore.dispatch.mistakes import Entries, first_lacking, tour_or_mistake
from knightcore.model import Problem
from knightcore.runtime import Budget, Turn
from knighttour._board import Board
from knighttour._clues import Pin, clue_pins
from knighttour._puzzle import Puzzle
from knighttour._tour import Tour

_WORK_FOR_ONE_HINT = 1 << 22  # If a hint takes more, it pays to solve the puzzle once and for all.
_WORK_FOR_THE_PUZZLE = 1 << 30


class _Solved(NamedTuple):
    board: Board
    pins: list[Pin]
    tour: bytes | None  # None if no tour was shown to be the only one.


_KEPT: deque[_Solved] = deque(maxlen=32)


def keep_solution(puzzle: Puzzle, solution: Tour) -> None:
    """The caller has proved that there is no other."""
    _KEPT.append(_Solved(puzzle.board, sorted(clue_pins(puzzle.clues, puzzle.board)), solution._data))


def solution_or_mistake(board: Board, puzzle: Problem, entries: Entries, budget: Budget) -> bytes | int:
    """As `tour_or_mistake`."""
    tour = None
    for solved in _KEPT.copy():  # Another thread may add to it.
        if solved.pins == puzzle.pins and solved.board == board:
            tour = solved.tour
            break
    else:
        if puzzle.pins:
            with Turn(budget, _WORK_FOR_ONE_HINT):
                return tour_or_mistake(puzzle, entries, budget)
            with Turn(budget, _WORK_FOR_THE_PUZZLE):
                tour = only_tour(puzzle, budget)
            _KEPT.append(_Solved(board, puzzle.pins, tour))
    if tour is None:
        return tour_or_mistake(puzzle, entries, budget)
    mistake = first_lacking(tour, entries)
    return tour if mistake is None else mistake
