"""What a cell of a grid may hold."""

import re
from array import array
from typing import TypeAlias

from knightcore.convert import places_of, scan_text
from knighttour._reading.written import BLANK, HOLE, Grid

Ints: TypeAlias = "array[int]"

DOT = BLANK - 1  # A hole, or a square that was not visited. Only a board can tell.
END = BLANK - 2  # The piece itself, on the first or the last square.
SLIP = BLANK - 3  # Something else where a cell should be.

_MARKS = {
    **dict.fromkeys(["#", "##", "###"], HOLE),
    **dict.fromkeys([".", "..", "...", "none", "null"], DOT),
    **dict.fromkeys(["", "-", "--", "_", "__", "*", "**", "x", "xx", "?", "·", "nan"], BLANK),
}
_NUMBER = re.compile(rb"\+?0")


def mark_value(word: str) -> int | None:
    return _MARKS.get(word.lower())


def cell_value(word: str) -> int | None:
    """A whole number or a mark. None if the word is neither."""
    sketch, numbers = scan_text(word.encode(errors="replace"), 0)
    return memoryview(numbers).cast("i")[0] if _NUMBER.fullmatch(sketch) else mark_value(word)


def as_grid(cells: Ints, cols: int) -> Grid:
    dots = places_of(cells.tobytes(), DOT)
    if dots:
        cells = array("i", (HOLE if cell == DOT else cell for cell in cells))
    return Grid(cells.tobytes(), len(cells) // cols, cols, needs_board=bool(dots))
