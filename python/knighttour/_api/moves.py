"""Checks the constraints on a tour's moves: `symmetry`, `using` and `avoiding`."""

from __future__ import annotations

from collections.abc import Iterable, Set
from itertools import islice
from typing import Any, Literal

from knightcore.model import NAMED_SYMMETRIES
from knightcore.runtime import Budget
from knighttour._api.pins import counted
from knighttour._board import Board, as_free_square, is_move
from knighttour._validate.arguments import integer_or_none, is_ordered, wrong
from knighttour._validate.naming import option
from knighttour._validate.pieces import piece_name
from knighttour._validate.squares import SquareLike, describe_square

SymmetryName = Literal["half-turn", "quarter-turn", "mirror-top-bottom", "mirror-left-right"]
Moves = Iterable[Iterable[SquareLike]]

_NO_SYMMETRY = 0


def as_symmetry(value: object) -> int:
    if value is None:
        return _NO_SYMMETRY
    if isinstance(value, str) and value in NAMED_SYMMETRIES:
        return NAMED_SYMMETRIES[value]
    kind = ValueError if isinstance(value, str) else TypeError
    raise wrong(kind, "symmetry", ", ".join(map(repr, NAMED_SYMMETRIES)) + " or None", value)


def as_moves(value: Any, board: Board, name: str, budget: Budget) -> list[tuple[int, int]]:
    """The core's numbers for the two squares of each move, the lower one first."""
    if not _is_collection(value):
        raise wrong(TypeError, name, "pairs of squares, such as [('a1', 'b3')]", value)
    return [_as_move(pair, board, option(name)) for _, pair in counted(value, budget)]


def _is_collection(value: object) -> bool:
    return is_ordered(value) or isinstance(value, Set)


def _as_move(pair: Any, board: Board, name: str) -> tuple[int, int]:
    ends = list(islice(pair, 3)) if _is_collection(pair) else []
    if len(ends) != 2 or integer_or_none(ends[0]) is not None:
        raise wrong(TypeError, f"each item of {name}", "a pair of squares, as in [('a1', 'b3')]", pair)
    first, second = (as_free_square(end, board, f"each square of {name}") for end in ends)
    one, other = divmod(first, board.cols), divmod(second, board.cols)
    if not is_move(board, one, other):
        raise ValueError(
            f"{name} must hold {piece_name(board.leaps)}'s moves, "
            f"but {describe_square(one, board.rows)} to {describe_square(other, board.rows)} is not one"
        )
    return min(first, second), max(first, second)
