"""What compiling gives: the same search, placement for placement, in Python, in C and in Cython."""

import ctypes
import functools
import os
import shlex
import subprocess
from pathlib import Path

import pytest

import knighttour as kt
from knighttour import baseline

LITERAL = functools.partial(kt.backtrack, prune=False)

# A board and a start.
WORK = {"5x5": (5, (2, 4)), "6x6": (6, (4, 3))}


@pytest.mark.parametrize("work", WORK)
@pytest.mark.parametrize("implementation", ["python", "cython"])
def test_literal_search(race, work, implementation):
    search = baseline.backtrack if implementation == "python" else LITERAL
    tour = race(f"compiling: literal search, {work}", implementation, lambda: search(*WORK[work]))
    race.agree((tour.path, tour.placements))


@pytest.mark.parametrize("implementation", ["python", "cython"])
def test_literal_search_past_64_squares(race, implementation):
    search = baseline.backtrack if implementation == "python" else LITERAL

    def walk_so_far():
        with pytest.raises(kt.GaveUpError) as caught:
            search(12, max_placements=3_000_000)
        return caught.value.path

    race.agree(race("compiling: literal search, 12x12, 3 million placements", implementation, walk_so_far))


@pytest.mark.parametrize("side", [8, 50])
@pytest.mark.parametrize("implementation", ["python", "cython"])
def test_warnsdorff(race, side, implementation):
    search = baseline.warnsdorff if implementation == "python" else kt.warnsdorff
    tour = race(f"compiling: Warnsdorff, {side}x{side}", implementation, lambda: search(side))
    race.agree((tour.path, tour.placements))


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


@pytest.mark.parametrize("implementation", ["textbook C", "cython"])
def test_against_plain_c(race, textbook_c, implementation):
    def cython():
        tour = LITERAL(8, (2, 0))
        return tour.grid, tour.placements

    search = cython if implementation == "cython" else textbook_c
    race.agree(race("compiling: literal search, 8x8 from (2, 0)", implementation, search))
