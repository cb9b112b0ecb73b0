"""tour_batches, and listings that are long enough for a diagram to take over."""

import numpy as np
import pytest

import knighttour as kt
from judge import assert_tour


def rows_of(board, **constraints):
    return np.concatenate([np.asarray(batch) for batch in kt.tour_batches(board, **constraints)])


@pytest.mark.parametrize(
    ("size", "constraints"),
    [
        ((5, 6), {"closed": False}),
        ((6, 6), {"closed": True}),
        ((5, 7), {"start": (2, 2)}),
        ((5, 7), {"end": (2, 2)}),
        ((6, 6), {"end": (2, 2)}),
        ((3, 11), {"directed": False}),
        ((6, 6), {"prefix": [(2, 2), (0, 3)]}),
        ((6, 7), {"closed": True, "prefix": [(2, 2), (0, 3)], "using": [((3, 3), (1, 4))]}),
        ((6, 7), {"closed": True, "clues": {(2, 2): 42, (0, 3): 41}, "using": [((3, 3), (1, 4))]}),
        ((6, 7), {"closed": True, "start": (2, 2), "end": (0, 3), "using": [((3, 3), (1, 4))]}),
    ],
    ids=str,
)
def test_each_tour_comes_once(size, constraints):
    paths, cols = rows_of(size, **constraints), size[1]
    assert len(paths) == len(set(map(bytes, paths))) == kt.count(size, **constraints) > 4000
    assert (np.sort(paths) == np.arange(size[0] * cols)).all()
    assert (abs(np.diff(paths // cols) * np.diff(paths % cols)) == 2).all()
    pins = {name: value for name, value in constraints.items() if name not in ("directed", "using")}
    for path in paths[:: len(paths) // 30]:
        assert_tour(kt.verify([divmod(int(index), cols) for index in path], size), *size, **pins)


def test_batches_are_the_tours_and_stay_valid():
    batches = list(kt.tour_batches(5, size=500))
    assert [batch.shape for batch in batches] == [(500, 25)] * 3 + [(228, 25)]
    assert all(batch.readonly and batch.format == "i" for batch in batches)
    assert [row for batch in batches for row in batch.tolist()] == [
        list(tour.indices) for tour in kt.tours(5)
    ]


def test_a_large_board_gets_fewer_rows():
    batch = next(kt.tour_batches(60, closed=True, size=10**30))
    assert 1 < len(batch) < 10_000
    assert batch.shape[1] == 3600


def test_no_tour_is_no_batch():
    assert list(kt.tour_batches(4)) == []


def test_a_timeout_loses_no_row():
    batches, rows = kt.tour_batches((5, 6), timeout=0), []
    while True:
        try:
            rows += map(bytes, np.asarray(next(batches)))
        except kt.GaveUpError:
            continue
        except StopIteration:
            break
    assert len(rows) == len(set(rows)) == 37_568


@pytest.mark.parametrize(
    ("size", "error"), [(0, ValueError), (-1, ValueError), (2.5, TypeError), (None, TypeError)]
)
def test_a_bad_size(size, error):
    with pytest.raises(error, match="size"):
        kt.tour_batches(5, size=size)
