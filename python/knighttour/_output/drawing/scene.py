"""A whole picture as plain shapes, whatever the format."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from knighttour._board import is_on
from knighttour._output.drawing.backdrop import board_shapes, coordinates
from knighttour._output.drawing.layout import Layout
from knighttour._output.drawing.legend import Legend
from knighttour._output.drawing.marks import Mark, marks
from knighttour._output.drawing.shapes import Point, Shape, counter, knight
from knighttour._output.drawing.style import Style
from knighttour._output.drawing.subject import Subject

PAUSE_SECONDS = 2  # How long the finished picture stays, before an animation starts again.
_MOST_COLOURS = 64
_MOVES_IN_SHORT_STROKE = 10_000
# Viewers draw one long stroke at half the speed of many short ones, and libxml2 refuses an SVG path of 10 MB.
_MOST_MOVES_UNBROKEN = 1_000_000


class Band(NamedTuple):
    """The stretch of the line from step `first` to step `last`, which has one colour.

    Where the line closes, the step after the walk's last is its first again.
    """

    first: int
    last: int
    colour: str


class Scene(Layout):
    """The layers, from the bottom: `backdrop`, `bands`, `marks`, and in an animation the `piece`.

    The picture is `width` by `height` squares, and the board begins `left` and `top` from its corner.
    """

    def __init__(self, subject: Subject, style: Style) -> None:
        super().__init__(subject, style)
        font = self.font
        # Squares off the board are drawn in a border around it.
        self._border = float(any(not is_on(subject.board, self.walk[step]) for step in subject.faults))
        ranks = font * (0.3 + 0.62 * len(str(self.rows))) if style.coordinates else 0
        files = 1.5 * font if style.coordinates else 0
        self.left = font + ranks + self._border
        self.top = font + self._border
        bottom = self.rows + self._border + files
        self._legend = Legend(self, bottom + 0.5 * font)
        self.width = self.left + max(self.cols + self._border, self._legend.width) + font
        self.height = self.top + bottom + self._legend.height + font
        self.seconds = min(max(0.3 * self.last, 1), 30)

    def pixels(self) -> tuple[int, int]:
        width = self.style.width or round(self.width * self.cell)
        return width, max(1, round(width * self.height / self.width))

    def backdrop(self) -> Iterator[Shape]:
        yield from board_shapes(self)
        if self.style.coordinates:
            yield from coordinates(self, self._border)
        yield from self._legend.shapes

    def stretches(self, unbroken: bool) -> list[tuple[int, int]]:
        """The whole line in pieces, each of one colour. A faulty move is a piece by itself."""
        moves = self.last + self.line_closes
        colours = _MOST_COLOURS if len(set(self.palette.line)) > 1 else 1
        strokes = 1 if unbroken and moves <= _MOST_MOVES_UNBROKEN else 1 + moves // _MOVES_IN_SHORT_STROKE
        parts = min(moves, max(colours, strokes))
        cuts = {part * moves // parts for part in range(parts + 1)} if parts > 0 else set()
        cuts |= {cut for step in self.subject.faults if step for cut in (step - 1, step)}
        if self.style.animate and (self.numbered or self.arrows):
            cuts.update(self._changes_of_length())
        return list(pairwise(sorted(cuts)))

    def _changes_of_length(self) -> Iterator[int]:
        """The steps between moves of different lengths. Cut there, an animation meets each mark on time."""
        lengths = ((to[0] - at[0]) ** 2 + (to[1] - at[1]) ** 2 for at, to in pairwise(self.walk))
        return (step for step, (before, after) in enumerate(pairwise(lengths), 1) if before != after)

    def bands(self, unbroken: bool) -> list[Band]:
        """`unbroken` is for vector files, since a pen plotter lifts its pen after each band."""
        return [
            Band(first, last, self.line_colour((first + last) / 2))
            for first, last in self.stretches(unbroken)
            if self.style.line and last not in self.subject.faults
        ]

    def points(self, first: int, last: int) -> list[Point]:
        if last > self.last:
            return [*self.points(first, self.last), self.centre(0)]
        if self._border:
            return [self.centre(step) for step in range(first, last + 1)]
        return [(col + 0.5, row + 0.5) for row, col in self.walk[first : last + 1]]

    def marks(self) -> Iterator[Mark]:
        return (mark for mark in marks(self) if mark[1])

    def piece(self, centre: Point) -> list[Shape]:
        figure = knight if self.subject.board._core.is_knight else counter
        return figure(centre, max(0.95, 2 * self.font), self.palette.ink, self.palette.ground)
