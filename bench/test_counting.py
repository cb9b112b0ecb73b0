"""count against plain enumeration, against Graphillion, and on the largest boards in reach."""

import pytest

import knighttour as kt
from fresh_process import linux_only, value_and_peak
from knighttour import baseline
from peers import graphillion_cycles


@pytest.mark.parametrize("rival", ["baseline.count", "count"])
def test_against_plain_enumeration(race, rival):
    count = kt.count if rival == "count" else baseline.count
    race.agree(race("count: 4x5, all tours", rival, lambda: count((4, 5))))


@pytest.mark.parametrize("rival", [pytest.param("Graphillion", marks=pytest.mark.peer), "count"])
def test_against_graphillion(race, rival):
    if rival == "Graphillion":
        pytest.importorskip("graphillion")
        graphillion_cycles.cache_clear()
        total = race("count: 6x7 closed", rival, lambda: graphillion_cycles(6, 7).len(), rounds=1)
    else:
        total = race("count: 6x7 closed", rival, lambda: kt.count((6, 7), closed=True, directed=False))
    assert total == 1_067_638


@pytest.mark.parametrize("length", [40, 80, 160])
def test_long_boards(race, length):
    total = race("count: 5 x n closed", f"5x{length}", lambda: kt.count((5, length), closed=True))
    race.note(f"5x{length}: {len(str(total))} digits")


@pytest.mark.parametrize(
    ("name", "size", "closed", "expected"),
    [
        ("3x16, all tours", (3, 16), None, 17_273_760),
        ("7x8 closed", (7, 8), True, 2 * 34_524_432_316),
        pytest.param("7x7, all tours", 7, None, 165_575_218_320, marks=pytest.mark.slow),
        pytest.param("8x8 closed", 8, True, 2 * 13_267_364_410_532, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("threads", [1, None])
def test_published_counts(race, name, size, closed, expected, threads):
    rival, rounds = "one thread" if threads else "all cores", 1 if expected > 10**11 else None
    assert (
        race(f"count: {name}", rival, lambda: kt.count(size, closed=closed, threads=threads), rounds)
        == expected
    )


@pytest.mark.parametrize(
    ("piece", "side", "expected"),
    [("wazir", 12, 1_076_226_888_605_605_706), ("king", 8, 961_742_089_476_282_321_684)],
)
@pytest.mark.parametrize("threads", [1, None])
def test_published_counts_of_other_pieces(race, piece, side, expected, threads):
    """OEIS A003763 and A140519."""
    board, rival = kt.Board(side, piece=piece), "one thread" if threads else "all cores"
    name = f"count: {piece}, {side}x{side} closed"
    assert race(name, rival, lambda: kt.count(board, closed=True, threads=threads)) == 2 * expected


@linux_only
@pytest.mark.parametrize(
    ("name", "arguments", "gigabytes", "expected"),
    [
        ("closed", "closed=True", 0.256, 2 * 13_267_364_410_532),
        # Of all pairs of ends, this has the highest forecast. The count is our own, from other cuts.
        ("from b8 to f3", "start='b8', end='f3'", 1.5, 4_188_002_138_569),
        pytest.param(
            "all tours", "start=None", 8, 19_591_828_170_979_904, marks=pytest.mark.slow, id="all_tours"
        ),
    ],
)
def test_the_chessboard_in_passes(race, name, arguments, gigabytes, expected):
    limit = int(gigabytes * 1e9)
    call = f"kt.count(8, {arguments}, max_memory={limit})"
    total, peak = race(f"count: 8x8 {name}, in {gigabytes} GB", "all cores", lambda: value_and_peak(call), 1)
    race.note(f"{total:,} tours, with a peak of {peak / 1e9:.2f} GB resident")
    assert total == expected
    assert peak <= limit
