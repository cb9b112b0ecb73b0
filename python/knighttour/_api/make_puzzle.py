"""A new puzzle with exactly one solution."""

from __future__ import annotations

import os
from typing import Literal

from knightcore import dispatch
from knightcore.clues.setting import Difficulty, Progress, set_clues
from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import public_error
from knighttour._api.problem import BoardOrPuzzle, as_problem
from knighttour._puzzle import Puzzle
from knighttour._tour import Tour, new_tour
from knighttour._validate.arguments import as_budget, as_seed, wrong
from knighttour._validate.naming import spelled

DIFFICULTIES = {"easy": Difficulty.EASY, "medium": Difficulty.MEDIUM, "hard": Difficulty.HARD}


def make_puzzle(
    board: BoardOrPuzzle = 8,
    *,
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    closed: bool | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """Return a puzzle whose board and clues allow exactly one tour, or raise NoTourError.

    In an "easy" one the gaps are short, and there is always a number with only one possible square.
    A "medium" one also needs the squares with only one possible number. A "hard" one needs trial and error,
    where the board allows such a puzzle. `closed` says what kind of tour the solution is.
    Equal seeds give equal puzzles, and None draws a fresh one.

    >>> import knighttour as kt
    >>> puzzle = make_puzzle(6, difficulty="hard", closed=True, seed=1)
    >>> kt.count(puzzle), kt.solve(puzzle).is_closed
    (1, True)
    """
    return make_with_progress(board, difficulty, closed, seed, timeout, lambda done, total: None)[0]


def make_with_progress(
    board: object, difficulty: object, closed: object, seed: object, timeout: object, progress: Progress
) -> tuple[Puzzle, Tour]:
    """The puzzle and its solution."""
    budget = as_budget(timeout)
    if not isinstance(difficulty, str) or difficulty not in DIFFICULTIES:
        kind = ValueError if isinstance(difficulty, str) else TypeError
        raise wrong(kind, "difficulty", "'easy', 'medium' or 'hard'", difficulty)
    bits = as_seed(seed)
    if bits is None:
        bits = int.from_bytes(os.urandom(8), "little")
    checked, problem = as_problem(board, closed=closed, budget=budget)
    if problem.pins:
        remedy = spelled("pass its board, as in puzzle.board", "draw only its free squares and holes")
        raise ValueError(f"a new puzzle gets clues of its own, but this one has some already: {remedy}")
    try:
        tour = dispatch.solve(problem, budget, bits)
        solution, steps = set_clues(problem, tour, DIFFICULTIES[difficulty], bits, budget, progress)
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None
    answer = new_tour(checked, solution)
    return Puzzle(checked, {answer[step]: step + 1 for step in sorted(steps)}), answer
