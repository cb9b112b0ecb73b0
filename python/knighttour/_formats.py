"""A tour as text, in pieces of bounded size, so that a huge one streams out."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from knighttour._squares import file_name
from knighttour._tour import Tour

JSON_FORMAT = "knighttour"
JSON_VERSION = 1

_CELLS_AT_ONCE = 1 << 14


def _rows(tour: Tour, first: int, width: int, comma: str, hole: str, newline: str) -> Iterator[str]:
    """The grid's cells, with `comma` between those of a row and `newline` between rows."""
    numbers, cols = memoryview(tour._numbered()).cast("i"), tour.board.cols
    cell, has_holes = f"%{width or ''}s", bool(tour.board.holes)
    rows_at_once = max(1, _CELLS_AT_ONCE // cols)

    @lru_cache
    def template(rows: int, cells: int) -> str:
        return newline.join([comma.join([cell] * cells)] * rows)

    for top in range(0, tour.board.rows, rows_at_once):
        rows = min(rows_at_once, tour.board.rows - top)
        for left in range(0, cols, _CELLS_AT_ONCE):
            cells = min(_CELLS_AT_ONCE, cols - left)
            start = top * cols + left
            piece = numbers[start : start + rows * cells]
            if has_holes or first == 0:
                values = tuple([number + first - 1 if number else hole for number in piece])
            else:
                values = tuple(piece)
            yield (comma if left else newline if top else "") + template(rows, cells) % values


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
    rows, cols, indices = tour.board.rows, tour.board.cols, tour.indices
    file = [file_name(col) for col in range(cols)].__getitem__ if cols <= 1 << 16 else file_name
    for start in range(0, len(indices), _CELLS_AT_ONCE):
        names = [
            f"{file(index % cols)}{rows - index // cols}" for index in indices[start : start + _CELLS_AT_ONCE]
        ]
        yield " " * (start > 0) + " ".join(names)
    yield "\n"


TEXT_FORMATS: dict[str, Callable[[Tour, int], Iterator[str]]] = {
    "grid": grid,
    "squares": squares,
    "csv": csv,
    "json": json,
}
