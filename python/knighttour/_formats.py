"""A tour as text, in pieces of bounded size, so that a huge one streams out."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from knightcore.numerals import print_cells, print_names
from knighttour._squares import file_name
from knighttour._tour import Tour

JSON_FORMAT = "knighttour"
JSON_VERSION = 1

_CELLS_AT_ONCE = 1 << 14


def _rows(tour: Tour, first: int, width: int, comma: str, hole: str, newline: str) -> Iterator[str]:
    """The grid's cells, with `comma` between those of a row and `newline` between rows."""
    numbers, board = tour._numbered(), tour.board
    marks = hole.encode(), comma.encode(), newline.encode()
    for start in range(0, board.rows * board.cols, _CELLS_AT_ONCE):
        yield print_cells(numbers, start, start + _CELLS_AT_ONCE, board.cols, first, width, *marks)


def _width(tour: Tour, first: int) -> int:
    return len(str(len(tour) - 1 + first))


def grid(tour: Tour, first: int) -> Iterator[str]:
    yield from _rows(tour, first, _width(tour, first), " ", "#", "\n")
    yield "\n"


def labelled_grid(tour: Tour, first: int) -> Iterator[str]:
    """With ranks at the left and files below, for a terminal."""
    rows, cols = tour.board.rows, tour.board.cols
    margin, width = len(str(rows)), max(_width(tour, first), len(file_name(cols - 1)))
    rank, line = rows, ""
    for piece in _rows(tour, first, width, " ", "#", "\n"):
        *whole, line = (line + piece).split("\n")
        for text in whole:
            yield f"{rank:{margin}} | {text}\n"
            rank -= 1
    yield f"{rank:{margin}} | {line}\n"
    yield f"{'':{margin}} +{'-' * (width + 1) * cols}\n"
    yield f"{'':{margin}}   {' '.join(file_name(col).rjust(width) for col in range(cols))}\n"


def csv(tour: Tour, first: int) -> Iterator[str]:
    yield from _rows(tour, first, 0, ",", "#", "\n")
    yield "\n"


def json(tour: Tour, first: int, newline: str = "\n") -> Iterator[str]:
    yield (
        f'{{"format": "{JSON_FORMAT}", "version": {JSON_VERSION}, "rows": {tour.board.rows}, '
        f'"cols": {tour.board.cols}, "first": {first}, "grid": [{newline}['
    )
    yield from _rows(tour, first, 0, ",", "null", f"],{newline}[")
    yield f"]{newline}]}}\n"


def squares(tour: Tour, first: int) -> Iterator[str]:
    """One line of names. They carry no numbers, so `first` changes nothing."""
    for start in range(0, len(tour), _CELLS_AT_ONCE):
        yield print_names(tour._data, start, start + _CELLS_AT_ONCE, tour.board.rows, tour.board.cols)
    yield "\n"


TEXT_FORMATS: dict[str, Callable[[Tour, int], Iterator[str]]] = {
    "grid": grid,
    "squares": squares,
    "csv": csv,
    "json": json,
}
