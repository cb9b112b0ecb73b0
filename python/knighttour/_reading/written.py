"""A tour as it was written down, read but not yet checked."""

from __future__ import annotations

import re
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from knighttour._board import Board
from knighttour._validate.squares import Square

HUGE = 2**31 - 1  # Stands for every number from here up, and its negative for every one from there down.
BLANK = -(2**31)  # A cell with no number.

HOLE_MARK = re.compile(r"#{1,3}|\.{1,3}|None|null")
# These may be a hole or a square not yet visited. Only a board can tell.
BLANK_MARK = re.compile(r"[-_*xX?·■█]{0,3}|(?i:nan|n/?a)")
# Spreadsheets and NumPy write whole numbers with a fraction of zero, or with an exponent.
NUMBER = re.compile(r"[-+]?[0-9]+(?:\.0*)?|[0-9](?:\.[0-9]{1,20})?[eE]\+[0-9]{1,2}")


class Grid(NamedTuple):
    """A number for each square."""

    rows: int
    cols: int
    numbers: bytes  # int32, row by row.
    holes: Sequence[Square] = ()
    first: int | None = None  # The numbering, where the input states it.
    place: str = ""  # Where it stood in the text, for a message.
    doubt: str = ""  # Why a line that was left out would be unreadable, should it prove to be a row.


class Walk(NamedTuple):
    """Squares in visiting order."""

    pairs: bytes  # int32: a row and a column for each step, or a rank and a column if `named`.
    named: bool
    place: str = ""
    board: Board | None = None  # Where the input states it.


Written = Grid | Walk


def clamp(number: int) -> int:
    return max(-HUGE, min(number, HUGE))


def whole_number(word: str) -> int | None:
    """The clamped value of a word, or None if it is no whole number."""
    if not NUMBER.fullmatch(word):
        return None
    value = float(word)  # Exact within the clamp, and unlike int() it takes any number of digits.
    if abs(value) >= HUGE:
        return HUGE if value > 0 else -HUGE
    return int(value) if value.is_integer() else None


class GridBuilder:
    """Collects the cells of a grid, row by row."""

    def __init__(self, cols: int) -> None:
        self.cols = cols
        self.numbers = array("i")
        self.holes: list[Square] = []

    def add_hole(self) -> None:
        self.holes.append(divmod(len(self.numbers), self.cols))
        self.numbers.append(BLANK)

    def add_word(self, word: str) -> bool:
        """False if the word is no cell."""
        number = int(word) if len(word) < 10 and word.isascii() and word.isdigit() else whole_number(word)
        if number is not None:
            self.numbers.append(number)
        elif HOLE_MARK.fullmatch(word):
            self.add_hole()
        elif BLANK_MARK.fullmatch(word):
            self.numbers.append(BLANK)
        else:
            return False
        return True

    def grid(self, place: str = "", doubt: str = "") -> Grid:
        rows = len(self.numbers) // self.cols
        return Grid(rows, self.cols, self.numbers.tobytes(), self.holes, None, place, doubt)


def grid_or_pairs(grid: Grid, board: Board | None) -> Written:
    """Two columns of numbers are a path, unless they have the very shape of the board."""
    if grid.cols != 2 or grid.holes or BLANK in array("i", grid.numbers):
        return grid
    if board is not None and (board.rows, board.cols) == (grid.rows, 2) and any(grid.numbers):
        return grid
    return Walk(grid.numbers, named=False, place=grid.place)
