"""Tours drawn at random, each with exactly the same chance."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial

from knightcore.dispatch import Sampling, TourStream
from knighttour._api.count import as_max_memory
from knighttour._api.explain import public_error
from knighttour._api.moves import Moves, SymmetryName
from knighttour._api.problem import BoardOrPuzzle, Clues, Prefix, as_problem
from knighttour._tour import Tour
from knighttour._validate.arguments import as_budget, as_seed
from knighttour._validate.squares import SquareLike


def sample(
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
    seed: int | None = None,
    max_memory: int | None = None,
    timeout: float | None = None,
) -> Iterator[Tour]:
    """Yield, without end, independent draws in which each tour of `tours` has exactly the same chance.

    Equal seeds give equal draws, unless memory runs short or a timeout interrupts one of the runs. None takes
    a fresh seed. `max_memory`, in bytes, defaults to three quarters of what is free. `timeout` limits the
    wait for each tour, and the first takes the longest. After a timeout or Ctrl-C, `next` carries on. Threads
    may share the iterator.

    `next` raises NoTourError if there is no tour. Where exact draws are out of reach, it raises GaveUpError,
    which says whether more memory could help. It never falls back on a biased draw. The reach is:

    - For the knight, boards up to 8x8, long strips up to 5 wide, and strips 6 or 7 wide of a few dozen lines.
      Open tours of 8x8 need about 2 GB from a given start, and over 4 GB with both ends free.
    - With a few clues, strips 3 or 4 wide, and boards on which enough draws meet the clues by chance.
    - Closed tours of a king on 10x10, or of a wazir on 14x14, take seconds. A little beyond that they take
      gigabytes, and from 18 wide both are refused at once.
    - Any board whose constraints leave few enough tours to fit in memory, at a byte for each square of each.

    >>> from itertools import islice
    >>> len(set(islice(sample(5, "a1", seed=1), 10_000)))
    304
    """
    budget = as_budget(timeout)
    checked, problem = as_problem(
        board, start, end, closed, prefix, clues, budget, symmetry=symmetry, using=using, avoiding=avoiding
    )
    number = as_seed(seed)
    if number is None:
        number = int.from_bytes(os.urandom(8), "little")
    sampling = Sampling(problem, number, as_max_memory(max_memory), budget)
    return TourStream(sampling, partial(public_error, problem=problem), Tour, checked)
