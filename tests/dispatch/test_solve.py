"""solve and exists with holes, prefixes, clues and seeds."""

import random

import pytest
from hypothesis import given

import knighttour as kt
from judge import DOWN_FIRST, assert_tour, free_squares, is_closed, meets
from strategies import balanced_holes, clues_from_a_tour, seeds, small_problem


@given(seeds())
def test_verdicts_match_exhaustive_search(seed):
    board, constraints, tours = small_problem(seed)
    expected = any(meets(path, **constraints) for path in tours)
    assert kt.exists(kt.Board(*board), **constraints) == expected
    for variant in (None, 1):
        if expected:
            assert_tour(kt.solve(kt.Board(*board), **constraints, seed=variant), *board, **constraints)
        else:
            with pytest.raises(kt.NoTourError):
                kt.solve(kt.Board(*board), **constraints, seed=variant)


@pytest.mark.parametrize(
    ("rows", "cols", "share"), [(50, 50, 0.05), (51, 49, 0.03), (200, 200, 0.01), (8, 400, 0.01)]
)
@pytest.mark.parametrize("closed", [None, True, False])
def test_large_boards_with_holes(rows, cols, share, closed):
    holes = balanced_holes(rows, cols, int(rows * cols * share), random.Random(1), margin=3)
    if closed and rows * cols % 2:
        holes.add((0, 0))
    tour = kt.solve(kt.Board(rows, cols, holes), closed=closed, timeout=60)
    assert_tour(tour, rows, cols, holes, closed=closed)


@pytest.mark.parametrize("seed", range(40))
def test_a_board_cut_from_a_tour_is_never_refused(seed):
    draw = random.Random(seed)
    rows, cols = draw.randint(5, 24), draw.randint(6, 24)
    path = kt.solve((rows, cols), seed=seed).path
    kept = draw.randrange(len(path) // 2, len(path))
    ends = {"start": path[0], "end": path[kept - 1]}
    assert_tour(
        kt.solve(kt.Board(rows, cols, path[kept:]), **ends, timeout=60), rows, cols, path[kept:], **ends
    )


@pytest.mark.parametrize(("size", "moves"), [((8, 8), 63), ((4, 12), 47), ((3, 20), 59), ((50, 50), 60)])
def test_a_hint_after_every_move(size, moves):
    """A player who is told which moves keep a tour possible, and takes any of them, never gets stuck."""
    draw, walk = random.Random(0), [(0, 0)]
    squares = set(free_squares(*size))
    for _ in range(moves):
        steps = {(walk[-1][0] + down, walk[-1][1] + right) for down, right in DOWN_FIRST} & squares - set(
            walk
        )
        walk.append(draw.choice([step for step in sorted(steps) if kt.exists(size, prefix=[*walk, step])]))
        assert_tour(kt.solve(size, prefix=walk), *size, prefix=walk)


@pytest.mark.parametrize(
    ("side", "count"), [(8, 2), (8, 7), (8, 14), (8, 30), (9, 1), (12, 8), (20, 4), (20, 240)]
)
@pytest.mark.parametrize("seed", range(3))
def test_clues_sparse_and_dense(side, count, seed):
    clues = clues_from_a_tour(side, count, seed)
    assert_tour(kt.solve(side, clues=clues, timeout=60), side, side, clues=clues)


@pytest.mark.parametrize("size", [(4, 30), (3, 41), (40, 3), (21, 21)], ids=str)
@pytest.mark.parametrize("seed", range(12))
def test_a_few_clues_with_long_gaps(size, seed):
    draw = random.Random(seed)
    path = kt.solve(size, seed=seed, closed=(size == (40, 3) and seed % 2 == 0)).path
    clues = {path[step]: step + 1 for step in draw.sample(range(len(path)), draw.randint(1, 2))}
    extra = draw.choice([{}, {}, {"prefix": path[:3]}, {"end": path[-1]}])
    constraints = {"clues": clues, "closed": is_closed(path), **extra}
    assert_tour(kt.solve(size, **constraints, timeout=60), *size, **constraints)


def test_on_four_lines_a_clue_is_refused_exactly_where_no_tour_has_it():
    possible = {(square, step) for tour in kt.tours((4, 7)) for step, square in enumerate(tour, 1)}
    for square in free_squares(4, 7):
        for step in range(1, 29):
            assert kt.exists((4, 7), clues={square: step}) == ((square, step) in possible)


def test_one_clue_on_a_large_board():
    assert_tour(kt.solve(300, clues={(7, 200): 12_345}), 300, 300, clues={(7, 200): 12_345})


def test_clues_as_a_grid_and_in_a_puzzle():
    tour = kt.solve((4, 5))
    grid = [[step if step % 2 else 0 for step in row] for row in tour.grid]
    clues = {square: step for step, square in enumerate(tour, 1) if step % 2}
    assert (
        kt.solve((4, 5), clues=grid)
        == kt.solve(kt.Puzzle(tour.board, clues))
        == kt.solve((4, 5), clues=clues)
    )
    assert kt.solve((4, 5), clues=tour.grid_array) == tour
    assert kt.solve((4, 5), clues={}, prefix=[]) == tour


@pytest.mark.parametrize(
    "board", [8, 9, 100, (3, 14), (3, 200), (4, 200), (201, 5), kt.Board(12, 12, [(5, 5), (5, 6)])], ids=str
)
def test_seeds_vary_the_tour_and_its_start(board):
    tours = [kt.solve(board, seed=seed) for seed in (0, 1, 2, 3, 4, -1, 2**64, 10**30)]
    assert len(set(tours)) == len(tours)
    assert len({tour[0] for tour in tours}) >= 3
    assert kt.solve(board, seed=3) == tours[3]

    one, other = (kt.solve(board, (0, 0), seed=seed) for seed in (1, 2))
    edges = [
        {frozenset(pair) for pair in zip(tour.path, tour.path[1:], strict=False)} for tour in (one, other)
    ]
    assert len(edges[0] - edges[1]) > len(one) // 10
    for tour in tours:
        assert_tour(tour, tour.board.rows, tour.board.cols, tour.board.holes)


def test_hard_clues_give_up_at_the_timeout():
    with pytest.raises(kt.GaveUpError) as caught:
        kt.solve(60, clues=clues_from_a_tour(60, 700, 0), timeout=0.05)
    assert caught.value.limit == "timeout"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(300))
def test_verdicts_match_cp_sat(seed):
    pytest.importorskip("ortools")
    from peers import cp_sat_tour

    draw = random.Random(seed)
    rows, cols = draw.randint(4, 14), draw.randint(6, 16)
    holes = balanced_holes(rows, cols, int(rows * cols * draw.uniform(0.02, 0.2)), draw)
    start, end = draw.sample(free_squares(rows, cols, holes), 2)
    constraints = draw.choice([{"closed": True}, {}, {"start": start}, {"start": start, "end": end}])
    expected = cp_sat_tour(rows, cols, holes, **constraints) is not None
    assert kt.exists(kt.Board(rows, cols, holes), **constraints) == expected
