"""Where the gain comes from: the same search in pure Python, in plain Cython, and in batches."""

from functools import partial

import pytest

import knighttour as kt
from knightcore.runtime.system import usable_cores
from knighttour import baseline
from summary import BATCHES, CYTHON, EXAMPLE, PYTHON

SECONDS = 2
FIVE_MILLION = {"max_placements": 5_000_000}

LITERAL = {
    PYTHON: baseline.backtrack,
    CYTHON: partial(kt.backtrack, prune=False, batched=False),
    BATCHES: partial(kt.backtrack, prune=False),
}
LITERAL_WORK = {
    "3x4, 62 placements": {"board": (3, 4)},
    "5x5, 82,023 placements": {"board": 5, "start": (2, 4)},
    "6x6, 598,469 placements": {"board": 6, "start": (4, 3)},
    "8x8, 11,696,852 placements": {"board": 8, "start": (1, 1)},
    "10x10, the first 5,000,000": {"board": 10, **FIVE_MILLION},
    "12x12, the first 5,000,000": {"board": 12, **FIVE_MILLION},
}

WARNSDORFF = {PYTHON: baseline.warnsdorff, CYTHON: kt.warnsdorff}
WARNSDORFF_WORK = {
    "8x8": {"board": 8},
    "50x50": {"board": 50},
    "200x200, Roth's ties": {"board": 200, "ties": "roth"},
}

EXAMPLE_WAYS = {
    CYTHON: LITERAL[CYTHON],
    BATCHES: LITERAL[BATCHES],
    f"batches, threads={usable_cores()}": partial(kt.backtrack, prune=False, threads=None),
    "pruning, which skips nearly all of them": kt.backtrack,
}


def outcome(search, arguments):
    """The tour, or the walk at the limit, and the placements."""
    try:
        tour = search(**arguments)
    except kt.GaveUpError as stopped:
        return stopped.path, stopped.placements
    return tour, tour.placements


@pytest.mark.parametrize("rival", LITERAL)
@pytest.mark.parametrize("work", LITERAL_WORK)
def test_backtracking(race, work, rival):
    search = partial(outcome, LITERAL[rival], LITERAL_WORK[work])
    race.agree(race(f"Backtracking, {work}", rival, search, seconds=SECONDS))


@pytest.mark.parametrize("rival", WARNSDORFF)
@pytest.mark.parametrize("work", WARNSDORFF_WORK)
def test_warnsdorff(race, work, rival):
    search = partial(outcome, WARNSDORFF[rival], WARNSDORFF_WORK[work])
    race.agree(race(f"Warnsdorff's rule, {work}", rival, search, seconds=SECONDS))


@pytest.mark.parametrize("way", EXAMPLE_WAYS)
def test_the_original_example(race, way):
    race.agree(race(EXAMPLE, way, partial(EXAMPLE_WAYS[way], 8, (2, 0)), seconds=SECONDS))
