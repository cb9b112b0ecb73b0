"""How long an estimate takes, and how far it can be trusted."""

import pytest

import knighttour as kt
from judge import free_squares


def test_every_start_of_the_chessboard(race):
    starts = free_squares(8, 8)
    estimates = race("estimate: 8x8", "all 64 starts", lambda: [kt.estimate(8, start) for start in starts])
    race.note(f"the largest error is {max(error for _, error in estimates):.1%}")


@pytest.mark.parametrize("side", [10, 12, 16, 20, 30])
def test_larger_boards(race, side):
    _, error = race("estimate: from a corner", f"{side}x{side}", lambda: kt.estimate(side), rounds=1)
    race.note(f"{side}x{side}: the error is {error:.1%}")
