"""Puzzles made by keeping random numbers of a random tour. The hard ones are neither sparse nor dense."""

import random
import statistics
import time
from itertools import islice, product
from unittest.mock import Mock

import pytest

import cadical
import knighttour as kt
from judge import assert_tour
from knightcore.clues import Draft
from knightcore.runtime import Budget
from knighttour._api.problem import as_problem
from methods import only

SHARES = 0.01, 0.03, 0.08, 0.15, 0.22, 0.3, 0.35, 0.5
LEAST_DONE = 0.9  # The share of a survey's puzzles. The rest allows for a slow machine.
CONFLICTS = 20_000  # CaDiCaL's allowance for each tour.


def random_puzzle(board, count, seed):
    """Its solution is shuffled as those of `make_puzzle` are, so it has no blocks to go by."""
    board, problem = as_problem(board)
    path = memoryview(Draft(problem, kt.solve(board, seed=seed)._data, Budget(), seed).path).cast("i")
    steps = random.Random(seed).sample(range(len(board)), max(2, count))
    return kt.Puzzle(board, {divmod(path[step], board.cols): step + 1 for step in steps})


def puzzles_of(side, shares, each, piece="knight"):
    board, cases = kt.Board(side, piece=piece), enumerate(product(shares, range(each)))
    return [random_puzzle(board, round(share * side * side), seed) for seed, (share, _) in cases]


def made_puzzles(piece, sides):
    """Two of each side and difficulty, with one solution each."""
    return [
        kt.make_puzzle(kt.Board(side, piece=piece), difficulty=difficulty, seed=seed)
        for seed, (side, difficulty) in enumerate(product(sides, ["easy", "medium", "hard"] * 2))
    ]


def lattice(pitch, width):
    """Corridors of this width between square blocks of holes."""
    holes = [(row, col) for row in range(30) for col in range(30) if min(row % pitch, col % pitch) >= width]
    return kt.Board(30, 30, holes)


def first_tours(puzzle, most, timeout=None):
    tours = list(islice(kt.tours(puzzle, timeout=timeout), most))
    board = puzzle.board
    for tour in tours[:2]:
        assert_tour(tour, board.rows, board.cols, board.holes, board.leaps, clues=puzzle.clues)
    return len(tours)


def survey(race, group, puzzles, most, timeout):
    """Times the puzzles, and fails if too few are done."""

    def solve_all():
        times = []
        for puzzle in puzzles:
            began = time.perf_counter()
            try:
                assert first_tours(puzzle, most, timeout)
            except kt.GaveUpError:
                continue
            times.append(time.perf_counter() - began)
        return times

    times = race(f"clues: {group}", f"{len(puzzles)} puzzles", solve_all, rounds=1)
    race.note(f"{len(times)} done within {timeout} s each")
    if times:
        race.note(f"of those, the median {statistics.median(times):.3f} s and the slowest {max(times):.3f} s")
    if len(times) < LEAST_DONE * len(puzzles):
        pytest.fail(f"only {len(times)} of {len(puzzles)} puzzles were done within {timeout} s each")


def test_a_survey_fails_when_the_solver_gives_up(monkeypatch):
    def give_up(puzzle, timeout):
        raise kt.GaveUpError("planted", "timeout")

    race = Mock(side_effect=lambda group, rival, work, rounds: work())
    monkeypatch.setattr(kt, "tours", give_up)
    with pytest.raises(pytest.fail.Exception, match="only 0 of 1"):
        survey(race, "planted", [counted_puzzle()], 1, 2.5)


@pytest.mark.parametrize("side", [12, 16, 20])
def test_any_density(race, side):
    survey(race, f"{side}x{side} with 1% to 50% given", puzzles_of(side, SHARES, 4), 1, 2.5)


@pytest.mark.parametrize("piece", ["king", "wazir"])
def test_other_pieces(race, piece):
    survey(race, f"{piece}, 15x15 with 1% to 50% given", puzzles_of(15, SHARES, 4, piece), 1, 2.5)


@pytest.mark.slow
def test_30x30(race):
    survey(race, "30x30 with 3% to 30% given", puzzles_of(30, SHARES[1:6], 2), 1, 20)


