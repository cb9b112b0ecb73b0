"""Where everything in the picture of a tour goes, whatever the format."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import count, pairwise
from typing import NamedTuple

from knighttour._output.drawing.route import Route
from knighttour._output.drawing.shapes import (
    FAINT,
    INK,
    PAPER,
    Band,
    Disc,
    Point,
    Polygon,
    Shape,
    Stroke,
    Text,
)
from knighttour._validate.arguments import as_first, as_flag, as_integer, wrong
from knighttour._validate.squares import file_name, square_name

MOST_SQUARES_DRAWN = 4_000_000
MOST_SQUARES_NUMBERED = 40_000
WIDEST = 20_000

# From blue to orange, and darker than the board throughout. The ends differ in shape as well.
_GRADIENT = ((22, 92, 190), (104, 66, 186), (184, 48, 128), (214, 84, 20))
_MOST_BANDS = 64
_MOST_SQUARES_NUMBERED_UNASKED = 144
_LABEL_PIXELS = 14
_MOVE = math.sqrt(5)


class Style(NamedTuple):
    numbers: bool | None = None
    animate: bool = False
    width: int | None = None
    first: int = 1


def as_style(numbers: object, animate: object, width: object, first: object) -> Style:
    pixels = None if width is None else as_integer(width, "width")
    if pixels is not None and not 16 <= pixels <= WIDEST:
        raise wrong(ValueError, "width", f"from 16 to {WIDEST} pixels", width)
    numbered = None if numbers is None else as_flag(numbers, "numbers", "True, False or None")
    return Style(numbered, as_flag(animate, "animate"), pixels, as_first(first))


def colour_at(share: float) -> str:
    position = share * (len(_GRADIENT) - 1)
    stop = min(int(position), len(_GRADIENT) - 2)
    ends = zip(_GRADIENT[stop], _GRADIENT[stop + 1], strict=True)
    return "#" + "".join(f"{round(low + (high - low) * (position - stop)):02x}" for low, high in ends)


class Scene:
    """The layers, from the bottom: the board, `labels`, `bands`, and `marks`."""

    def __init__(self, tour: Route, style: Style) -> None:
        self.tour, self.style = tour, style
        self.rows, self.cols = rows, cols = tour.board.rows, tour.board.cols
        if rows * cols > MOST_SQUARES_DRAWN:
            raise ValueError(f"a picture has at most {MOST_SQUARES_DRAWN:,} squares, not {rows}x{cols}")
        if style.numbers and rows * cols > MOST_SQUARES_NUMBERED:
            raise ValueError(f"a picture with numbers has at most {MOST_SQUARES_NUMBERED:,} squares")
        is_small = rows * cols <= _MOST_SQUARES_NUMBERED_UNASKED and max(rows, cols) <= 32
        self.numbered = is_small if style.numbers is None else style.numbers
        longest = max(rows, cols)
        # Pixels to a square, at the picture's natural size.
        self.cell = min(64, max(800 // longest, min(16, 1400 // longest), 4))
        if self.numbered:
            self.cell = max(self.cell, 12 + 11 * len(str(len(tour))))
        self.pixel = 1 / self.cell
        self.thickness = max(0.045, min(0.2, 1.7 * self.pixel))
        self.radius = 0.24 if self.cell > 48 and len(tour) < 100 else 0.3
        self.last = len(tour) - 1
        self.seconds = min(max(0.3 * self.last, 1), 30)

        # A large picture is seen scaled down, so its lettering grows with it.
        self.font = _LABEL_PIXELS * max(1, min(3, min(rows, cols) * self.cell / 900)) * self.pixel
        self.left = self.font * (1.3 + 0.62 * len(str(rows)))
        self.top = self.font
        self.legend, legend_width = self._legend()
        self.width = self.left + max(cols, legend_width) + 1.2 * self.font
        self.height = self.top + rows + 4 * self.font

    def pixels(self) -> tuple[int, int]:
        width = self.style.width or round(self.width * self.cell)
        return width, max(1, round(width * self.height / self.width))

    def centre(self, step: int) -> Point:
        row, col = self.tour[step]
        return col + 0.5, row + 0.5

    def colour(self, step: float) -> str:
        return colour_at(step / max(1, self.last))

    def bands(self) -> list[Band]:
        parts = min(self.last, _MOST_BANDS)
        cuts = [part * self.last // max(1, parts) for part in range(parts + 1)]
        return [Band(first, last, self.colour((first + last) / 2)) for first, last in pairwise(cuts)]

    def hole_runs(self) -> list[tuple[int, int, int]]:
        """The row, the first column and the length of each run of holes."""
        runs: list[tuple[int, int, int]] = []
        for row, col in sorted(self.tour.board.holes):
            if runs and runs[-1][0] == row and runs[-1][1] + runs[-1][2] == col:
                runs[-1] = row, runs[-1][1], runs[-1][2] + 1
            else:
                runs.append((row, col, 1))
        return runs

    def labels(self) -> Iterator[Shape]:
        font = self.font
        stride = _stride(font * (0.5 + 0.65 * len(file_name(self.cols - 1))))
        for col in _ticks(self.cols, stride):
            yield Text((col + 0.5, self.rows + font), file_name(col), font, FAINT)
        for index in _ticks(self.rows, _stride(1.25 * font)):
            yield Text((-0.5 * font, self.rows - index - 0.5), str(index + 1), font, FAINT, "end")
        yield from self.legend

    def _legend(self) -> tuple[list[Shape], float]:
        font, x = self.font, 0.0
        y = self.rows + 2.8 * font
        shapes: list[Shape] = []
        for step, word in ((0, "start"), (self.last, "end")):
            words = f"{word} {square_name(self.tour[step], self.rows)}"
            shapes.append(self._end_mark(word == "start", (x + 0.5 * font, y), 0.45 * font))
            shapes.append(Text((x + 1.35 * font, y), words, font, INK, "start"))
            x += font * (2 + 0.56 * len(words))
        if self.tour.is_closed:
            shapes += _dashes((x, y), (x + 1.8 * font, y), 3, 0.14 * font)
            shapes.append(Text((x + 2.2 * font, y), "closing move", font, INK, "start"))
            x += 8.8 * font
        return shapes, x

    def _end_mark(self, is_start: bool, centre: Point, radius: float) -> Shape:
        if is_start:
            return Disc(centre, radius, colour_at(0), PAPER, radius / 7)
        x, y, half = *centre, 0.92 * radius
        corners = [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
        return Polygon(corners, colour_at(1), PAPER, radius / 7)

    def marks(self) -> Iterator[tuple[int, list[Shape]]]:
        """What lies above the path, from the bottom up, each with the step at which it appears."""
        if self.tour.is_closed:
            yield self.last, _dashes(self.centre(self.last), self.centre(0), 9, 0.8 * self.thickness)
        if self.cell >= 20 and len(self.tour) <= 2500:
            for step in range(1, len(self.tour)):
                yield step, [self._arrowhead(step)]
        if self.numbered:
            for step in range(1, self.last):
                disc = Disc(self.centre(step), self.radius, PAPER, self.colour(step), 0.7 * self.thickness)
                yield step, [disc, self._number(step, INK)]
        radius = self.radius + 0.04 if self.numbered else max(0.27, 0.55 * self.font)
        for step in {self.last: None, 0: None}:
            mark = self._end_mark(step == 0, self.centre(step), radius)
            yield 0, [mark, self._number(step, PAPER)] if self.numbered else [mark]

    def _number(self, step: int, colour: str) -> Text:
        size = self.radius * min(1.2, 2.8 / len(str(len(self.tour))))
        return Text(self.centre(step), str(step + self.style.first), size, colour)

    def _arrowhead(self, step: int) -> Polygon:
        (from_x, from_y), (x, y) = self.centre(step - 1), self.centre(step)
        along, down = (x - from_x) / _MOVE, (y - from_y) / _MOVE
        tip = self.radius + (0.08 if step == self.last else 0.02) if self.numbered else 0.3
        length = max(0.18, 7 * self.pixel)

        def corner(back: float, aside: float) -> Point:
            return x - along * back - down * aside, y - down * back + along * aside

        points = [corner(tip, 0), corner(tip + length, 0.48 * length), corner(tip + length, -0.48 * length)]
        return Polygon(points, self.colour(step - 0.5))

    def knight_size(self) -> float:
        return max(0.95, 2 * self.font)


def _stride(room: float) -> int:
    """The least of 1, 2, 5, 10, 20 ... that leaves this much room between labels."""
    strides: Iterator[int] = (step * 10**power for power in count() for step in (1, 2, 5))
    return next(stride for stride in strides if stride >= room)


def _ticks(length: int, stride: int) -> list[int]:
    if stride <= 2:
        return list(range(0, length, stride))
    stride *= 2  # With fewer labels than lines, sparse ones read better.
    return [0, *range(stride - 1, length, stride)]


def _dashes(start: Point, end: Point, dashes: int, thickness: float) -> list[Shape]:
    def at(share: float) -> Point:
        return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

    return [Stroke(at(dash / dashes), at((dash + 0.6) / dashes), INK, thickness) for dash in range(dashes)]
