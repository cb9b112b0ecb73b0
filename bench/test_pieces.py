"""Closed tours of other pieces: against CaDiCaL with subtours cut as they appear, and on large boards."""

from collections import defaultdict
from itertools import combinations, product

import pytest

import knighttour as kt
from judge import assert_tour

BOARDS = {
    "zebra, 50x50": kt.Board(50, piece="zebra"),
    "zebra, 100x100": kt.Board(100, piece="zebra"),
    "king, 21x21": kt.Board(21, piece="king"),
    "wazir, 30x30": kt.Board(30, piece="wazir"),
    "fiveleaper, 20x20": kt.Board(20, piece="fiveleaper"),
    "(5, 6), 11x56": kt.Board(11, 56, piece=(5, 6)),
    "antelope, 20x20, which has none": kt.Board(20, piece="antelope"),
}


def encode(board):
    """The moves, whose variables count from 1, the clauses, and the moves that leave and enter each square.

    Moves have a direction only for a piece that can keep its colour. That is the faster way for each kind.
    """
    is_directed = any(sum(leap) % 2 == 0 for leap in board.leaps)
    moves = [move for edge in board.edges() for move in (edge, edge[::-1])[: 1 + is_directed]]
    leaving = defaultdict(list)
    entering = defaultdict(list) if is_directed else leaving
    for variable, (one, other) in enumerate(moves, 1):
        leaving[one].append(variable)
        entering[other].append(variable)
    sides, needed = ([leaving, entering], 1) if is_directed else ([leaving], 2)
    clauses = [[-move, -move - 1] for move in range(1, len(moves), 2)] if is_directed else []
    for group in (group for side in sides for group in side.values()):
        clauses += map(list, combinations(group, len(group) - needed + 1))
        clauses += ([-move for move in too_many] for too_many in combinations(group, needed + 1))
    return moves, clauses, sides


def cycles_of(chosen):
    beside = defaultdict(list)
    for one, other in chosen:
        beside[one].append(other)
        beside[other].append(one)
    while beside:
        cycle, waiting = set(), [next(iter(beside))]
        while waiting:
            cycle.add(square := waiting.pop())
            waiting += beside.pop(square, ())
        yield cycle


def cadical_finds_a_tour(moves, clauses, sides):
    """Whether there is one, and the seconds that were spent inside the solver."""
    from pysat.solvers import Cadical195

    with Cadical195(bootstrap_with=clauses, use_timer=True) as solver:
        while found := solver.solve():
            cycles = list(cycles_of(moves[value - 1] for value in solver.get_model() if value > 0))
            if len(cycles) == 1:
                break
            for cycle, side in product(cycles, sides):  # Some move must leave the cycle, and some enter it.
                near = (move for square in cycle for move in side[square])
                solver.add_clause([move for move in near if not cycle.issuperset(moves[move - 1])])
        return found, solver.time_accum()


@pytest.mark.parametrize("work", BOARDS)
@pytest.mark.peer
@pytest.mark.parametrize("rival", ["CaDiCaL", "exists"])
def test_a_closed_tour_against_cadical(race, work, rival):
    board, group = BOARDS[work], f"pieces: {work}"
    if rival == "exists":
        race.agree(race(group, rival, lambda: kt.exists(board, closed=True), seconds=0.1))
    else:
        formula = encode(board)
        found, seconds = race(group, rival, lambda: cadical_finds_a_tour(*formula), rounds=1)
        race.note(f"inside CaDiCaL: {seconds * 1000:.3g} ms")
        race.agree(found)


@pytest.mark.parametrize(
    ("piece", "size"),
    [("king", (1000, 1000)), ("wazir", (1000, 1000)), ("zebra", (1000, 1000)), ((11, 12), (23, 254))],
)
def test_a_closed_tour_of_a_large_board(race, piece, size):
    board = kt.Board(*size, piece=piece)
    tour = race(
        f"pieces: {piece}, {size[0]}x{size[1]}", "solve", lambda: kt.solve(board, closed=True), rounds=2
    )
    assert_tour(tour, *size, leaps=board.leaps, closed=True)
