"""Every function that takes constraints, against a filtered list of all tours of a small board with holes."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from hypothesis import settings

import knighttour as kt
from judge import free_squares, is_closed
from symmetric_cases import (
    NAMES,
    PROBLEMS_PER_BOARD,
    as_listed,
    board_group,
    enumerated_board,
    has_symmetry,
    keeps,
    moves_of,
    symmetric_problem,
)

DRAWS_PER_TOUR = 25  # A fair sampler then misses a tour with a chance of 1e-11.
SEEDS = range(3 * settings().max_examples // 2)
BOARDS = range(len(SEEDS) // PROBLEMS_PER_BOARD)


def assert_one_is_found(board, constraints, paths, seed):
    assert kt.exists(board, **constraints) == bool(paths)
    for varied in None, seed:
        if paths:
            assert kt.solve(board, seed=varied, **constraints).path in paths
        else:
            with pytest.raises(kt.NoTourError):
                kt.solve(board, seed=varied, **constraints)


def assert_all_are_listed(board, constraints, listed):
    assert sorted(tour.path for tour in kt.tours(board, **constraints)) == listed
    rows = [row for batch in kt.tour_batches(board, size=5, **constraints) for row in batch.tolist()]
    assert sorted([divmod(square, board.cols) for square in row] for row in rows) == listed
    prefixes = kt.split(board, parts=3, **constraints)
    assert all(sum(path[: len(prefix)] == prefix for prefix in prefixes) == 1 for path in listed)


def assert_all_are_counted(board, constraints, listed):
    assert kt.count(board, threads=1, **constraints) == len(listed)
    with ThreadPoolExecutor(1) as pool:
        assert kt.count(board, threads=1, executor=pool, **constraints) == len(listed)


def assert_all_are_drawn(board, constraints, listed, seed):
    draws = kt.sample(board, seed=seed, **constraints)
    if listed:
        assert sorted(tour.path for tour in set(islice(draws, DRAWS_PER_TOUR * len(listed)))) == listed
    else:
        with pytest.raises(kt.NoTourError):
            next(draws)


def assert_undirected_agree(board, constraints, paths):
    undirected = {moves_of(path, constraints["closed"]) for path in paths}
    tours = list(kt.tours(board, directed=False, **constraints))
    assert len(tours) == len(undirected) == kt.count(board, directed=False, threads=1, **constraints)
    assert {moves_of(tour.path, constraints["closed"]) for tour in tours} == undirected


@pytest.mark.parametrize("seed", SEEDS)
def test_all_functions_under_all_constraints(seed):
    shape, constraints, paths = symmetric_problem(seed)
    board, listed = kt.Board(*shape), sorted(as_listed(paths, shape, constraints))
    assert_one_is_found(board, constraints, paths, seed)
    assert_all_are_listed(board, constraints, listed)
    assert_all_are_counted(board, constraints, listed)
    assert_all_are_drawn(board, constraints, listed, seed)
    if not any(constraints.get(name) for name in ("start", "end", "prefix", "clues")):
        assert_undirected_agree(board, constraints, paths)


@pytest.mark.parametrize("number", BOARDS)
def test_the_symmetries_of_a_tour(number):
    (rows, cols, holes), _, paths = enumerated_board(number)
    for path in paths[:40]:
        expected = {name for name in NAMES if has_symmetry(path, name, rows, cols, is_closed(path))}
        assert kt.solve(kt.Board(rows, cols, holes), prefix=path).symmetries == expected


@pytest.mark.parametrize("closed", [None, False, True])
@pytest.mark.parametrize("number", BOARDS)
def test_distinct_tours_are_one_of_each_class(number, closed):
    shape, names, every = enumerated_board(number)
    rows, cols, holes = shape
    choices = [None, None, *(name for name in names if name in NAMES)]
    symmetry = random.Random(f"{number} {closed}").choice(choices)
    maps = board_group(*shape)

    def class_of(path):
        return frozenset(moves_of([image(*square) for square in path], closed) for image in maps)

    first = free_squares(*shape)[0]
    paths = [path for path in every if not closed or path[0] == first]
    classes = {class_of(path) for path in paths if keeps(path, rows, cols, symmetry, closed=closed)}
    board, wanted = kt.Board(rows, cols, holes), {"closed": closed, "symmetry": symmetry, "distinct": True}
    tours = list(kt.tours(board, **wanted))
    assert len(tours) == len(classes) == kt.count(board, threads=1, **wanted)
    assert {class_of(tour.path) for tour in tours} == classes
    assert all(keeps(tour.path, rows, cols, symmetry, closed=closed) for tour in tours)


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 3), (2, 2), (3, 3), (3, 4)])
def test_one_square_has_the_symmetries_of_its_holes(rows, cols):
    for square in free_squares(rows, cols):
        board = kt.Board(rows, cols, set(free_squares(rows, cols)) - {square})
        expected = {name for name in NAMES if has_symmetry([square], name, rows, cols, False)}
        assert set(kt.solve(board).symmetries) == expected
        for name in NAMES:
            paths = [[square]] * (name in expected)
            assert_one_is_found(board, {"symmetry": name}, paths, 1)
            assert_all_are_listed(board, {"symmetry": name}, paths)
            assert_all_are_counted(board, {"symmetry": name}, paths)
            assert_all_are_drawn(board, {"symmetry": name}, paths, 1)
            assert kt.count(board, symmetry=name, distinct=True) == len(paths)
            assert len(list(kt.tours(board, symmetry=name, distinct=True))) == len(paths)
