"""Move orders: the named ones, and the check of one that is spelled out."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import islice
from typing import Any

from knightcore.model import moves_of
from knighttour._validate.arguments import Move, is_ordered, pair_or_none, wrong
from knighttour._validate.pieces import Leaps, piece_name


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
    moves = moves_of(leaps)
    pairs = [pair_or_none(move) for move in islice(value, len(moves) + 1)] if is_ordered(value) else [None]
    order = tuple(pair for pair in pairs if pair is not None)
    if len(order) < len(pairs):
        raise wrong(TypeError, "order", _accepted(leaps), value)
    if tuple(sorted(order)) != moves:
        raise wrong(ValueError, "order", _accepted(leaps), value)
    return order
