"""Turns a board and its constraints, however spelled, into the core's one Problem value."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, SupportsIndex

from knightcore.model import Problem
from knighttour._board import Board, BoardLike, as_board, as_free_square
from knighttour._puzzle import Puzzle
from knighttour._validate.arguments import as_closed, as_flag, integer_or_none, is_ordered, shown, wrong
from knighttour._validate.naming import spelled
from knighttour._validate.squares import SquareLike, describe_square, is_move

BoardOrPuzzle = BoardLike | Puzzle
Prefix = Iterable[SquareLike]
Clues = Mapping[Any, SupportsIndex] | Iterable[Iterable[SupportsIndex | None]]
Pin = tuple[int, int]  # A step counted from 0, and the core's number for its square.


def as_problem(
    board: object,
    start: object = None,
    end: object = None,
    closed: object = None,
    prefix: object = None,
    clues: object = None,
) -> tuple[Board, Problem]:
    checked, pins = _board_and_pins(board)
    if start is not None:
        pins.append((0, as_free_square(start, checked, "start")))
    if end is not None:
        pins.append((len(checked) - 1, as_free_square(end, checked, "end")))
    if prefix is not None:
        pins += _prefix_pins(prefix, checked)
    if clues is not None:
        pins += _clue_pins(clues, checked)
    return checked, Problem(checked._core, pins, as_closed(closed))


def _board_and_pins(value: object) -> tuple[Board, list[Pin]]:
    if isinstance(value, Puzzle):
        board = as_board(value.board)
        return board, _clue_pins(value.clues, board)
    return as_board(value), []


def _prefix_pins(prefix: Any, board: Board) -> list[Pin]:
    if not is_ordered(prefix) and prefix != "":
        raise wrong(TypeError, "prefix", "a sequence of squares, such as ['a1', 'b3']", prefix)
    step_of: dict[int, int] = {}
    previous = None
    for step, value in enumerate(prefix):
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
        step_of[index] = step
        previous = square
    return [(step, index) for index, step in step_of.items()]


def _clue_pins(clues: Any, board: Board) -> list[Pin]:
    pins = []
    accepted = f"an integer from 1 to {len(board)}"
    for square, value in clues.items() if isinstance(clues, Mapping) else _clues_in_grid(clues, board):
        index = as_free_square(square, board, "each square of clues")
        step = integer_or_none(value)
        if step is None or not 1 <= step <= len(board):
            kind = TypeError if step is None else ValueError
            raise wrong(kind, f"the step of {shown(square)} in clues", accepted, value)
        pins.append((step - 1, index))
    return pins


def _clues_in_grid(grid: Any, board: Board) -> list[tuple[object, object]]:
    accepted = (
        f"a {{square: step}} mapping, or a grid of {board.rows} rows of {board.cols} with 0 for unknown"
    )
    if isinstance(grid, memoryview):
        grid = grid.tolist()
    lines: list[Any] = list(islice(grid, board.rows + 1)) if is_ordered(grid) else [None]
    if not all(map(is_ordered, lines)):
        raise wrong(TypeError, "clues", accepted, grid)
    rows = [list(islice(line, board.cols + 1)) for line in lines]
    if rows and (len(rows) != board.rows or any(len(row) != board.cols for row in rows)):
        raise wrong(ValueError, "clues", accepted, grid)
    return [
        ((row, col), value)
        for row, values in enumerate(rows)
        for col, value in enumerate(values)
        if value is not None and integer_or_none(value) != 0
    ]


def as_directed(directed: object, problem: Problem) -> bool:
    is_directed = as_flag(directed, "directed")
    if not is_directed and problem.pins:
        rule = spelled("directed must be True", "--undirected cannot go")
        raise ValueError(f"{rule} with start, end, prefix or clues, which give a tour its direction")
    return is_directed
