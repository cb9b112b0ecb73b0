"""Turns clues, as a mapping or a grid, into pins."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, SupportsIndex

from knighttour._board import Board, as_free_square
from knighttour._validate.arguments import integer_or_none, is_ordered, shown, wrong

Clues = Mapping[Any, SupportsIndex] | Iterable[Iterable[SupportsIndex | None]]
Pin = tuple[int, int]  # A step counted from 0, and the core's number for its square.
Counter = Callable[[Iterable[Any]], Iterable[tuple[int, Any]]]


def clue_pins(clues: Any, board: Board, counted: Counter = enumerate, name: str = "clues") -> list[Pin]:
    """`counted` stands in for `enumerate`, and may keep a timeout. `name` is the argument's."""
    if isinstance(clues, Mapping):
        return [as_pin(square, value, board, name) for _, (square, value) in counted(clues.items())]
    pins = []
    last, cols, holes = len(board), board.cols, board.holes
    for index, value in counted(_cells(clues, board, name)):
        if type(value) is int and 1 <= value <= last and not holes:  # The usual clue, without the calls.
            pins.append((value - 1, index))
        elif value is not None and integer_or_none(value) != 0:
            pins.append(as_pin(divmod(index, cols), value, board, name))
    return pins


def as_pin(square: object, value: object, board: Board, name: str) -> Pin:
    index = as_free_square(square, board, f"each square of {name}")
    step = integer_or_none(value)
    if step is None or not 1 <= step <= len(board):
        kind = TypeError if step is None else ValueError
        raise wrong(
            kind, f"the step of {shown(square)} in {name}", f"an integer from 1 to {len(board)}", value
        )
    return step - 1, index


def _cells(grid: Any, board: Board, name: str) -> Iterator[object]:
    """The cells of a grid of clues, row by row. An empty grid has none."""
    accepted = (
        f"a {{square: step}} mapping, or a grid of {board.rows} rows of {board.cols} with 0 for unknown"
    )
    if isinstance(grid, memoryview):
        grid = grid.tolist()
    lines: list[Any] = list(islice(grid, board.rows + 1)) if is_ordered(grid) else [None]
    if not all(map(is_ordered, lines)):
        raise wrong(TypeError, name, accepted, grid)
    for line in lines:
        row = list(islice(line, board.cols + 1))
        if len(lines) != board.rows or len(row) != board.cols:
            raise wrong(ValueError, name, accepted, grid)
        yield from row
