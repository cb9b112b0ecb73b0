"""Closed tours of other pieces: against CaDiCaL with subtours cut as they appear, and on large boards."""

from collections import defaultdict
from itertools import combinations

import pytest

import knighttour as kt
from judge import assert_tour

BOARDS = {
    "zebra, 50x50": kt.Board(50, piece="zebra"),
    "zebra, 100x100": kt.Board(100, piece="zebra"),
    "king, 101x101": kt.Board(101, piece="king"),
    "wazir, 30x30": kt.Board(30, piece="wazir"),
    "fiveleaper, 20x20": kt.Board(20, piece="fiveleaper"),
    "(5, 6), 11x56": kt.Board(11, 56, piece=(5, 6)),
    "antelope, 20x20, which has none": kt.Board(20, piece="antelope"),
}


def two_moves_each(edges):
    """The variable of a move is its place in `edges`, from 1."""
    at = defaultdict(list)
    for variable, edge in enumerate(edges, 1):
        for square in edge:
            at[square].append(variable)
    clauses = []
    for moves in at.values():
        clauses += [list(all_but_one) for all_but_one in combinations(moves, len(moves) - 1)]
        clauses += [[-move for move in three] for three in combinations(moves, 3)]
    return clauses, at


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


def cadical_finds_a_tour(edges, clauses, at):
    from pysat.solvers import Cadical195

    with Cadical195(bootstrap_with=clauses) as solver:
        while solver.solve():
            cycles = list(cycles_of(edges[value - 1] for value in solver.get_model() if value > 0))
            if len(cycles) == 1:
                return True
            for cycle in cycles:  # Some move must leave it.
                moves = [move for square in cycle for move in at[square]]
                solver.add_clause([move for move in moves if not cycle.issuperset(edges[move - 1])])
    return False


@pytest.mark.parametrize("work", BOARDS)
@pytest.mark.peer
@pytest.mark.parametrize("rival", ["CaDiCaL", "exists"])
def test_a_closed_tour_against_cadical(race, work, rival):
    board, group = BOARDS[work], f"pieces: {work}"
    if rival == "exists":
        race.agree(race(group, rival, lambda: kt.exists(board, closed=True), seconds=0.1))
    else:
        edges = list(board.edges())
        formula = two_moves_each(edges)
        race.agree(race(group, rival, lambda: cadical_finds_a_tour(edges, *formula), rounds=1))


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
