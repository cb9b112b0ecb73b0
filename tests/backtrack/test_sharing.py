"""Threads change nothing in the literal search but its time. They start after about a million placements."""

import _thread

import pytest

import knighttour as kt
from lanes import WIDTHS, literal_with


def outcome(*arguments, **options):
    try:
        tour = kt.backtrack(*arguments, prune=False, **options)
    except (kt.NoTourError, kt.GaveUpError) as error:
        return type(error), error.placements, getattr(error, "path", None)
    return kt.Tour, tour.placements, tour.path


class Starts:
    """Counts the threads that are asked for, and refuses those past `allowed`."""

    def __init__(self):
        self.asked, self.allowed = 0, 1000


@pytest.fixture
def starts(monkeypatch):
    starts, start = Starts(), _thread.start_new_thread

    def start_or_refuse(*arguments):
        starts.asked += 1
        if starts.asked > starts.allowed:
            raise RuntimeError("can't start new thread")
        start(*arguments)

    monkeypatch.setattr(_thread, "start_new_thread", start_or_refuse)
    return starts


@pytest.mark.parametrize("bits", WIDTHS)
def test_a_known_count_with_each_width(bits, starts):
    tour = literal_with(bits, 8, (1, 1), threads=2)
    assert (tour, tour.placements, starts.asked) == (kt.backtrack(8, (1, 1)), 11_696_852, 1)


@pytest.mark.parametrize("threads", [2, 3, 16, 10**6])
def test_the_original_example(threads, starts):
    assert outcome(8, (2, 0), threads=threads) == (kt.Tour, 210_143_950, kt.backtrack(8, (2, 0)).path)
    assert 1 <= starts.asked < min(threads, 32)


@pytest.mark.parametrize(
    ("board", "start", "closed"), [(6, (2, 2), True), (5, (0, 1), None), (6, (0, 3), False)]
)
def test_searches_whose_pockets_may_hold_a_tour(board, start, closed):
    assert outcome(board, start, closed=closed, threads=3) == outcome(board, start, closed=closed)


@pytest.mark.parametrize("board", [12, 40, (3, 100), (4, 100), kt.Board(9, 9, ["e5"])], ids=str)
@pytest.mark.parametrize("limit", [2**20, 2**20 + 1, 1_500_007, 9_000_001])
def test_the_walk_at_a_limit(board, limit):
    plain = outcome(board, max_placements=limit, batched=False)
    assert outcome(board, max_placements=limit, threads=3) == plain


@pytest.mark.parametrize("limit", [150_000_001, 210_143_949, 210_143_950])
def test_a_limit_that_leaves_room_for_large_pockets(limit):
    assert outcome(8, (2, 0), max_placements=limit, threads=4) == outcome(8, (2, 0), max_placements=limit)


def test_a_timeout_reports_placements_that_were_made():
    kind, placements, path = outcome(12, timeout=0.05, threads=3)
    assert (kind, placements, path) == outcome(12, max_placements=placements)


@pytest.mark.parametrize("allowed", [0, 1])
def test_a_system_that_has_too_few_threads(starts, allowed):
    starts.allowed = allowed
    assert outcome(8, (2, 0), threads=4)[1] == 210_143_950
    assert starts.asked == allowed + 1


def test_a_short_search_starts_no_thread(starts):
    assert (outcome(5, (2, 4), threads=4)[1], starts.asked) == (82_023, 0)
