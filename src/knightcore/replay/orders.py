"""The order of moves that a log keeps to, if it keeps to one."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise

Move = tuple[int, int]
Precedences = Collection[tuple[Move, Move]]


def fitting_order(precedences: Precedences, likely: Sequence[Sequence[Move]]) -> tuple[Move, ...] | None:
    """An order with the first move of each pair before the second: one of `likely`, if one fits."""
    for order in likely:
        if all(order.index(first) < order.index(second) for first, second in precedences):
            return tuple(order)
    left, chosen = list(likely[0]), []
    while left:
        waiting = {second for first, second in precedences if first in left}
        move = next((move for move in left if move not in waiting), None)
        if move is None:
            return None
        left.remove(move)
        chosen.append(move)
    return tuple(chosen)


def is_only_order(precedences: Precedences, order: Sequence[Move]) -> bool:
    """Two neighbours in a fitting order can change places, unless the log tells them apart."""
    return all(pair in precedences for pair in pairwise(order))
