"""Turns a prefix or clues into pins. There may be millions, so the timeout runs here too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Stopped
from knighttour._api.explain import gave_up
from knighttour._board import Board, as_free_square, is_move
from knighttour._clues import Pin as Pin
from knighttour._clues import clue_pins
from knighttour._validate.arguments import is_ordered, wrong
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import describe_square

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
        if previous is not None and not is_move(board, previous, square):
            piece = a_piece(board.leaps)
            raise ValueError(
                f"prefix must be {piece}'s walk, but step {step}, {describe_square(previous, board.rows)}, "
                f"to step {step + 1}, {describe_square(square, board.rows)}, is not {piece}'s move"
            )
        pins.append((step, index))
        step_of[index] = step
        previous = square
    return pins


def timed_clue_pins(clues: object, board: Board, budget: Budget, name: str = "clues") -> list[Pin]:
    return clue_pins(clues, board, lambda items: counted(items, budget), name)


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
