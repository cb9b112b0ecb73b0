"""All tours of a problem: one after another, or in arrays."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from knightcore.dispatch import ArrayStream, Listing, TourStream
from knighttour._api.explain import public_error
from knighttour._api.moves import Moves, SymmetryName
from knighttour._api.problem import BoardOrPuzzle, Clues, Prefix, as_directed, as_distinct, as_problem
from knighttour._tour import Tour
from knighttour._validate.arguments import as_budget, as_integer, as_limit
from knighttour._validate.squares import SquareLike


def tours(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    symmetry: SymmetryName | None = None,
    using: Moves | None = None,
    avoiding: Moves | None = None,
    directed: bool = True,
    distinct: bool = False,
    timeout: float | None = None,
) -> Iterator[Tour]:
    """Yield each tour that `count` counts, once, lazily and in no promised order.

    The constraints are those of `solve`, and `directed` is as for `count`. `distinct=True` yields one of each
    set of tours that differ only by reversal or by a symmetry of the board. Where `closed=True` makes a cycle
    count once in each direction, it begins on the first free square.

    The first tour comes about as quickly as from `solve`, and memory does not keep growing with the number of
    tours. `timeout` limits the wait for each tour. After a GaveUpError or Ctrl-C, `next` carries on. Threads
    may share the iterator, and a thread's `timeout` includes its wait for the others.

    >>> [tour.squares[-1] for tour in tours((3, 4), "a3", end="a2")]
    ['a2']
    >>> len(list(tours(5, distinct=True)))
    112
    """
    budget = as_budget(timeout)
    checked, problem = as_problem(
        board, start, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    listing = Listing(problem, as_directed(directed, problem), budget, as_distinct(distinct, problem))
    return TourStream(listing, partial(public_error, problem=problem), Tour, checked)


def tour_batches(
    board: BoardOrPuzzle,
    start: SquareLike | None = None,
    *,
    end: SquareLike | None = None,
    closed: bool | None = None,
    prefix: Prefix | None = None,
    clues: Clues | None = None,
    symmetry: SymmetryName | None = None,
    using: Moves | None = None,
    avoiding: Moves | None = None,
    directed: bool = True,
    size: int = 65_536,
    timeout: float | None = None,
) -> Iterator[memoryview]:
    """Yield the tours of `tours` as read-only int32 arrays, with one `Tour.indices` to a row.

    A batch is a memoryview. `numpy.asarray` takes it without copying, and it stays valid after the next one
    is made. It has up to `size` rows. It has fewer where it would pass 32 MiB, and where tours come slowly.

    `timeout` limits the wait for each batch. After a GaveUpError or Ctrl-C, `next` carries on. Threads may
    share the iterator.

    >>> [batch.shape for batch in tour_batches(5, size=1000)]
    [(1000, 25), (728, 25)]
    """
    budget = as_budget(timeout)
    _, problem = as_problem(
        board, start, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    rows = as_limit(as_integer(size, "size", 1), "size", 1)
    listing = Listing(problem, as_directed(directed, problem), budget)
    return ArrayStream(listing, partial(public_error, problem=problem), rows)
