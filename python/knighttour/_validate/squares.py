"""Squares as users write them: (row, col) from the top left, or a name with a1 at the bottom left."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import SupportsIndex

from knighttour._validate.arguments import pair_or_none, shown, wrong

Square = tuple[int, int]
SquareLike = str | tuple[SupportsIndex, SupportsIndex] | Iterable[SupportsIndex]

_NAME = re.compile(r"\s*([A-Za-z]{1,8})([0-9]{1,12})\s*")
ACCEPTED_SQUARES = "a (row, col) pair of integers or a name such as 'a1'"


def file_name(col: int) -> str:
    """The letters of a column: a to z, then aa, ab."""
    letters = ""
    while col >= 0:
        col, letter = divmod(col, 26)
        letters = chr(ord("a") + letter) + letters
        col -= 1
    return letters


def file_number(letters: str) -> int:
    number = 0
    for letter in letters.lower():
        number = 26 * number + ord(letter) - ord("a") + 1
    return number - 1


def square_name(square: Square, rows: int) -> str:
    return f"{file_name(square[1])}{rows - square[0]}"


def describe_square(square: Square, rows: int) -> str:
    """Both spellings, for a message."""
    return f"{square_name(square, rows)} {square}"


def square_or_none(value: object, rows: int) -> Square | None:
    """The square that the value spells, even where that is off the board."""
    if not isinstance(value, str):
        return pair_or_none(value)
    match = _NAME.fullmatch(value)
    return None if match is None else (rows - int(match[2]), file_number(match[1]))


def as_square(value: object, rows: int, cols: int, name: str) -> Square:
    square = square_or_none(value, rows)
    if square is None:
        raise wrong(ValueError if isinstance(value, str) else TypeError, name, ACCEPTED_SQUARES, value)
    if not (0 <= square[0] < rows and 0 <= square[1] < cols):
        raise ValueError(
            f"{name} must be on the {rows}x{cols} board, from (0, 0) to {(rows - 1, cols - 1)} "
            f"or from a1 to {square_name((0, cols - 1), rows)}, not {shown(value)}"
        )
    return square
