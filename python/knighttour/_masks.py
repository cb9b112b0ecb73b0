"""Masks: reads one into squares, and trims its shape until it has a closed tour."""

from __future__ import annotations

from collections.abc import Iterator
from numbers import Real
from typing import Any

import knightcore.model
from knightcore.construct import trimmed
from knightcore.runtime import Budget
from knighttour._validate.arguments import Move, is_ordered, wrong
from knighttour._validate.naming import spelled
from knighttour._validate.squares import Square, describe_square

MOST_SQUARES_TRIMMED = 4_000_000

# What trimming may take: a share of the shape, or so many squares if that is more.
_ALL_LOSSES = 1 / 4, 4
_ONE_THIN_PART = 1 / 20, 12
_ONE_SPECK = 1 / 500, 4

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_ACCEPTED = "rows of booleans or a 2-D array, true on the free squares"


def read_mask(mask: Any) -> tuple[int, int, set[Square]]:
    """Its rows, its columns and its holes."""
    if hasattr(mask, "__array__"):
        mask = mask.__array__()
    if getattr(mask, "ndim", 2) != 2:
        raise ValueError(f"mask must be {_ACCEPTED}, but it has {mask.ndim} dimensions")
    if hasattr(mask, "tolist"):
        mask = mask.tolist()
    lines: list[Any] = list(mask) if is_ordered(mask) else [None]
    if not all(map(is_ordered, lines)):
        raise wrong(TypeError, "mask", _ACCEPTED, mask)
    rows = [line.tolist() if hasattr(line, "tolist") else list(line) for line in lines]
    if len({len(row) for row in rows}) != 1 or not rows[0]:
        raise wrong(ValueError, "mask", "one or more rows of the same length", mask)
    _check_values(rows)
    holes = {(row, col) for row, values in enumerate(rows) for col, value in enumerate(values) if not value}
    if len(holes) == len(rows) * len(rows[0]):
        raise ValueError("mask must be true on at least one square")
    return len(rows), len(rows[0]), holes


def _check_values(rows: list[list[Any]]) -> None:
    """Python takes "#" and every shade of grey for true, which is seldom what was meant."""
    for kind, value in {type(value): value for row in rows for value in row}.items():
        if not issubclass(kind, Real) and kind.__name__ not in ("bool", "bool_"):
            raise wrong(TypeError, "each value in mask", "True or False", value)
    levels = set().union(*rows) - {0}
    if len(levels) > 1 or not all(level > 0 for level in levels):
        raise ValueError(
            "mask must hold only true and false; compare it with a threshold, as in `grey < 128`"
        )


def squares_to_trim(board: knightcore.model.Board, holes: frozenset[Square]) -> set[Square]:
    """Raises ValueError where more would go than a few squares here and there."""
    if board.area > MOST_SQUARES_TRIMMED:
        raise ValueError(f"a mask to trim has at most {MOST_SQUARES_TRIMMED:,} squares, not {board.area:,}")
    lost = {divmod(square, board.cols) for square in trimmed(board, Budget())}
    advice = spelled("Thicken or enlarge it", "Thicken it, or give a larger --size")
    if len(lost) == board.length:
        raise ValueError(f"the shape is too thin or too small for any closed tour. {advice}")

    steps = board.moves + _SIDES

    def is_too_much(squares: int, limit: tuple[float, int]) -> bool:
        return squares > max(limit[0] * board.length, limit[1])

    def is_kept(square: Square) -> bool:
        is_inside = 0 <= square[0] < board.rows and 0 <= square[1] < board.cols
        return is_inside and square not in holes and square not in lost

    def borders_the_rest(square: Square) -> bool:
        return any(map(is_kept, _around(square, steps)))

    for patch in sorted(_patches(lost, steps), key=len, reverse=True):
        neck = next(filter(borders_the_rest, patch), None)
        if neck is None and is_too_much(len(patch), _ONE_SPECK):
            raise ValueError(
                f"the shape is in pieces: no knight's move joins the {len(patch):,} squares around "
                f"{describe_square(patch[0], board.rows)} to the rest. Join them, or take one piece at a time"
            )
        if neck is not None and is_too_much(len(patch), _ONE_THIN_PART):
            raise ValueError(
                f"the shape is too thin near {describe_square(neck, board.rows)}: the best closed tour found "
                f"misses {len(patch):,} squares there, of {board.length:,}. {advice}"
            )
    if is_too_much(len(lost), _ALL_LOSSES):
        raise ValueError(
            f"the shape is too thin, or in many pieces: the best closed tour found misses {len(lost):,} "
            f"of its {board.length:,} squares. {advice}"
        )
    return lost


def _around(square: Square, steps: tuple[Move, ...]) -> list[Square]:
    return [(square[0] + down, square[1] + across) for down, across in steps]


def _patches(squares: set[Square], steps: tuple[Move, ...]) -> Iterator[list[Square]]:
    """The groups of squares that the steps join."""
    left = set(squares)
    for first in sorted(squares):
        if first in left:
            left.remove(first)
            patch = [first]
            for square in patch:  # It grows as it is read.
                found = [other for other in _around(square, steps) if other in left]
                left.difference_update(found)
                patch += found
            yield patch
