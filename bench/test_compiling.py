"""The classroom program's own example, 8x8 from (2, 0), against the same search in plain C."""

import ctypes
import os
import shlex
import subprocess
from pathlib import Path

import pytest

import knighttour as kt
from lanes import LANES, literal_with

GROUP = "Backtracking, 8x8 from (2, 0), 210,143,950 placements"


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


def test_compiled(race):
    tour = race(GROUP, "compiled", lambda: kt.backtrack(8, (2, 0), prune=False), seconds=3)
    race.agree((tour.grid, tour.placements))


@pytest.mark.parametrize("name", ["AVX2", "portable"])
def test_narrower_vectors(race, name):
    tour = race(GROUP, f"compiled, {name} code", lambda: literal_with(LANES[name], 8, (2, 0)), seconds=3)
    race.agree((tour.grid, tour.placements))
