"""A tour as it was written down, read but not yet judged."""

from typing import NamedTuple

from knighttour._validate.pieces import Leaps

HUGE = 2**31 - 1  # Stands for every number from here up,
LOWEST = -(10**9)  # and this for every one from here down, as in the core's scanner.
HOLE = LOWEST - 1
BLANK = LOWEST - 2  # A square that was not visited, unless the board has a hole there.


class Grid(NamedTuple):
    numbers: bytes  # int32, row by row.
    rows: int
    cols: int
    first: int | None = None  # The numbering, where the input states it.
    leaps: Leaps | None = None  # And the piece.
    needs_board: bool = False  # Whether its holes may as well be squares that a walk did not reach.


class Walk(NamedTuple):
    pairs: bytes  # int32: a row and a column for each step, or a rank and a column if `named`.
    named: bool = False
    origin: int | None = None  # Whether rows and columns count from 0 or from 1, where that is known.
    first: int | None = None
    may_return: bool = False  # Whether it is a list of moves, whose last may close the tour.
    flaws: tuple[tuple[int, str], ...] = ()  # A step from 0, and a message with {0} and {1} for steps.
