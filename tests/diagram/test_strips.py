"""Strips on which the searches alone get lost. A timeout here only tells a hang from an answer."""

from itertools import islice

import numpy as np
import pytest

import knighttour as kt
from judge import assert_tour

HOLES = [(0, 67), (0, 73), (1, 97), (2, 48), (3, 42), (3, 105)]


@pytest.mark.parametrize(
    ("size", "clues"),
    [
        ((3, 17), {(1, 2): 38, (1, 3): 15}),
        ((3, 37), {(0, 26): 31, (2, 36): 65, (1, 28): 92}),
        ((4, 19), {(3, 10): 29, (3, 6): 5, (2, 8): 26}),
    ],
    ids=str,
)
def test_a_few_clues_with_no_tour(size, clues):
    assert not kt.exists(size, clues=clues, timeout=60)


def test_two_methods_that_take_turns_list_each_tour_once():
    every = np.concatenate([np.asarray(batch) for batch in kt.tour_batches((3, 12))])
    expected = every[(every[:, 8] == 18) & (every[:, 23] == 17)].tolist()
    found = [list(tour.indices) for tour in kt.tours((3, 12), clues={(1, 6): 9, (1, 5): 24})]
    assert sorted(found) == sorted(expected)
    assert len(found) > 50


def test_a_prefix_that_leads_nowhere():
    prefix = [(2, 44), (3, 46), (1, 45), (3, 44), (1, 43), (2, 41)]
    board = kt.Board(4, 113, HOLES)
    assert not kt.exists(board, prefix=prefix, timeout=60)
    assert list(kt.tours(board, prefix=prefix, timeout=60)) == []


def test_backtrack_past_that_prefix():
    assert_tour(kt.backtrack(kt.Board(4, 113, HOLES), (2, 44), timeout=60), 4, 113, HOLES, start=(2, 44))


def test_a_long_strip_with_holes():
    holes, ends = [(1, 881), (1, 1552), (2, 992), (2, 1833)], {"start": (2, 2640), "end": (1, 1125)}
    board = kt.Board(3, 3895, holes)
    assert_tour(kt.solve(board, **ends, timeout=60), 3, 3895, holes, **ends)
    found = set(islice(kt.tours(board, **ends, timeout=60), 20))
    assert len(found) == 20
    for tour in found:
        assert_tour(tour, 3, 3895, holes, **ends)
