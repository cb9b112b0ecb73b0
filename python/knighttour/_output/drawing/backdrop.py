"""The board itself: its squares, holes, rules and coordinates."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise

from knighttour._board import free_flags
from knighttour._output.drawing.colours import HEAT, along, mix
from knighttour._output.drawing.layout import Layout
from knighttour._output.drawing.shapes import Boxes, Chequers, Run, Segment, Shape, Strokes, Text
from knighttour._output.drawing.silhouette import silhouette
from knighttour._validate.squares import Square, file_name

_FLAGGED = re.compile(b"\1+")


def board_shapes(layout: Layout) -> Iterator[Shape]:
    style, palette = layout.style, layout.palette
    free = bytes(free_flags(layout.subject.board))
    drawn = _drawn_squares(layout, free)
    if style.chequers:
        runs = _runs(_rows(free, layout.cols))
        yield _boxes(runs, palette.light)
        yield Chequers(_from_a_dark_square(runs, layout.rows), palette.dark)
    if drawn != free:
        shaded = _combined(drawn, free, operator.xor)
        yield _boxes(_runs(_rows(shaded, layout.cols)), palette.hole)
    for row, col in layout.subject.heat:
        yield Boxes([(col, row, 1, 1)], colour_under(layout, (row, col)))
    if style.bare:
        return
    if style.ruled or not style.chequers:
        # Beside the line of a walk, black rules would be taken for moves.
        is_black = style.ruled and not (style.line and layout.last > 0)
        colour = palette.ink if is_black else mix(palette.ink, palette.ground, 0.75)
        yield Strokes(_borders(drawn, layout.cols, operator.and_), colour, min(0.05, layout.pixel))
    outline = _borders(drawn, layout.cols, operator.xor)
    yield Strokes(outline, palette.faint, min(0.25, (3 if style.ruled else 1) * layout.pixel))


def colour_under(layout: Layout, square: Square) -> str:
    palette = layout.palette
    if square in layout.subject.heat:
        return along(heat_scale(layout), layout.subject.heat[square])
    if not layout.style.chequers:
        return palette.ground
    return palette.dark if _is_dark(*square, layout.rows) else palette.light


def heat_scale(layout: Layout) -> Sequence[str]:
    return (layout.palette.ground, layout.palette.ink) if layout.style.ruled else HEAT


def _is_dark(row: int, col: int, rows: int) -> bool:
    """As in chess, a1 is dark."""
    return (rows - 1 - row + col) % 2 == 0


def _drawn_squares(layout: Layout, free: bytes) -> bytes:
    """A flag for each square, row by row: 1 if it is free or a shaded hole, and 0 if it is blank paper."""
    if layout.style.holes is None and layout.subject.board.holes:
        return silhouette(free, layout.cols)
    return b"\1" * len(free) if layout.style.holes else free


def _rows(flags: bytes, cols: int) -> list[bytes]:
    return [flags[start : start + cols] for start in range(0, len(flags), cols)]


def _runs(rows: Sequence[bytes]) -> list[Run]:
    return [
        (row, run.start(), len(run[0])) for row, flags in enumerate(rows) for run in _FLAGGED.finditer(flags)
    ]


def _boxes(runs: Sequence[Run], fill: str) -> Boxes:
    """Equal runs in rows that follow each other make one box."""
    boxes: list[tuple[int, int, int, int]] = []
    for col, length, row in sorted((col, length, row) for row, col, length in runs):
        left, top, width, height = boxes[-1] if boxes else (0, 0, 0, 0)
        if (left, width, top + height) == (col, length, row):
            boxes[-1] = left, top, width, height + 1
        else:
            boxes.append((col, row, length, 1))
    return Boxes(boxes, fill)


def _from_a_dark_square(runs: Sequence[Run], rows: int) -> list[Run]:
    trimmed = [
        (row, col, length) if _is_dark(row, col, rows) else (row, col + 1, length - 1)
        for row, col, length in runs
    ]
    return [run for run in trimmed if run[2]]


def _borders(flags: bytes, cols: int, rule: Callable[[int, int], int]) -> list[Segment]:
    """The sides of squares where `rule` holds for the flags on either hand."""
    rows, columns = _rows(flags, cols), [flags[col::cols] for col in range(cols)]
    across = [((start, y), (start + length, y)) for y, start, length in _runs(_seams(rows, rule))]
    down = [((x, start), (x, start + length)) for x, start, length in _runs(_seams(columns, rule))]
    return [*across, *down]


def _seams(lines: list[bytes], rule: Callable[[int, int], int]) -> list[bytes]:
    blank = bytes(len(lines[0]))
    return [_combined(one, other, rule) for one, other in pairwise([blank, *lines, blank])]


def _combined(one: bytes, other: bytes, rule: Callable[[int, int], int]) -> bytes:
    # As one integer, a whole line of flags goes through the rule at once.
    return rule(int.from_bytes(one, "big"), int.from_bytes(other, "big")).to_bytes(len(one), "big")


def coordinates(layout: Layout, gap: float) -> Iterator[Shape]:
    """The files below the board and the ranks to its left, `gap` further out than usual."""
    font, colour = layout.font, layout.palette.faint
    widest_file = font * (0.5 + 0.65 * len(file_name(layout.cols - 1)))
    for col in _ticks(layout.cols, widest_file):
        yield Text((col + 0.5, layout.rows + gap + font), file_name(col), font, colour)
    for rank in _ticks(layout.rows, 1.25 * font):
        yield Text((-gap - 0.5 * font, layout.rows - rank - 0.5), str(rank + 1), font, colour, "end")


def _ticks(length: int, room: float) -> list[int]:
    """The lines to label: every 1st, 2nd, 10th, 20th ..., so that each label has this much room."""
    strides: Iterator[int] = (step * 10**power for power in count() for step in (1, 2, 5))
    stride = next(stride for stride in strides if stride >= room)
    if stride <= 2:
        return list(range(0, length, stride))
    stride *= 2  # With fewer labels than lines, sparse ones read better.
    return [0, *range(stride - 1, length, stride)]
