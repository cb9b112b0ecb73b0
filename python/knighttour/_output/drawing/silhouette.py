"""Tells the blank paper around a shape from the holes in it."""

from __future__ import annotations

import re
from collections.abc import Iterator

_HOLE, _FREE = 0, 1
_OUTSIDE = b"\2"
_HOLES = re.compile(b"\0+")
_ALL_BUT_THE_OUTSIDE = bytes.maketrans(b"\0\1\2", b"\1\1\0")


def silhouette(flags: bytes, cols: int) -> bytes:
    """From 1 for a free square and 0 for a hole, row by row, to 0 for the outside and 1 for the rest.

    Holes that share a side make a gap. A gap is outside if it reaches the edge, or if it is wide, as
    the middle of a ring is. Left blank, any other could be taken for free squares.
    """
    # With a border of holes, all that reaches the edge is one gap.
    width = cols + 2
    rows = (b"\0" + flags[start : start + cols] + b"\0" for start in range(0, len(flags), cols))
    grid = bytearray().join([bytes(width), *rows, bytes(width)])
    for seed in (0, *_wide_places(grid, width)):
        _flood(grid, width, seed)
    inside = (grid[start + 1 : start + 1 + cols] for start in range(width, len(grid) - width, width))
    return b"".join(inside).translate(_ALL_BUT_THE_OUTSIDE)


def _wide_places(grid: bytearray, width: int) -> Iterator[int]:
    """Squares in the middle of three by three holes: one from each run of them."""
    free = int.from_bytes(grid, "big")  # As one integer, all the squares spread to their neighbours at once.
    for shift in (8, 8 * width):
        free |= free << shift | free >> shift
    near_free = free.to_bytes(len(grid) + width + 1, "big")[-len(grid) :]
    return (run.start() for run in _HOLES.finditer(near_free))


def _flood(grid: bytearray, width: int, seed: int) -> None:
    """Marks the seed's gap as outside, a run of holes at a time."""
    waiting = [seed]
    while waiting:
        square = waiting.pop()
        if grid[square] != _HOLE:
            continue
        row_start = square - square % width
        start = max(row_start, grid.rfind(_FREE, row_start, square) + 1)
        end = grid.find(_FREE, square, row_start + width)
        if end < 0:
            end = row_start + width
        grid[start:end] = _OUTSIDE * (end - start)
        for step in (-width, width):
            waiting += (run.start() for run in _HOLES.finditer(grid, start + step, end + step))
