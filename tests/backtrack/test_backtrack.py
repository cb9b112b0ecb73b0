"""The searches that are defined by a move order, compiled and in pure Python."""

import functools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knighttour as kt
from judge import CLOCKWISE, DOWN_FIRST, all_tours, assert_tour, free_squares, meets
from knighttour import baseline
from strategies import small_boards

literal = functools.partial(kt.backtrack, prune=False)
plain = functools.partial(kt.backtrack, prune=False, batched=False)

# What the classroom C program prints for its own example.
CLASSROOM_GRID = [
    [43, 50, 47, 38, 57, 52, 61, 32],
    [48, 37, 44, 51, 46, 33, 58, 53],
    [1, 42, 49, 56, 39, 60, 31, 62],
    [36, 15, 40, 45, 34, 29, 54, 59],
    [41, 2, 35, 16, 55, 24, 63, 30],
    [14, 5, 12, 9, 22, 19, 28, 25],
    [3, 10, 7, 20, 17, 26, 23, 64],
    [6, 13, 4, 11, 8, 21, 18, 27],
]


def outcome(search, *arguments, **options):
    try:
        tour = search(*arguments, **options)
    except kt.NoTourError as error:
        return None, error.placements, error.reason, str(error)
    except kt.GaveUpError as error:
        return error.path, error.limit, error.placements, str(error)
    return tour.path, tour.placements


@pytest.mark.parametrize("search", [literal, plain])
def test_the_c_programs_example(search):
    tour = search(8, (2, 0))
    assert (tour.grid, tour.placements) == (CLASSROOM_GRID, 210_143_950)
    pruned = kt.backtrack(8, (2, 0))
    assert (pruned, pruned.placements) == (tour, None)


@pytest.mark.parametrize(
    ("search", "placements"),
    [(literal, 1_028_893), (plain, 1_028_893), (kt.backtrack, None), (kt.warnsdorff, 0)],
)
def test_the_cpp_programs_example_has_no_tour(search, placements):
    with pytest.raises(kt.NoTourError, match=r"13 squares of one colour and 12 .* Starting from") as caught:
        search(5, (1, 2), order="clockwise")
    assert (caught.value.reason, caught.value.placements) == ("colours", placements)


@given(small_boards(), st.permutations(DOWN_FIRST), st.sampled_from([None, True, False]), st.data())
def test_all_searches_agree_with_plain_recursion(board, order, closed, data):
    start = data.draw(st.sampled_from(free_squares(*board)))
    expected = next((path for path in all_tours(*board, start, order) if meets(path, closed=closed)), None)
    arguments, options = (kt.Board(*board), start), {"order": order, "closed": closed}
    found = outcome(literal, *arguments, **options)
    assert found[0] == expected == outcome(kt.backtrack, *arguments, **options)[0]
    assert found == outcome(baseline.backtrack, *arguments, **options)
    assert found == outcome(plain, *arguments, **options)

    found = outcome(kt.warnsdorff, *arguments, **options, max_backtracks=None)
    assert (found[0] is None) == (expected is None)
    assert found == outcome(baseline.warnsdorff, *arguments, **options, max_backtracks=None)


@pytest.mark.parametrize(("name", "moves"), [("down-first", DOWN_FIRST), ("clockwise", CLOCKWISE)])
def test_named_orders(name, moves):
    assert kt.backtrack(5, (0, 4), order=name).path == next(all_tours(5, 5, (), (0, 4), moves))


@pytest.mark.parametrize("size", [(5, 6), (6, 6), (4, 7), (3, 10)])
def test_pruning_never_changes_the_tour(size):
    draw, compared = random.Random(size[1]), 0
    for start in free_squares(*size):
        options = {"order": draw.sample(DOWN_FIRST, 8), "closed": draw.choice([None, None, True, False])}
        found = outcome(literal, size, start, **options, max_placements=3_000_000)
        if found[1] != "max_placements":
            assert outcome(kt.backtrack, size, start, **options)[0] == found[0]
            compared += 1
    assert compared >= 5


@pytest.mark.parametrize(("side", "seed"), [(side, seed) for side in (14, 20, 26) for seed in range(8)])
def test_no_tour_goes_on_with_a_move_that_pruning_skipped(side, seed):
    """Most of these have wrong guesses to retreat from. `exists` is asked afresh about each skipped move."""
    order = random.Random(seed).sample(DOWN_FIRST, 8)
    closed = [None, True][seed % 2]
    tour = kt.backtrack(side, order=order, closed=closed)
    assert_tour(tour, side, side, start=(0, 0), closed=closed)
    path, vacant = tour.path, set(free_squares(side, side))
    for step, (row, col) in enumerate(path[:-1], 1):
        vacant.remove((row, col))
        targets = [(row + down, col + right) for down, right in order]
        for skipped in vacant.intersection(targets[: targets.index(path[step])]):
            assert not kt.exists(side, prefix=[*path[:step], skipped], closed=closed)


