"""Foretells the size of each layer of a sweep, from its plan alone.

Each vertex of the frontier has a weight for each degree that it can have. The states are a power of the
product of those weights. The power grows as the sweep leaves the edge of the board, where few states can be
reached yet. It grows with the product too, because more ends have more pairings for each end.

The constants are a fit to sweeps of boards 5 to 8 wide. They only ever choose among exact methods.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import exp, log

from knightcore.counting.steps import Planner

# By the number of decided edges, from 1: the weights of the degrees 0, 1 and 2.
_WEIGHTS = ((1.0, 0.957, 0.0), (1.0, 1.406, 0.831), (1.0, 1.938, 0.657))
# Likewise, how the states of a layer divide among them. An end has the most, since it can have many mates.
_SHARES = ((1.0, 1.5, 0.0), (1.0, 2.6, 1.0))
_FACTOR = 9.0
_FIRST_POWER = -0.03
_LAST_POWER = 0.463
_SETTLING = 1.27  # The power nears its last value by a factor of e for this many frontiers swept.
_POWER_GROWTH = 0.0286  # For each factor of e in the product.
_LIMBS_PER_STEP = 1 / 60  # A count grows by about one bit for each vertex.


def layer_words(half: Planner, check: Callable[[], None]) -> list[float]:
    """For each step, the 64-bit words of the layer after it. `check` is called now and then."""
    steps = len(half.steps)
    log_changes = [0.0] * (steps + 1)
    width_changes = [0] * (steps + 1)
    for vertex in half.history:
        check()
        for decided, (span, degrees) in enumerate(spans(half, vertex), 1):
            logarithm = _log_weight(min(decided, len(_WEIGHTS)), degrees)
            log_changes[span.start] += logarithm
            log_changes[span.stop] -= logarithm
            width_changes[span.start] += 1
            width_changes[span.stop] -= 1
    words = []
    for step, logarithm, width in zip(
        range(steps), accumulate(log_changes), accumulate(width_changes), strict=False
    ):
        check()
        depth = min(step + 1, len(half.finished)) / max(width, 1)
        power = _LAST_POWER - (_LAST_POWER - _FIRST_POWER) * exp(-depth / _SETTLING)
        states = _FACTOR * exp((power + _POWER_GROWTH * logarithm) * logarithm)
        words.append(states * (2 + int(step * _LIMBS_PER_STEP)))
    return words


def spans(half: Planner, vertex: int) -> Iterator[tuple[range, range]]:
    """For each decided edge of a vertex: the steps until the next, and the degrees that it can have there."""
    history = half.history[vertex]
    for index, (step, degrees) in enumerate(history, 1):
        until = history[index][0] if index < len(history) else half.finished.get(vertex, len(half.steps))
        yield range(step, until), degrees


def share_kept(decided: int, degrees: range, allowed: range) -> float:
    """The share of a layer's states in which a vertex has one of the allowed degrees."""
    shares = _SHARES[min(decided, len(_SHARES)) - 1]
    return sum(shares[degree] for degree in allowed) / (sum(shares[degree] for degree in degrees) or 1)


@cache
def _log_weight(decided: int, degrees: range) -> float:
    return log(sum(_WEIGHTS[decided - 1][degree] for degree in degrees) or 1)
