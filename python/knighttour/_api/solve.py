"""One tour by the best method, or a proof that there is none."""

from __future__ import annotations

from knightcore import dispatch
from knightcore.runtime.outcomes import Unsolved
from knighttour._api.explain import START_WORKS, public_error
from knighttour._api.moves import Moves, SymmetryName
from knighttour._api.problem import BoardOrPuzzle, Clues, Prefix, as_problem, with_start
from knighttour._tour import Tour, new_tour
from knighttour._validate.arguments import as_budget, as_seed
from knighttour._validate.squares import SquareLike


def solve(
    board: BoardOrPuzzle = 8,
    start: SquareLike | None = None,
    *,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    symmetry: SymmetryName | None = None,
    using: Moves | None = None,
    avoiding: Moves | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Tour:
    """Return a tour that meets the constraints, or raise NoTourError with a proof that there is none.

    `board` is a side, (rows, cols), a Board, or a Puzzle, which brings its clues. It may also be text with
    the rows first: "3x4", "3*4", "3-by-4", or the same with a multiplication sign. A square is (row, col)
    from 0 at the top left, or a name, with "a1" at the bottom left. NumPy integers are accepted. Bools,
    floats, negative indices and holes are errors.

    These constraints combine freely. If they contradict each other, there is no tour.

    - `start` and `end` are the first and the last square.
    - `closed=True` needs the last square to be a move from the first, and False needs it not to be. A tour of
      fewer than 3 squares is open.
    - `prefix` is the first squares, in order. One that is not a legal walk is a ValueError.
    - `clues` is {square: step}, or a grid with 0 or None where the step is unknown.
    - `symmetry` must map the tour's moves onto themselves. It is "half-turn", "quarter-turn",
      "mirror-top-bottom" (which swaps the top and bottom rows) or "mirror-left-right".
    - `using` and `avoiding` are moves, as pairs of squares, that the tour must have and must not have. The
      move from the last square to the first counts only with `closed=True`.

    A whole rectangle takes linear time. Holes and clues make the problem hard in general. After `timeout`
    seconds of wall time, the search raises GaveUpError.

    `seed`, any integer, varies the tour, and the start where none is given. It is not a uniform draw. Equal
    arguments give an equal tour on every platform. Which tour that is may change between releases, so save
    one that must last.

    >>> tour = solve(8, "g3", end="b1")
    >>> tour.grid[5][6], tour.squares[-1]
    (1, 'b1')
    >>> sorted(solve(10, closed=True, symmetry="quarter-turn").symmetries)
    ['half-turn', 'quarter-turn']
    >>> solve(8, "a1", avoiding=[("a1", "b3")]).squares[1]
    'c2'
    """
    budget = as_budget(timeout)
    checked, rest = as_problem(
        board, None, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    problem = with_start(rest, start, checked)
    try:
        return new_tour(checked, dispatch.solve(problem, budget, as_seed(seed)))
    except Unsolved as outcome:
        raise public_error(outcome, problem, budget, START_WORKS if rest.start < 0 else "") from None


def exists(
    board: BoardOrPuzzle = 8,
    start: SquareLike | None = None,
    *,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    symmetry: SymmetryName | None = None,
    using: Moves | None = None,
    avoiding: Moves | None = None,
    timeout: float | None = None,
) -> bool:
    """Return whether `solve` would find a tour. For a large rectangle it builds none.

    >>> exists(40_000, closed=True), exists((4, 1000), closed=True)
    (True, False)
    """
    budget = as_budget(timeout)
    _, problem = as_problem(
        board, start, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    try:
        return dispatch.exists(problem, budget)
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None
