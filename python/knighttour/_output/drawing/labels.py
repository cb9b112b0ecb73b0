"""The `labels` of a picture, however spelled, as text by square."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from numbers import Number
from typing import Any

from knighttour._board import Board, as_free_square
from knighttour._output.drawing.lettering import as_text
from knighttour._output.drawing.subject import Subject
from knighttour._validate.arguments import is_ordered, wrong
from knighttour._validate.squares import Square

Labels = Mapping[Any, object] | Iterable[Iterable[object]]

_LONGEST_LABEL = 100


def labelled(subject: Subject, labels: object) -> Subject:
    """A label takes the place of the text that the subject had on that square."""
    if labels is None:
        return subject
    board = subject.board
    given = _in_mapping(labels, board) if isinstance(labels, Mapping) else _in_grid(labels, board)
    texts = {square: _as_label(value) for square, value in given if value is not None}
    merged = {**subject.labels, **texts}
    return subject._replace(labels={square: text for square, text in merged.items() if text.strip()})


def _as_label(value: object) -> str:
    return as_text(str(value) if isinstance(value, Number) else value, "each of labels", _LONGEST_LABEL)


def _in_mapping(labels: Mapping[object, object], board: Board) -> Iterator[tuple[Square, object]]:
    for square, value in labels.items():
        yield divmod(as_free_square(square, board, "each square of labels"), board.cols), value


def _in_grid(grid: Any, board: Board) -> Iterator[tuple[Square, object]]:
    """A row may be a string, with a character for each square. What stands on holes is left out."""
    accepted = f"a {{square: text}} mapping, or a grid of {board.rows} rows of {board.cols}"
    if hasattr(grid, "__array__"):
        grid = grid.__array__()
    if hasattr(grid, "tolist"):
        grid = grid.tolist()
    lines: list[Any] = list(islice(grid, board.rows + 1)) if is_ordered(grid) else [None]
    if not all(isinstance(line, str) or is_ordered(line) for line in lines):
        raise wrong(TypeError, "labels", accepted, grid)
    rows = [list(islice(line, board.cols + 1)) for line in lines]
    if len(rows) != board.rows or any(len(row) != board.cols for row in rows):
        raise wrong(ValueError, "labels", accepted, grid)
    for row, values in enumerate(rows):
        yield from (((row, col), value) for col, value in enumerate(values) if (row, col) not in board.holes)
