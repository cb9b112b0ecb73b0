"""What each method earns: the work that it is there for, with the whole table and without that method."""

import time
from itertools import islice

import pytest

import knighttour as kt
from methods import without
from test_clues import lattice, puzzles_of, random_puzzle

CAP = 2  # Seconds for each request. One that is cut off counts as so many.
HOLED = kt.Board(4, 113, [(0, 67), (0, 73), (1, 97), (2, 48), (3, 42), (3, 105)])
DEAD_PREFIX = [(2, 44), (3, 46), (1, 45), (3, 44), (1, 43), (2, 41)]


def tours_of(board, most=1, source=kt.tours, **constraints):
    def request():
        deadline = time.perf_counter() + CAP  # A timeout only limits the wait for each item.
        for _ in islice(source(board, timeout=CAP, **constraints), most):
            if time.perf_counter() > deadline:
                raise TimeoutError

    return request


def first_tours(puzzles, most=1):
    return [tours_of(puzzle, most) for puzzle in puzzles]


# By question and method: the requests.
WORK = {
    ("any tour", "diagram"): lambda: [lambda: kt.exists(HOLED, prefix=DEAD_PREFIX, timeout=CAP)],
    ("first tour", "diagram"): lambda: [lambda: kt.backtrack(HOLED, (2, 44), timeout=CAP)],
    ("branch", "diagram"): lambda: [
        tours_of((6, 7), 1000, kt.tour_batches, closed=True),
        tours_of(HOLED, prefix=DEAD_PREFIX),
    ],
    ("clues", "learning"): lambda: first_tours([kt.make_puzzle(10, difficulty="hard", seed=1)], 2),
    ("clues", "annealing"): lambda: first_tours(random_puzzle((4, 60), 4, seed) for seed in range(6)),
    ("clues", "routing"): lambda: first_tours(puzzles_of(20, [0.15, 0.22], 2)),
    ("clues", "gap_search"): lambda: first_tours(random_puzzle(lattice(7, 2), 3, seed) for seed in range(6)),
    ("clues", "cases"): lambda: [
        tours_of(10, closed=True, symmetry="quarter-turn", clues={(1, 6): 18, (6, 8): 53}),
        tours_of((9, 8), closed=True, symmetry="half-turn", clues={(6, 1): 60, (1, 2): 72, (5, 4): 30}),
    ],
    ("clues", "diagram"): lambda: [tours_of((4, 22), clues={(0, 8): 25, (1, 10): 36, (0, 12): 5})],
    ("draws", "refining"): lambda: [tours_of((4, 50), 100, kt.sample, seed=1)],
    ("draws", "pool"): lambda: [tours_of(kt.make_puzzle(12, seed=1), 100, kt.sample, seed=1)],
}


def unanswered(requests):
    count = 0
    for request in requests:
        began = time.perf_counter()
        try:
            request()
        except (kt.GaveUpError, TimeoutError):
            time.sleep(max(0, began + CAP - time.perf_counter()))
            count += 1
    return count


@pytest.mark.slow
@pytest.mark.parametrize("rival", ["without", "with"])
@pytest.mark.parametrize(("question", "method"), WORK)
def test_a_method_earns_its_place(race, question, method, rival):
    requests = WORK[question, method]()
    with without(question, method if rival == "without" else None):
        lost = race(f"methods: {question}, {method}", f"{rival} it", lambda: unanswered(requests), rounds=1)
    if lost:
        race.note(f"{rival} it, {lost} of {len(requests)} had no answer within {CAP} s")
    assert rival == "without" or not lost
