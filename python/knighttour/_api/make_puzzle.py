"""A new puzzle with exactly one solution."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, SupportsIndex

from knightcore import dispatch
from knightcore.clues.setting import Difficulty, Progress, Wishes, set_clues
from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import public_error
from knighttour._api.problem import BoardOrPuzzle, as_problem
from knighttour._api.solutions import keep_solution
from knighttour._puzzle import Puzzle
from knighttour._tour import Tour, new_tour
from knighttour._validate.arguments import as_budget, as_seed, integer_or_none, wrong
from knighttour._validate.naming import option, spelled

DIFFICULTIES = {"easy": Difficulty.EASY, "medium": Difficulty.MEDIUM, "hard": Difficulty.HARD}


class Made(NamedTuple):
    puzzle: Puzzle
    solution: Tour
    warning: str  # Why it is easier than was asked, where the caller's own choices may be the cause.


def make_puzzle(
    board: BoardOrPuzzle | Tour = 8,
    *,
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    closed: bool | None = None,
    keep: Iterable[SupportsIndex] = (),
    seed: int | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """Return a puzzle whose board and clues allow exactly one tour, or raise NoTourError.

    `board` may have holes and any piece, but no clues. If it is a Tour, that tour is the solution.

    An "easy" puzzle never lacks more than three numbers in a row, and there is always a number with only one
    possible square. In a "medium" one, the player must also find the squares with only one possible number.
    A "hard" one needs trial and error. If none of the wanted difficulty turns up in 200 drafts, or within a
    fixed amount of work, the result is the hardest draft. With `keep` or a Tour, it then gives a warning.

    `closed` says whether the solution is a closed tour, and must agree with a Tour that is given. The player
    need not be told, since the clues allow no other tour. `keep` lists steps that stay clues, needed or not.
    Equal seeds give equal puzzles within a release, on every computer, and None draws a fresh one.
    The time grows with the square of the number of squares. After `timeout` seconds it raises GaveUpError.

    >>> import knighttour as kt
    >>> puzzle = make_puzzle(6, difficulty="hard", closed=True, seed=1)
    >>> kt.count(puzzle), kt.solve(puzzle).is_closed
    (1, True)
    >>> tour = kt.backtrack(5)
    >>> puzzle = make_puzzle(tour, keep=[1, 25], seed=1)
    >>> puzzle.clues[tour[-1]], kt.solve(puzzle) == tour
    (25, True)
    """
    made = make_with_progress(board, difficulty, closed, keep, seed, timeout, lambda done, total: None)
    if made.warning:
        warnings.warn(made.warning, stacklevel=2)
    return made.puzzle


def make_with_progress(
    board: object,
    difficulty: object,
    closed: object,
    keep: object,
    seed: object,
    timeout: object,
    progress: Progress,
) -> Made:
    budget = as_budget(timeout)
    if not isinstance(difficulty, str) or difficulty not in DIFFICULTIES:
        kind = ValueError if isinstance(difficulty, str) else TypeError
        raise wrong(kind, "difficulty", "'easy', 'medium' or 'hard'", difficulty)
    bits = as_seed(seed)
    if bits is None:
        bits = int.from_bytes(os.urandom(8), "little")
    chosen = board if isinstance(board, Tour) else None
    checked, problem = as_problem(board if chosen is None else chosen.board, closed=closed, budget=budget)
    if chosen is not None and closed not in (None, chosen.is_closed):
        kind_of_tour = "closed" if chosen.is_closed else "open"
        raise ValueError(f"the tour is the solution, and it is {kind_of_tour}: leave out closed={closed}")
    if problem.pins:
        remedy = spelled(
            "pass its board, as in puzzle.board",
            "draw only its free squares and holes, or give a solution as --tour",
        )
        raise ValueError(f"a new puzzle gets clues of its own, but this one has some already: {remedy}")
    wishes = Wishes(DIFFICULTIES[difficulty], _as_kept_steps(keep, len(checked)), chosen is not None)
    try:
        tour = dispatch.solve(problem, budget, bits) if chosen is None else chosen._data
        setting = set_clues(problem, tour, wishes, bits, budget, progress)
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None
    solution = new_tour(checked, setting.solution)
    puzzle = Puzzle(checked, {solution[step]: step + 1 for step in sorted(setting.steps)})
    keep_solution(puzzle, solution)
    return Made(puzzle, solution, _warning(wishes, setting.difficulty))


def _as_kept_steps(keep: Any, length: int) -> set[int]:
    """Counted from 0."""
    if isinstance(keep, (str, bytes)) or not isinstance(keep, Iterable):
        raise wrong(TypeError, "keep", f"a collection of steps, such as [1, {length}]", keep)
    steps = set()
    for value in keep:
        step = integer_or_none(value)
        if step is None or not 1 <= step <= length:
            kind = TypeError if step is None else ValueError
            raise wrong(kind, f"each of {option('keep')}", f"a step from 1 to {length}", value)
        steps.add(step - 1)
    return steps


def _warning(wishes: Wishes, reached: Difficulty) -> str:
    if reached == wishes.difficulty or not (wishes.keep or wishes.is_tour_chosen):
        return ""
    choice = "keeps these steps" if wishes.keep else "has this solution"
    level = "between medium and hard" if reached == Difficulty.TRICKY else reached.name.lower()
    advice = "keep fewer" if wishes.keep else "try another tour"
    wanted = wishes.difficulty.name.lower()
    return f"no {wanted} puzzle was found that {choice}, so this one is {level}: {advice}"
