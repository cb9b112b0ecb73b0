"""Counts of symmetric and of distinct tours, against those in print.

"Knuth" is The Art of Computer Programming, pre-fascicle 8A, answers 137 to 139.
"Jelliss" is Knight's Tour Notes.
"""

from itertools import islice

import pytest

import knighttour as kt

slow = pytest.mark.slow


@pytest.mark.parametrize(
    ("size", "closed", "symmetry", "expected"),
    [
        ((3, 4), None, "half-turn", 4),  # Twice OEIS A169776.
        ((3, 13), None, "half-turn", 320),
        ((3, 19), None, "half-turn", 18_304),
        ((4, 5), None, "half-turn", 6),  # Twice OEIS A328340.
        ((4, 19), None, "half-turn", 655_956),
        ((6, 6), True, "half-turn", 78),  # Jelliss.
        ((6, 6), True, "quarter-turn", 10),
        ((3, 10), True, "half-turn", 4),  # Knuth, from here on.
        ((3, 16), True, "half-turn", 48),
        ((3, 30), True, "mirror-left-right", 248_816),
        ((5, 6), True, "half-turn", 0),
        ((5, 6), True, "mirror-left-right", 4),
        ((5, 8), True, "half-turn", 22),
        ((5, 18), True, "half-turn", 215_779_532),
        ((6, 7), True, "half-turn", 564),
        ((6, 7), True, "mirror-top-bottom", 530),
        ((6, 15), True, "mirror-top-bottom", 2_082_753_196),
        ((7, 8), True, "half-turn", 21_968),
        ((8, 8), True, "half-turn", 2_432_932),
        ((10, 10), True, "quarter-turn", 831_804),
        pytest.param((7, 14), True, "half-turn", 631_401_645_714, marks=slow),
        pytest.param((7, 14), True, "mirror-left-right", 539_780_910_056, marks=slow),
        pytest.param((8, 9), True, "half-turn", 17_072_474, marks=slow),
    ],
    ids=str,
)
def test_symmetric_counts(size, closed, symmetry, expected):
    wanted = {"closed": closed, "symmetry": symmetry, "directed": False}
    assert kt.count(size, **wanted) == expected
    if expected < 1000:
        assert len(set(kt.tours(size, **wanted))) == expected


@pytest.mark.parametrize(
    ("size", "closed", "symmetry", "expected"),
    [
        ((3, 4), None, None, 3),  # OEIS A169777.
        ((3, 10), None, None, 773),
        ((3, 19), None, None, 76_442_996),
        ((4, 7), None, None, 1603),  # OEIS A328341.
        ((4, 14), None, None, 270_896_326),
        ((3, 10), True, None, 6),  # OEIS A169769.
        ((3, 30), True, None, 31_542_464_952),
        ((6, 6), True, None, 1245),  # Jelliss.
        ((6, 6), True, "quarter-turn", 5),
        ((10, 10), True, "quarter-turn", 415_902),  # Marlow, in Knuth.
        pytest.param((8, 8), True, None, 1_658_420_855_433, marks=slow),  # McKay, in Knuth.
    ],
    ids=str,
)
def test_distinct_counts(size, closed, symmetry, expected):
    wanted = {"closed": closed, "symmetry": symmetry, "distinct": True}
    assert kt.count(size, **wanted) == expected
    if expected < 2000:
        assert len(set(kt.tours(size, **wanted))) == expected


@pytest.mark.parametrize("closed", [None, True])
@pytest.mark.parametrize("side", [8, 12])
def test_distinct_tours_of_a_large_board_keep_coming(side, closed):
    assert len(set(islice(kt.tours(side, closed=closed, distinct=True, timeout=30), 500))) == 500
