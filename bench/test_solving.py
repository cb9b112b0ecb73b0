"""solve against the cost of writing its result, against the baseline, and against CP-SAT."""

import random
from functools import partial

import numpy as np
import pytest

import knighttour as kt
from fresh_process import linux_only, value_and_peak
from judge import assert_tour, free_squares
from knighttour import baseline
from peers import cp_sat_model, cp_sat_solve
from strategies import balanced_holes

MILLION = 1_000_000
RECTANGLES = {
    "10,000x10,000 closed": ((10_000, 10_000), {"closed": True}),
    "9,999x9,999 from an inner start": ((9_999, 9_999), {"start": (4_321, 5_555)}),
    "2000x2000 with both ends": ((2000, 2000), {"start": (700, 1300), "end": (1901, 42)}),
    "3x1,000,000": ((3, MILLION), {"start": (1, 600_001)}),
    "4x1,000,000": ((4, MILLION), {"start": (3, 333_333)}),
    "5x1,000,000": ((5, MILLION), {"start": (2, 777_777)}),
    "1,000,000x3": ((MILLION, 3), {"start": (MILLION - 3, 1)}),
}
# The fastest that we found for this model.
CP_SAT_SETTINGS = {
    "linearization_level": 0,
    "cp_model_presolve": False,
    "symmetry_level": 0,
    "cp_model_probing_level": 0,
}


@pytest.mark.parametrize("work", RECTANGLES)
@pytest.mark.parametrize("rival", ["numpy.arange", "solve", "grid_array"])
def test_rectangles_against_the_memory_floor(race, work, rival):
    size, constraints = RECTANGLES[work]
    squares, group = size[0] * size[1], f"solve: {work}"
    if rival == "numpy.arange":
        assert race(group, rival, lambda: len(np.arange(squares, dtype="int32"))) == squares
    elif rival == "solve":
        assert race(group, rival, lambda: len(kt.solve(size, **constraints))) == squares
    else:
        tour = kt.solve(size, **constraints)

        def fresh_grid():
            last_step = tour.grid_array[tour[-1]]
            del tour._numbers  # A tour keeps its grid.
            return last_step

        assert race(group, rival, fresh_grid) == squares


@linux_only
def test_peak_memory(race):
    work = "len(kt.solve(10_000, closed=True))"
    squares, peak = race("solve: 10,000x10,000 in a new process", "solve", lambda: value_and_peak(work))
    race.note(f"peak memory: {peak / squares:.2f} bytes a square")


# solve keeps one closed tour of a small board, and rotates it to any start. An open tour needs a search.
CHESSBOARD_RIVALS = {
    "baseline.warnsdorff": baseline.warnsdorff,
    "solve, rotating a kept tour": kt.solve,
    "solve, searching for an open tour": partial(kt.solve, closed=False),
}


@pytest.mark.parametrize("rival", CHESSBOARD_RIVALS)
def test_the_chessboard_from_every_start(race, rival):
    search, starts = CHESSBOARD_RIVALS[rival], free_squares(8, 8)
    tours = race("solve: 8x8 from all 64 starts", rival, lambda: [search(8, start) for start in starts])
    for start, tour in zip(starts, tours, strict=True):
        assert_tour(tour, 8, 8, start=start)


def holes_with_a_closed_tour(side, share):
    draw = random.Random(side)
    return balanced_holes(side, side, int(side * side * share), draw, margin=3)


@pytest.mark.peer
@pytest.mark.parametrize("rival", ["CP-SAT", "solve"])
def test_holes_against_cp_sat(race, rival):
    holes, group = holes_with_a_closed_tour(50, 0.05), "solve: 50x50 with 5% holes, closed"
    if rival == "solve":
        tour = race(group, rival, lambda: kt.solve(kt.Board(50, 50, holes), closed=True))
        assert_tour(tour, 50, 50, holes, closed=True)
    else:
        pytest.importorskip("ortools")
        model = cp_sat_model(50, 50, holes, closed=True)  # Building the model is not timed.
        assert len(race(group, rival, lambda: cp_sat_solve(*model, **CP_SAT_SETTINGS))) == 2500 - len(holes)


@pytest.mark.parametrize("side", [100, 1000])
def test_holes_at_scale(race, side):
    holes = holes_with_a_closed_tour(side, 0.01)
    board, repeats = kt.Board(side, side, holes), MILLION // side**2

    def solve_a_million_squares():
        return [kt.solve(board, closed=True) for _ in range(repeats)].pop()

    tour = race(
        "solve: a million squares with 1% holes", f"{repeats} x {side}x{side}", solve_a_million_squares
    )
    assert_tour(tour, side, side, holes, closed=True)
