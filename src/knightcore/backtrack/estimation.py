"""How many placements the literal search makes: counted if they are few, and otherwise sampled.

The samples of population.pyx are independent, so their mean is the estimate, and their spread its error.
All limits here are on work, so that a seed gives the same figures on every machine.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from knightcore.backtrack import Population, literal
from knightcore.model import Problem
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Impossible, Limit, Stopped

COUNTED_EXACTLY = 1_000_000

_FEWEST_SAMPLES = 16
_GOOD_ERROR = 0.02
_LEAST_ERROR = 1e-6  # Samples can agree by luck, and an error of 0 says that the figure is exact.

# A unit of work takes one position one step deeper, in some 80 ns.
_MOST_WORK = 12_000_000
_POSITIONS_PER_SQUARE = 4  # A larger board needs a larger population, as far as the work allows.
_SQUARES_COPIED_PER_WORK = 5000


def estimate(
    problem: Problem, moves: Sequence[tuple[int, int]], budget: Budget, seed: int
) -> tuple[int, float]:
    """The placements, and their relative standard error."""
    try:
        counted = _count_exactly(problem, moves, budget)
        return _sampled(problem, moves, budget, seed) if counted is None else (counted, 0.0)
    except Stopped as stopped:
        raise Stopped(stopped.limit, stopped.numbers) from None  # Its walk is no part of an estimate.


def _sampled(
    problem: Problem, moves: Sequence[tuple[int, int]], budget: Budget, seed: int
) -> tuple[int, float]:
    board = problem.board
    work_per_position = board.length * (1 + board.area // _SQUARES_COPIED_PER_WORK)
    affordable = _MOST_WORK // (_FEWEST_SAMPLES * work_per_position)
    size = max(1, min(_POSITIONS_PER_SQUARE * board.length, affordable))
    most_samples = _MOST_WORK // (size * work_per_position)

    population = Population(problem, moves, budget, size, seed)
    samples = [_sample(population) for _ in range(_FEWEST_SAMPLES)]
    while (error := _relative_error(samples)) > _GOOD_ERROR and len(samples) < most_samples:
        more = min(len(samples) // 3, most_samples - len(samples))
        samples += [_sample(population) for _ in range(more)]
    return max(sum(samples) // len(samples), COUNTED_EXACTLY + 1), max(error, _LEAST_ERROR)


def _count_exactly(problem: Problem, moves: Sequence[tuple[int, int]], budget: Budget) -> int | None:
    try:
        return literal(problem, moves, budget, COUNTED_EXACTLY)[1]
    except Impossible as exhausted:
        return exhausted.placements
    except Stopped as stopped:
        if stopped.limit is Limit.MAX_PLACEMENTS:
            return None
        raise


def _sample(population: Population) -> int:
    mantissa, exponent = population.sample()
    return round(Fraction(mantissa) * (1 << exponent))


def _relative_error(samples: list[int]) -> float:
    """The standard error of the mean, as a share of the mean.

    The usual formula never gives more than 1, however wildly the samples differ, and it misses the rare large
    ones that were not drawn. So take the larger of it and the figure for a log-normal distribution, whose
    relative variance is the ratio of its mean to its harmonic mean, less 1.
    """
    count, total = len(samples), sum(samples)
    try:
        usual = math.fsum([(share := count * sample / total - 1) * share for sample in samples])
        log_normal = math.fsum([total / (count * sample) for sample in samples]) - count
    except OverflowError:
        return math.inf
    return math.sqrt(max(usual, log_normal) / (count - 1) / count)
