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

    A whole rectangle takes linear time. Holes and clues make the problem hard in general, and there
    `timeout` raises GaveUpError. `seed` varies the tour, and the start where none is given; it is not
    a uniform draw. Which tour comes back may change between releases, so save one that must last.

    `symmetry` must map the tour's moves onto themselves. `using` and `avoiding` are moves, as pairs of
    squares, that it must have and must not have. The closing move is one of them only with `closed=True`.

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
