"""Move orders: the named ones, and the check of one that is spelled out."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from knightcore.model import moves_of
from knighttour._validate.arguments import Move, is_ordered, pair_or_none, shown, wrong
from knighttour._validate.pieces import Leaps, a_piece, piece_name


def _down_first(move: Move) -> tuple[float, ...]:
    down, right = move
    return down < 0, -abs(down), right


def _clockwise(move: Move) -> tuple[float, ...]:
    """The angle from straight up, and then the length."""
    down, right = move
    multiple = math.gcd(down, right)  # Without it, rounding could tell moves of one direction apart.
    return math.atan2(right // multiple, -down // multiple) % math.tau, multiple


ORDERS = {"down-first": _down_first, "clockwise": _clockwise}


@lru_cache(maxsize=64)
def _named_order(name: str, leaps: Leaps) -> tuple[Move, ...]:
    return tuple(sorted(moves_of(leaps), key=ORDERS[name]))


def _accepted(leaps: Leaps) -> str:
    moves = f"the {piece_name(leaps)}'s {len(moves_of(leaps))} (drow, dcol) moves"
    return f"'down-first', 'clockwise', or {moves}, each once"


def as_order(value: Any, leaps: Leaps) -> tuple[Move, ...]:
    if isinstance(value, str):
        if value not in ORDERS:
            raise wrong(ValueError, "order", _accepted(leaps), value)
        return _named_order(value, leaps)
    if not is_ordered(value):
        raise wrong(TypeError, "order", _accepted(leaps), value)
    order = tuple(_as_move(item, leaps) for item in islice(value, len(moves_of(leaps)) + 1))
    if tuple(sorted(order)) != moves_of(leaps):
        raise ValueError(f"order must be {_accepted(leaps)}, but {' and '.join(_slips(order, leaps))}")
    return order


def _as_move(item: object, leaps: Leaps) -> Move:
    move = pair_or_none(item)
    if move is None:
        raise TypeError(f"order must be {_accepted(leaps)}, but {shown(item)} is no pair of integers")
    return move


def _slips(order: tuple[Move, ...], leaps: Leaps) -> Iterator[str]:
    """The first move that is illegal, doubled or missing, of each kind. One typo makes two of them."""
    moves = moves_of(leaps)
    illegal = [move for move in order if move not in moves]
    doubled = [move for move in moves if order.count(move) > 1]
    missing = [move for move in moves if move not in order]
    if illegal:
        yield f"{shown(illegal[0])} is not {a_piece(leaps)}'s move"
    if doubled:
        yield f"{doubled[0]} comes twice"
    if missing and len(order) <= len(moves):  # A longer order was not read to its end.
        others = f", with {len(missing) - 1} more" if len(missing) > 1 else ""
        yield f"{missing[0]} is missing{others}"