def hard(share):
    mark = pytest.mark.xfail(raises=pytest.fail.Exception, reason="near the limit of time, or beyond it")
    return pytest.param(share, marks=mark)


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.003, hard(0.03), hard(0.15), hard(0.3), 0.5])
def test_50x50(race, share):
    survey(race, f"50x50 with {share:.1%} given", puzzles_of(50, [share], 1), 1, 8)


def test_uniqueness(race):
    survey(race, "a second tour of 12x12, or none", puzzles_of(12, SHARES, 4), 2, 2.5)


@pytest.mark.parametrize("width", [2, 3])
def test_corridors(race, width):
    puzzles = [random_puzzle(lattice(pitch, width), count, 0) for pitch in (7, 9) for count in (2, 3, 4)]
    survey(race, f"2 to 4 of them in corridors {width} wide on 30x30", puzzles, 1, 2.5)


@pytest.mark.parametrize("rival", ["solve", "tours"])
def test_the_first_tour(race, rival):
    puzzles = puzzles_of(16, [0.03, 0.22], 2)
    first = kt.solve if rival == "solve" else lambda puzzle: next(kt.tours(puzzle))
    race.agree(race("clues: the first tour of 16x16", rival, lambda: [*map(first, puzzles)], rounds=2))


def counted_puzzle():
    """Problem 5930 of perplexus.info, which has 10,904 solutions."""
    return kt.read_puzzle("""
         1  .  .  .  .  .  . 64
         .  .  2  .  . 63  4  .
         .  .  .  .  .  .  . 22
         .  .  .  .  .  .  .  5
        33  .  .  .  .  . 23  .
         . 49  .  . 44 55  6  9
         .  . 51 26 11  8  . 24
        50 27  .  .  . 25 10  7
    """)


def count_gap_by_gap(puzzle):
    with only("clues", "gap_search"):
        return sum(map(len, kt.tour_batches(puzzle)))


@pytest.mark.parametrize("rival", ["the search gap by gap alone", "count, on one thread"])
def test_counting(race, rival):
    count = count_gap_by_gap if "gap" in rival else lambda puzzle: kt.count(puzzle, threads=1)
    rounds = 1 if "gap" in rival else 3
    puzzle = counted_puzzle()
    assert race("clues: counting on 8x8", rival, lambda: count(puzzle), rounds=rounds) == 10_904


AGAINST_SAT = {
    "a tour of 12x12": (lambda: puzzles_of(12, [0.08, 0.15, 0.22, 0.3], 1), 1),
    "a tour of 16x16": (lambda: puzzles_of(16, [0.22, 0.3], 1), 1),
    "a tour of 20x20": (lambda: puzzles_of(20, [0.22, 0.35], 1), 1),
    "a second tour of 12x12": (lambda: puzzles_of(12, [0.2, 0.25, 0.3, 0.35], 1), 2),
    "2,000 tours of 8x8": (lambda: [counted_puzzle()], 2000),
    "Hidato, and no second tour": (lambda: made_puzzles("king", [6, 8, 10]), 2),
    "Numbrix, and no second tour": (lambda: made_puzzles("wazir", [7, 9, 11]), 2),
}


@pytest.mark.peer
@pytest.mark.parametrize("rival", ["CaDiCaL", "tours"])
@pytest.mark.parametrize("task", AGAINST_SAT)
def test_against_a_sat_solver(race, task, rival):
    """The time to write the formula is not counted."""
    make, most = AGAINST_SAT[task]
    puzzles, group = make(), f"clues: {task}"
    if rival == "tours":
        race(group, rival, lambda: [first_tours(puzzle, most) for puzzle in puzzles], rounds=1)
        return
    formulas = [cadical.encode(puzzle.board, puzzle.clues) for puzzle in puzzles]
    found = race(
        group, rival, lambda: [cadical.count_models(*f, most, CONFLICTS) for f in formulas], rounds=1
    )
    assert all(
        count in (None, first_tours(puzzle, most)) for count, puzzle in zip(found, puzzles, strict=True)
    )
    if None in found:
        race.note(f"{rival} gave up on {found.count(None)} of {len(found)}, after {CONFLICTS:,} conflicts")