def test_pruning_reaches_a_large_board():
    assert_tour(kt.backtrack(300, timeout=120), 300, 300, start=(0, 0))


@pytest.mark.parametrize("side", [8, 10, 12])
def test_the_pruned_search_finishes_from_every_start(side):
    for start in free_squares(side, side):
        for order in ("down-first", "clockwise"):
            assert_tour(kt.backtrack(side, start, order=order, timeout=60), side, side, start=start)


@pytest.mark.parametrize("board", [8, (5, 13), kt.Board(9, 9, [(4, 4)]), (3, 700)], ids=str)
@pytest.mark.parametrize("limit", [1, 2, 1000, 65_537, 70_000])
def test_the_walk_at_a_placement_limit_is_the_baselines(board, limit):
    found = outcome(literal, board, max_placements=limit)
    assert found[1] == "max_placements"
    assert found == outcome(baseline.backtrack, board, max_placements=limit)
    assert found == outcome(plain, board, max_placements=limit)


@pytest.mark.parametrize("search", [literal, plain, baseline.backtrack])
@pytest.mark.parametrize(("size", "start"), [(5, (0, 4)), ((3, 7), (1, 6))])
def test_a_limit_that_is_just_enough(search, size, start):
    found = outcome(search, size, start)
    assert outcome(search, size, start, max_placements=found[1]) == found
    assert outcome(search, size, start, max_placements=found[1] - 1)[1] == "max_placements"


@pytest.mark.parametrize("search", [literal, plain, baseline.backtrack])
def test_the_walk_at_a_limit_is_where_the_next_placement_starts(search):
    walk, walks_before_placing = [], []
    for event in kt.trace((3, 4)):
        if event.action == "place":
            walks_before_placing.append(walk)
            walk = [*walk, event.square]
        else:
            walk = walk[:-1]
    assert len(walks_before_placing) == 62
    for limit in range(1, 62):
        assert outcome(search, (3, 4), max_placements=limit)[0] == walks_before_placing[limit]


@pytest.mark.parametrize("threads", [2, None, 10**30])
def test_any_number_of_threads_gives_the_same(threads):
    assert outcome(literal, 6, (4, 3), threads=threads) == outcome(plain, 6, (4, 3))


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"batched": False}, ValueError, "batched=False needs prune=False"),
        ({"threads": 2}, ValueError, "threads needs prune=False"),
        ({"threads": None}, ValueError, "threads needs prune=False"),
        ({"prune": False, "batched": False, "threads": 2}, ValueError, "needs threads=1"),
        ({"prune": False, "batched": False, "threads": None}, ValueError, "needs threads=1"),
        ({"prune": False, "threads": 0}, ValueError, "threads must be an integer of at least 1"),
        ({"prune": False, "threads": True}, TypeError, "threads must be an integer"),
        ({"prune": False, "threads": 1.0}, TypeError, "threads must be an integer"),
        ({"prune": False, "batched": 0}, TypeError, "batched must be True or False"),
    ],
)
def test_batches_and_threads_that_are_refused(options, kind, words):
    with pytest.raises(kind, match=words):
        kt.backtrack(5, **options)


def test_holes_around_a_board_change_nothing():
    holes = set(free_squares(40, 40)) - set(free_squares(4, 5))
    for start in free_squares(4, 5):
        assert outcome(literal, kt.Board(40, 40, holes), start)[:2] == outcome(literal, (4, 5), start)[:2]


@pytest.mark.parametrize("limit", [0, 1, 5, 3000])
def test_warnsdorff_gives_up_as_the_baseline_does(limit):
    gave_up = 0
    for start in free_squares(3, 16):
        found = outcome(kt.warnsdorff, (3, 16), start, max_backtracks=limit)
        assert found == outcome(baseline.warnsdorff, (3, 16), start, max_backtracks=limit)
        if found[1] == "max_backtracks":
            gave_up += 1
        else:
            assert found[1] <= 48 + limit
    assert gave_up


def test_warnsdorff_needs_no_recursion():
    assert_tour(kt.warnsdorff(153), 153, 153)
    assert baseline.warnsdorff(50) == kt.warnsdorff(50)


@pytest.mark.parametrize("search", [literal, plain, baseline.backtrack])
def test_a_timeout_proves_nothing_and_keeps_the_walk(search):
    with pytest.raises(kt.GaveUpError) as caught:
        search(12, timeout=0.01)
    assert not isinstance(caught.value, kt.NoTourError)
    assert caught.value.limit == "timeout"
    assert caught.value.path[:3] == [(0, 0), (2, 1), (4, 0)]
    assert caught.value.placements > len(caught.value.path)


@pytest.mark.parametrize(
    "search", [literal, plain, kt.backtrack, kt.warnsdorff, baseline.backtrack, baseline.warnsdorff]
)
def test_one_square_is_an_open_tour(search):
    assert search(1).grid == [[1]]
    with pytest.raises(kt.NoTourError):
        search(1, closed=True)
