"""The literal search makes its placements out of order, and no width of vector may let that show."""

import functools
import platform
import random
from pathlib import Path

import pytest

import knighttour as kt
from judge import DOWN_FIRST, free_squares
from knighttour import baseline
from lanes import WIDTHS, literal_with


@pytest.fixture(params=WIDTHS, ids="{} bits".format)
def literal(request):
    return functools.partial(literal_with, request.param)


def outcome(search, *arguments, **options):
    try:
        tour = search(*arguments, **options)
    except kt.NoTourError as error:
        return "no tour", error.placements
    except kt.GaveUpError as error:
        return "gave up", error.placements, error.path
    return "tour", tour.placements, tour.path


@functools.cache
def plainly(board, start, **options):
    return outcome(baseline.backtrack, board, start, **options)


# Counted by the two classroom programs, in C and in C++.
@pytest.mark.parametrize(
    ("side", "start", "order", "placements"),
    [
        (6, (0, 3), "down-first", 2_173_310),
        (6, (1, 2), "clockwise", 1_185_413),
        (8, (0, 0), "clockwise", 3_242_065),
        (8, (7, 0), "clockwise", 8_250_733),
        (8, (1, 1), "down-first", 11_696_852),
    ],
)
def test_known_counts(literal, side, start, order, placements):
    tour = literal(side, start, order=order)
    assert (tour, tour.placements) == (kt.backtrack(side, start, order=order), placements)


def test_a_search_that_finds_nothing(literal):
    assert outcome(literal, 5, (1, 2), order="clockwise") == ("no tour", 1_028_893)


@pytest.mark.parametrize("board", [6, (7, 9), 8, 12, 40, (3, 300), (4, 30), kt.Board(9, 9, ["e5"])], ids=str)
@pytest.mark.parametrize("limit", [255, 256, 257, 4097, 100_003])
def test_the_walk_at_a_limit(literal, board, limit):
    assert outcome(literal, board, (1, 1), max_placements=limit) == plainly(
        board, (1, 1), max_placements=limit
    )


def test_every_limit_in_a_stretch(literal):
    for limit in range(3000, 3150):
        assert outcome(literal, 7, max_placements=limit) == plainly(7, (0, 0), max_placements=limit)


@pytest.mark.parametrize("short_by", [0, 1, 2, 30, 1000])
def test_a_limit_close_before_the_tour(literal, short_by):
    limit = 82_023 - short_by
    found = outcome(literal, 5, (2, 4), max_placements=limit)
    assert found[:2] == ("gave up" if short_by else "tour", limit)
    assert found == plainly(5, (2, 4), max_placements=limit)


def test_a_limit_close_before_the_end_of_a_search_with_no_tour(literal):
    placements = plainly((4, 5), (1, 1))[1]
    assert outcome(literal, (4, 5), (1, 1), max_placements=placements) == ("no tour", placements)
    assert outcome(literal, (4, 5), (1, 1), max_placements=placements - 1)[:2] == ("gave up", placements - 1)


def test_random_boards_orders_and_ends(literal):
    """A tour with the wrong ends must not stop a batch, and one with the right ends must."""
    draw, kinds = random.Random(0), set()
    for _ in range(80):
        rows, cols = draw.choice([(3, 10), (4, 6), (5, 5), (5, 6), (6, 6), (7, 7), (5, 14)])
        start, *holes = draw.sample(free_squares(rows, cols), draw.choice([1, 1, 1, 3, 5]))
        board, closed = kt.Board(rows, cols, holes), draw.choice([None, True, False])
        options = {"order": tuple(draw.sample(DOWN_FIRST, 8)), "closed": closed, "max_placements": 40_000}
        found = outcome(literal, board, start, **options)
        assert found == plainly(board, start, **options)
        kinds.add(found[0])
    assert len(kinds) == 3


def test_the_widths_agree_on_a_long_search_for_a_closed_tour():
    found = [outcome(literal_with, bits, 6, (2, 2), closed=True) for bits in WIDTHS]
    assert found[0][2] == kt.backtrack(6, (2, 2), closed=True).path
    assert found.count(found[0]) == len(found)


def test_a_long_search_in_large_pockets(literal):
    plain = outcome(kt.backtrack, 12, prune=False, batched=False, max_placements=20_000_003)
    assert outcome(literal, 12, max_placements=20_000_003) == plain


def test_the_widest_vectors_are_those_that_linux_reports():
    if platform.system() != "Linux" or platform.machine() != "x86_64":
        pytest.skip("reads the flags of an x86 processor")
    flags = set(Path("/proc/cpuinfo").read_text().split())
    needs = {0: set(), 128: {"ssse3"}, 256: {"avx2"}, 512: {"avx512bw", "avx512_vbmi2"}}
    assert [bits for bits in needs if needs[bits] <= flags] == WIDTHS
