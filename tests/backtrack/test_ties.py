"""The ways to break Warnsdorff's ties, against their definitions and against known figures."""

import math
import random

import pytest

import knighttour as kt
from judge import CLOCKWISE, DOWN_FIRST, assert_tour, free_squares
from knighttour import baseline

both_searches = pytest.mark.parametrize("search", [kt.warnsdorff, baseline.warnsdorff])

# The sides from 5 to 100 on which the greedy rule gets stuck, from the corner, clockwise. That Squirrel and
# Cull's fails at 74 alone is from Ganzfried, "A Simple Algorithm for Knight's Tours".
STUCK = {
    "order": [41, 52, 59, 60, 66, 74, 79, 87, 88, 94, 98],
    "pohl": [17],
    "roth": [],
    "squirrel-cull": [74],
}


def outcome(search, *arguments, **options):
    try:
        tour = search(*arguments, **options)
    except kt.NoTourError as error:
        return "no tour", None, error.placements
    except kt.GaveUpError as error:
        return "gave up", error.path, error.placements
    return "tour", tour.path, tour.placements


def greedy_by_definition(rows, cols, holes, start, order, ties):
    vacant, walk = set(free_squares(rows, cols, holes)) - {start}, [start]

    def onward(square):
        return [
            target for down, right in order if (target := (square[0] + down, square[1] + right)) in vacant
        ]

    def cost(square):
        if ties == "pohl":
            return len(onward(square)), sum(len(onward(neighbour)) for neighbour in onward(square))
        return len(onward(square)), -((square[0] - (rows - 1) / 2) ** 2 + (square[1] - (cols - 1) / 2) ** 2)

    while onward(walk[-1]):
        walk.append(min(onward(walk[-1]), key=cost))
        vacant.remove(walk[-1])
    return walk


@pytest.mark.parametrize("ties", STUCK)
def test_where_each_rule_gets_stuck(ties):
    def is_stuck(side):
        try:
            assert_tour(kt.warnsdorff(side, order="clockwise", ties=ties, max_backtracks=0), side, side)
        except kt.GaveUpError:
            return True
        return False

    assert list(filter(is_stuck, range(5, 101))) == STUCK[ties]


def test_squirrel_and_cull_on_large_boards_of_every_kind():
    for side in range(300, 316):  # Their table goes by the side modulo 16.
        assert kt.warnsdorff(side, ties="squirrel-cull", max_backtracks=0).placements == side * side


@pytest.mark.parametrize("ties", ["pohl", "roth"])
def test_against_the_definition(ties):
    draw, compared = random.Random(1), 0
    for _ in range(100):
        rows, cols, order = draw.randint(5, 11), draw.randint(5, 11), draw.sample(DOWN_FIRST, 8)
        start, *holes = draw.sample(free_squares(rows, cols), draw.choice([1, 3]))
        kind, walk, _ = outcome(
            kt.warnsdorff, kt.Board(rows, cols, holes), start, order=order, ties=ties, max_backtracks=0
        )
        if kind != "no tour":
            assert walk == greedy_by_definition(rows, cols, holes, start, order, ties)
            compared += 1
    assert compared > 40


# The exact chance that the greedy rule finds a tour, by a search through every choice.
@pytest.mark.parametrize(
    ("side", "start", "chance"),
    [(5, (0, 0), 1), (5, (0, 2), 0.5), (5, (1, 1), 0.75), (6, (2, 2), 0.765625), (7, (0, 0), 0.736916499)],
)
def test_random_ties_succeed_as_often_as_they_should(side, start, chance):
    runs = 2000
    greedy = {"ties": "random", "max_backtracks": 0}
    tours = sum(outcome(kt.warnsdorff, side, start, seed=seed, **greedy)[0] == "tour" for seed in range(runs))
    assert abs(tours / runs - chance) <= 3.5 * math.sqrt(chance * (1 - chance) / runs)


@both_searches
def test_a_seed_fixes_random_ties_and_none_draws_afresh(search):
    def walk(seed):
        return tuple(outcome(search, 20, ties="random", seed=seed, max_backtracks=0)[1])

    assert walk(5) == walk(5)
    assert len({walk(seed) for seed in (0, 1, -1, 10**30, None, None)}) == 6


@pytest.mark.parametrize("ties", ["order", "pohl", "roth", "random"])
def test_the_baseline_agrees_through_backtracking(ties):
    draw, backtracked = random.Random(2), 0
    for _ in range(60):
        rows, cols = draw.choice([(3, 12), (4, 9), (5, 8), (6, 6), (8, 8), (9, 14)])
        start, *holes = draw.sample(free_squares(rows, cols), draw.choice([1, 1, 3]))
        board, order = kt.Board(rows, cols, holes), draw.sample(DOWN_FIRST, 8)
        options = {"order": order, "closed": draw.choice([None, True, False]), "seed": draw.getrandbits(64)}
        found = outcome(kt.warnsdorff, board, start, ties=ties, max_backtracks=500, **options)
        assert found == outcome(baseline.warnsdorff, board, start, ties=ties, max_backtracks=500, **options)
        backtracked += found[2] > len(board)
    assert backtracked > 10


@pytest.mark.parametrize("closed", [None, True])
def test_the_baseline_agrees_on_squirrel_and_cull(closed):
    for side in [*range(1, 24), 74]:
        options = {"ties": "squirrel-cull", "closed": closed, "max_backtracks": 1000}
        found = outcome(kt.warnsdorff, side, **options)
        assert found == outcome(baseline.warnsdorff, side, **options)
        assert found == outcome(kt.warnsdorff, side, order=CLOCKWISE, **options)


@both_searches
@pytest.mark.parametrize(("board", "start"), [((8, 9), (0, 0)), (8, "a1"), (kt.Board(8, 8, ["d4"]), (0, 0))])
def test_squirrel_and_cull_need_the_corner_of_a_whole_square(search, board, start):
    with pytest.raises(ValueError, match="square board with no holes"):
        search(board, start, ties="squirrel-cull")


@both_searches
@pytest.mark.parametrize(
    ("ties", "error"), [("Pohl's", ValueError), (None, TypeError), (["roth"], TypeError)]
)
def test_an_unknown_rule_is_told_the_known_ones(search, ties, error):
    with pytest.raises(error, match="'pohl', 'roth'"):
        search(ties=ties)
