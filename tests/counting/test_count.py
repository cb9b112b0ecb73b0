"""count against published figures, against tours, and against plain enumeration."""

import random
import threading

import pytest
from hypothesis import given

import knighttour as kt
from judge import free_squares, is_closed, meets
from knighttour import baseline
from strategies import balanced_holes, seeds, small_problem

# Undirected closed tours: OEIS A070030, A175855, A175881 and A193054.
CYCLES = {
    (3, 10): 16,
    (3, 42): 107141489725900544,
    (5, 8): 44202,
    (5, 20): 53034853662012222798,
    (5, 38): 2352622444655438705806553391345493395131580,
    (6, 7): 1067638,
    (6, 10): 239187240144,
    (6, 16): 16378998506224697063588,
}
# Directed tours: OEIS A118067, A079137, A083386 and A306281.
PATHS = {
    (1, 1): 1,
    (3, 6): 0,
    (3, 27): 15039729265856,
    (4, 22): 1008192626002544,
    (5, 5): 1728,
    (5, 17): 20729832217975340048,
    (6, 7): 779938932,
}


@pytest.mark.parametrize("size", CYCLES, ids=str)
def test_published_closed_tours(size):
    assert kt.count(size, closed=True, directed=False) == CYCLES[size]
    assert kt.count(size[::-1], closed=True) == 2 * CYCLES[size]


@pytest.mark.parametrize("size", PATHS, ids=str)
def test_published_tours(size):
    assert kt.count(size) == PATHS[size]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "closed", "expected"),
    [
        ((7, 7), None, 165_575_218_320),
        ((7, 8), None, 41_332_850_120_656),
        ((8, 8), True, 2 * 13_267_364_410_532),
    ],
)
def test_published_large_counts(size, closed, expected):
    assert kt.count(size, closed=closed) == expected


def test_conventions():
    assert [kt.count(5, directed=False), kt.count(1, directed=False)] == [864, 1]
    assert kt.count(6) == 6637920 == kt.count(6, closed=False) + 36 * kt.count(6, closed=True)
    assert kt.count(6, "c3", closed=True) == kt.count(6, closed=True, clues={"c3": 9}) == 19724
    assert kt.count(1001, closed=True) == kt.count((4, 10**8), closed=True) == 0


@given(seeds())
def test_count_and_tours_match_plain_enumeration(seed):
    size, constraints, tours = small_problem(seed)
    board = kt.Board(*size)
    expected = [path for path in tours if meets(path, **constraints)]
    unpinned = not any(constraints.get(name) for name in ("start", "end", "prefix", "clues"))
    if unpinned and constraints["closed"]:
        expected = [path for path in expected if path[0] == free_squares(*size)[0]]
    assert sorted(tour.path for tour in kt.tours(board, **constraints)) == sorted(expected)
    assert kt.count(board, **constraints) == len(expected)
    if constraints.keys() <= {"start", "closed"}:
        assert baseline.count(board, **constraints) == len(expected)
    if unpinned:

        def undirected(path):
            return min(path, path[:1] + path[:0:-1] if constraints["closed"] else path[::-1])

        listed = sorted(undirected(tour.path) for tour in kt.tours(board, **constraints, directed=False))
        assert listed == sorted(path for path in expected if path == undirected(path))
        assert kt.count(board, **constraints, directed=False) == len(listed)


@pytest.mark.parametrize("seed", range(40))
def test_the_sweep_matches_the_listing_on_larger_boards(seed):
    draw = random.Random(seed)
    rows, cols = draw.choice([(5, 7), (6, 6), (7, 7), (8, 8), (4, 10), (14, 3), (10, 9)])
    path = kt.solve((rows, cols), seed=seed).path
    left = draw.randint(28, 33)
    kept, holes = (path[:left], path[left:]) if seed % 2 else (path, ())
    constraints = {"prefix": kept[: len(kept) - left + 1], "closed": draw.choice([None, is_closed(kept)])}
    if seed % 3 == 0:
        constraints["end"] = kept[-1]
    board = kt.Board(rows, cols, holes)
    assert kt.count(board, **constraints) == len(set(kt.tours(board, **constraints))) > 0


def test_counts_with_a_clue_add_up():
    total = kt.count((5, 6), "a1")
    assert sum(kt.count((5, 6), "a1", clues={square: 15}) for square in free_squares(5, 6)) == total > 0


def test_counters_widen_in_both_halves():
    """The figure for 3 x n, far past 128 bits, comes out the same from halves that are not alike."""
    board = kt.Board(3, 300)
    by_second_square = [kt.count(board, closed=True, prefix=[(1, 0), second]) for second in [(0, 2), (2, 2)]]
    assert sum(by_second_square) == kt.count(board, closed=True) > 2**400
    assert by_second_square[0] == by_second_square[1]


def test_any_number_of_threads_gives_the_same():
    assert {kt.count((7, 8), closed=True, directed=False, threads=n) for n in (1, 5)} == {34_524_432_316}
    assert len({kt.count((5, 6), clues={"c3": 10}, threads=n) for n in (1, 3)}) == 1


def test_a_wide_board_with_few_tours_is_listed():
    path = kt.solve(14, seed=3).path
    board = kt.Board(14, 14, path[50:])
    assert kt.count(board, path[0]) == sum(1 for _ in kt.tours(board, path[0])) > 0


def test_progress_comes_from_the_calling_thread():
    calls = []
    kt.count(
        (7, 8),
        closed=True,
        threads=2,
        progress=lambda done, total: calls.append((done, total, threading.get_ident())),
    )
    assert len(calls) >= 2
    assert calls == sorted(calls)
    assert calls[-1][0] == calls[-1][1]
    assert {call[2] for call in calls} == {threading.get_ident()}


def test_an_error_in_progress_stops_the_count():
    with pytest.raises(ZeroDivisionError):
        kt.count(8, closed=True, progress=lambda done, total: 1 / 0)


@pytest.mark.parametrize("limit", [0, 10**5, 10**7])
def test_max_memory(limit):
    with pytest.raises(kt.GaveUpError, match=r"need.* \d.*B") as caught:
        kt.count((7, 8), closed=True, max_memory=limit)
    assert caught.value.limit == "max_memory"


def test_a_count_stops_when_other_processes_take_the_memory(monkeypatch):
    monkeypatch.setattr("knightcore.runtime._runtime.free_memory", lambda: 0)
    with pytest.raises(kt.GaveUpError, match="free memory"):
        kt.count(7)


@pytest.mark.parametrize(
    ("board", "constraints"),
    [
        (12, {}),
        (10, {"closed": True}),
        (40_000, {"start": "a1"}),
        (12, {"prefix": ["a1", "b3", "c5"]}),
        (kt.Board(30, 30, balanced_holes(30, 30, 20, random.Random(0), margin=3)), {}),
        (8, {"clues": {"d4": 20}}),
    ],
)
def test_what_is_out_of_reach_is_refused_unasked(board, constraints):
    with pytest.raises(kt.GaveUpError, match=r"would need|out of reach"):
        kt.count(board, **constraints, timeout=60)


def test_progress_is_one_run_over_the_counts_that_distinct_needs():
    calls = []
    assert kt.count(6, distinct=True, progress=lambda *call: calls.append(call)) == 414_870
    assert calls == sorted(calls)
