"""Turns a prefix or clues into pins. There may be millions, so the timeout runs here too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Stopped
from knighttour._api.explain import gave_up
from knighttour._board import Board, as_free_square
from knighttour._validate.arguments import integer_or_none, is_ordered, shown, wrong
from knighttour._validate.squares import describe_square, is_move

Pin = tuple[int, int]  # A step counted from 0, and the core's number for its square.
_Item = TypeVar("_Item")

_ITEMS_BETWEEN_CHECKS = 4096


def prefix_pins(prefix: Any, board: Board, budget: Budget) -> list[Pin]:
    if not is_ordered(prefix) and prefix != "":
        raise wrong(TypeError, "prefix", "a sequence of squares, such as ['a1', 'b3']", prefix)
    pins = []
    step_of: dict[int, int] = {}
    previous = None
    for step, value in counted(prefix, budget):
        index = as_free_square(value, board, "each square of prefix")
        square = divmod(index, board.cols)
        if index in step_of:
            raise ValueError(
                f"prefix must visit each square once, but steps {step_of[index] + 1} and {step + 1} "
                f"are both {describe_square(square, board.rows)}"
            )
        if previous is not None and not is_move(previous, square):
            raise ValueError(
                f"prefix must be a knight's walk, but step {step}, {describe_square(previous, board.rows)}, "
                f"to step {step + 1}, {describe_square(square, board.rows)}, is not a knight's move"
            )
        pins.append((step, index))
        step_of[index] = step
        previous = square
    return pins


def clue_pins(clues: Any, board: Board, budget: Budget) -> list[Pin]:
    if isinstance(clues, Mapping):
        return [_pin(square, value, board) for _, (square, value) in counted(clues.items(), budget)]
    pins = []
    last, cols, holes = len(board), board.cols, board.holes
    for index, value in counted(_cells(clues, board), budget):
        if type(value) is int and 1 <= value <= last and not holes:  # The usual clue, without the calls.
            pins.append((value - 1, index))
        elif value is not None and integer_or_none(value) != 0:
            pins.append(_pin(divmod(index, cols), value, board))
    return pins


def _pin(square: object, value: object, board: Board) -> Pin:
    index = as_free_square(square, board, "each square of clues")
    step = integer_or_none(value)
    if step is None or not 1 <= step <= len(board):
        kind = TypeError if step is None else ValueError
        raise wrong(
            kind, f"the step of {shown(square)} in clues", f"an integer from 1 to {len(board)}", value
        )
    return step - 1, index


def _cells(grid: Any, board: Board) -> Iterator[object]:
    """The cells of a grid of clues, row by row. An empty grid has none."""
    accepted = (
        f"a {{square: step}} mapping, or a grid of {board.rows} rows of {board.cols} with 0 for unknown"
    )
    if isinstance(grid, memoryview):
        grid = grid.tolist()
    lines: list[Any] = list(islice(grid, board.rows + 1)) if is_ordered(grid) else [None]
    if not all(map(is_ordered, lines)):
        raise wrong(TypeError, "clues", accepted, grid)
    for line in lines:
        row = list(islice(line, board.cols + 1))
        if len(lines) != board.rows or len(row) != board.cols:
            raise wrong(ValueError, "clues", accepted, grid)
        yield from row


def counted(items: Iterable[_Item], budget: Budget) -> Iterator[tuple[int, _Item]]:
    """`enumerate`, within the timeout."""
    numbered = enumerate(items)
    while batch := list(islice(numbered, _ITEMS_BETWEEN_CHECKS)):
        yield from batch
        if len(batch) == _ITEMS_BETWEEN_CHECKS:
            try:
                budget.check()
            except Stopped as stopped:
                raise gave_up(stopped) from None
