"""Narrow boards on which a search alone gets lost."""

import pytest

import cadical
import knighttour as kt

CONFLICTS = 200_000  # CaDiCaL's allowance.
HOLED = kt.Board(4, 113, [(0, 67), (0, 73), (1, 97), (2, 48), (3, 42), (3, 105)])
NO_TOUR = {
    "3x17": ((3, 17), {(1, 2): 38, (1, 3): 15}),
    "4x17": ((4, 17), {(0, 15): 42, (2, 8): 65, (1, 15): 61}),
    "4x22": ((4, 22), {(0, 8): 25, (1, 10): 36, (0, 12): 5}),
}


@pytest.mark.parametrize("rival", [pytest.param("CaDiCaL", marks=pytest.mark.peer), "exists"])
@pytest.mark.parametrize("name", NO_TOUR)
def test_a_few_clues_with_no_tour(race, name, rival):
    group, (size, clues) = f"strips: a few clues on {name}", NO_TOUR[name]
    if rival == "exists":
        assert not race(group, rival, lambda: kt.exists(size, clues=clues))
        return
    pytest.importorskip("pysat")
    formula = cadical.encode(kt.Board(*size), clues)
    models = race(group, rival, lambda: cadical.count_models(*formula, 1, CONFLICTS), rounds=1)
    assert not models
    if models is None:
        race.note(f"CaDiCaL had no answer after {CONFLICTS:,} conflicts")


def test_a_few_clues_with_holes(race):
    board = kt.Board(4, 95, [(0, 68), (0, 79), (1, 36), (1, 88), (2, 8), (3, 39), (3, 42), (3, 71)])
    clues = {(3, 59): 99, (2, 73): 122, (3, 38): 298}
    assert race("strips: 4x95 with holes and three clues", "exists", lambda: kt.exists(board, clues=clues))


def test_a_prefix(race):
    prefix = [(2, 44), (3, 46), (1, 45), (3, 44), (1, 43), (2, 41)]
    assert not race("strips: 4x113 with holes, a prefix", "exists", lambda: kt.exists(HOLED, prefix=prefix))


def test_backtrack(race):
    tour = race("strips: 4x113 with holes, the first tour", "backtrack", lambda: kt.backtrack(HOLED, (2, 44)))
    assert len(tour) == len(HOLED)


@pytest.mark.parametrize("stretch", [1, 2, 4])
def test_a_long_strip(race, stretch):
    """Each stretch keeps the colours of all squares."""

    def moved(row, col):
        return row, col + (stretch - 1) * (col - col % 2)

    holes = [moved(*hole) for hole in [(1, 881), (1, 1552), (2, 992), (2, 1833)]]
    board = kt.Board(3, moved(0, 3895)[1], holes)
    start, end = moved(2, 2640), moved(1, 1125)
    assert race(
        "strips: 3 x n with holes", f"3x{board.cols}", lambda: kt.exists(board, start, end=end), rounds=2
    )
