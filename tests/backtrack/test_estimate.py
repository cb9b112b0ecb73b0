"""estimate, against the placements that the literal search really makes."""

import math
import pickle
import random
import statistics

import pytest

import knighttour as kt
from judge import DOWN_FIRST, free_squares

# On 8x8, as counted by the two classroom programs.
KNOWN = [
    ((2, 0), "down-first", 210_143_950),
    ((1, 1), "down-first", 11_696_852),
    ((0, 0), "clockwise", 3_242_065),
    ((0, 3), "clockwise", 19_489_817),
    ((4, 2), "clockwise", 2_252_173),
    ((7, 7), "clockwise", 27_241_113),
]


def counted(*arguments, **options):
    try:
        return kt.backtrack(*arguments, prune=False, **options).placements
    except kt.NoTourError as error:
        return error.placements


def assert_honest(estimates_and_counts):
    """An honest standard error is the typical size of the real one."""
    misses = [(placements / count - 1) / error for (placements, error), count in estimates_and_counts]
    assert abs(statistics.mean(misses)) < 3.5 / math.sqrt(len(misses))
    assert 0.6 < statistics.stdev(misses) < 1.5


@pytest.mark.parametrize(
    ("board", "start", "closed"),
    [
        (1, (0, 0), None),
        (1, (0, 0), True),
        (3, (1, 1), None),
        (4, (0, 0), None),
        (5, (2, 4), None),
        (8, (1, 0), None),
        ((3, 10), (0, 0), True),
        (kt.Board(5, 5, ["c3"]), (0, 0), False),
    ],
    ids=str,
)
def test_a_short_search_is_counted(board, start, closed):
    assert kt.estimate(board, start, closed=closed) == (counted(board, start, closed=closed), 0.0)


def test_a_search_just_too_long_to_count_has_an_error():
    placements, error = kt.estimate(5, (1, 2), order="clockwise")
    assert placements == pytest.approx(1_028_893, rel=0.05)
    assert type(placements) is int
    assert error > 0


def test_known_counts_on_the_chessboard():
    results = [
        (kt.estimate(8, start, order=order, seed=seed), count)
        for start, order, count in KNOWN
        for seed in range(8)
    ]
    assert max(abs(estimate.placements / count - 1) for estimate, count in results) < 0.05
    assert_honest(results)


def test_holes_closed_tours_and_boards_with_no_tour():
    draw, results, verdicts = random.Random(0), [], set()
    while len(results) < 36:
        rows, cols = draw.choice([(5, 6), (6, 6), (4, 8), (3, 14)])
        start, *holes = draw.sample(free_squares(rows, cols), draw.choice([1, 2, 3]))
        board, order, closed = kt.Board(rows, cols, holes), draw.sample(DOWN_FIRST, 8), draw.random() < 0.5
        if 10**6 < kt.estimate(board, start, order=order, closed=closed).placements < 10**7:
            count = counted(board, start, order=order, closed=closed)
            for seed in range(1, 4):
                results.append((kt.estimate(board, start, order=order, closed=closed, seed=seed), count))
            verdicts.add((closed, kt.exists(board, start, closed=closed)))
    assert len(verdicts) == 4
    assert max(abs(estimate.placements / count - 1) for estimate, count in results) < 0.1
    assert_honest(results)


def test_beyond_any_run_the_seeds_differ_by_the_error():
    estimates = [kt.estimate(10, seed=seed) for seed in range(20)]
    mean = statistics.mean(placements for placements, _ in estimates)
    assert_honest([(estimate, mean) for estimate in estimates])


def test_a_board_too_large_for_a_good_sample_says_so():
    placements, error = kt.estimate(120)
    assert placements > 10**4400
    assert error > 1
    assert repr(kt.Estimate(10**5000, 2.0)) == "Estimate(placements=1.000e+5000, error=2.0)"


def test_a_seed_fixes_the_figures_on_every_platform():
    assert kt.estimate(8, "a8") == (16_638_305_377_455_331, pytest.approx(0.01703, rel=1e-3))
    assert len({kt.estimate(8, "a8", seed=seed) for seed in (0, 1, None, None)}) == 4


def test_an_estimate_is_a_named_pair():
    estimate = kt.estimate(5)
    assert pickle.loads(pickle.dumps(estimate)) == (estimate.placements, estimate.error)


@pytest.mark.parametrize("side", [30, 2000])
def test_a_timeout(side):
    with pytest.raises(kt.GaveUpError) as caught:
        kt.estimate(side, timeout=0.02)
    assert (caught.value.limit, caught.value.path, caught.value.placements) == ("timeout", None, None)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"start": None}, TypeError),
        ({"start": (8, 0)}, ValueError),
        ({"order": "sideways"}, ValueError),
        ({"seed": 1.5}, TypeError),
        ({"board": kt.Puzzle(kt.Board(5), {(2, 2): 3})}, ValueError),
    ],
)
def test_bad_arguments(arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        kt.estimate(**arguments)
