"""Batches: each width of vector, and threads, against plain C. Strips are their worst case."""

import ctypes
import os
import shlex
import subprocess
from functools import partial
from pathlib import Path

import pytest

import knighttour as kt
from knighttour import baseline
from lanes import WIDTHS, literal_with

GROUP = "Backtracking, 8x8 from (2, 0), 210,143,950 placements"
ON_STRIPS = {"baseline": baseline.backtrack, "batches": partial(kt.backtrack, prune=False)}


@pytest.fixture
def textbook_c(tmp_path):
    library = tmp_path / "textbook.so"
    compiler = shlex.split(os.environ.get("CC", "cc"))
    flags = ["-O3", "-shared", "-fPIC", "-DROWS=8", "-DCOLS=8"]
    subprocess.run([*compiler, *flags, Path(__file__).with_name("textbook.c"), "-o", library], check=True)
    search = ctypes.CDLL(str(library)).search
    search.restype = ctypes.c_longlong

    def run():
        grid = (ctypes.c_int * 8 * 8)()
        placements = search(2, 0, grid)
        return [list(row) for row in grid], placements

    return run


@pytest.mark.skipif(os.name != "posix", reason="compiles with cc")
def test_textbook_c(race, textbook_c):
    race.agree(race(GROUP, "textbook C", textbook_c, rounds=2))


@pytest.mark.parametrize("bits", WIDTHS)
def test_widths(race, bits):
    name = f"batches, {bits}-bit vectors" if bits else "batches, portable"
    tour = race(GROUP, name, lambda: literal_with(bits, 8, (2, 0)), seconds=2)
    race.agree((tour.grid, tour.placements))


def test_threads(race):
    tour = race(
        GROUP, "batches, 2 threads", lambda: kt.backtrack(8, (2, 0), prune=False, threads=2), seconds=2
    )
    race.agree((tour.grid, tour.placements))


@pytest.mark.parametrize("rival", ON_STRIPS)
@pytest.mark.parametrize("board", [(3, 100), (4, 50), (4, 100), (5, 50)], ids=str)
def test_strips(race, board, rival):
    def walk_at_the_limit():
        with pytest.raises(kt.GaveUpError) as caught:
            ON_STRIPS[rival](board, max_placements=3_000_000)
        return caught.value.path

    race.agree(race("Backtracking, {}x{}, the first 3,000,000".format(*board), rival, walk_at_the_limit))
