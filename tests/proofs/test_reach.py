"""The quick proof that a piece cannot reach the whole board."""

from itertools import product
from math import gcd

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knighttour as kt
from knightcore.model import Board, Problem
from knightcore.proofs import check_quickly
from knightcore.runtime.outcomes import Impossible, Proof
from pieces import LEAPS, is_leap


def squares_apart(board):
    try:
        check_quickly(Problem(board, (), None))
    except Impossible as impossible:
        return impossible.squares if impossible.proof is Proof.PIECES else None
    return None


@given(
    st.sets(st.sampled_from(LEAPS), min_size=1, max_size=3), st.integers(1, 9), st.integers(1, 12), st.data()
)
def test_no_walk_joins_the_squares_that_it_names(leaps, rows, cols, data):
    holes = data.draw(st.sets(st.integers(0, rows * cols - 1), max_size=rows * cols - 1))
    apart = squares_apart(Board(rows, cols, holes, tuple(sorted(leaps))))
    if apart:
        assert holes.isdisjoint(apart)
        left, reached = set(product(range(rows), range(cols))), [divmod(apart[0], cols)]
        for square in reached:
            onward = {other for other in left if is_leap(leaps, square, other)}
            left -= onward
            reached += onward
        assert divmod(apart[1], cols) not in reached


@pytest.mark.parametrize("leap", [(a, b) for b in range(2, 8) for a in range(1, b) if (a, b) != (1, 2)])
def test_it_finds_every_case_of_knuths_theorem(leap):
    shorter, longer = leap
    for rows in range(1, 2 * longer + 2):
        is_connected = gcd(longer + shorter, longer - shorter) == 1 and rows >= shorter + longer
        assert (squares_apart(Board(rows, 100, (), (leap,))) is None) == is_connected, rows


@pytest.mark.parametrize(
    ("size", "piece"), [((40_000, 40_000), "camel"), ((40_000, 40_000), (0, 3)), ((20, 10**8), (11, 12))]
)
def test_a_board_too_large_to_search_is_told_so(size, piece):
    with pytest.raises(kt.NoTourError) as caught:
        kt.solve(kt.Board(*size, piece=piece))
    assert caught.value.reason == "disconnected"
