"""What stands below the board: the key to its marks, the piece's rule, and the caption."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from knighttour._output.drawing.backdrop import heat_scale
from knighttour._output.drawing.colours import along
from knighttour._output.drawing.layout import Layout
from knighttour._output.drawing.lettering import width_of, wrapped
from knighttour._output.drawing.marks import end_mark, fault_mark, goes_on, missed_mark, missed_squares
from knighttour._output.drawing.scripts import is_right_to_left
from knighttour._output.drawing.shapes import Boxes, Point, Shape, Text, dashes
from knighttour._output.drawing.subject import name_on
from knighttour._validate.naming import how_many
from knighttour._validate.pieces import piece_rule

# Lengths in font sizes.
_LINE = 1.5
_SIGN = 1.4  # The room for an entry's sign,
_GAP = 0.9  # and that after its words.
_LEAST_ROOM = 22  # Beside a narrow board, the legend may stick out this far.
_BAR = 10
_SHADES_IN_BAR = 20


class _Entry(NamedTuple):
    sign: Callable[[Point], list[Shape]] | None
    words: str


class Legend:
    """Sets its entries like words in a paragraph, from `top` down. `width` and `height` are what it took."""

    def __init__(self, layout: Layout, top: float) -> None:
        self.layout, self.top, self.font = layout, top, layout.font
        self.room = max(layout.cols, _LEAST_ROOM * self.font)
        self.shapes: list[Shape] = []
        self.width = self.height = 0.0
        self._x = self.room
        if layout.style.legend:
            if layout.subject.heat:
                self._add_heat_bar()
            for entry in _entries(layout):
                self._add(entry)
            if not layout.subject.board._core.is_knight:
                self._add_paragraph(f"{piece_rule(layout.subject.board.leaps).capitalize()}.")
        if layout.style.caption:
            self._add_paragraph(layout.style.caption)

    def _add_paragraph(self, words: str) -> None:
        self._x = self.room
        self._add(_Entry(None, words))

    def _new_line(self) -> None:
        self.height += _LINE * self.font
        self._x = 0

    def _here(self, right: float = 0) -> Point:
        return self._x + right * self.font, self.top + self.height - _LINE * self.font / 2

    def _write(self, words: str, indent: float = 0) -> None:
        text = Text(self._here(indent), words, self.font, self.layout.palette.ink, "start")
        if is_right_to_left(words):  # Its start is its right end, and only its middle is the same everywhere.
            middle = max(self.layout.cols, width_of(words) * self.font) / 2
            text = text._replace(place=(middle, text.place[1]), anchor="middle")
        self.shapes.append(text)
        self._x += (indent + width_of(words)) * self.font
        self.width = max(self.width, self._x)
        self._x += _GAP * self.font

    def _add(self, entry: _Entry) -> None:
        indent = _SIGN if entry.sign else 0
        if self._x + (indent + width_of(entry.words)) * self.font > self.room:
            self._new_line()
        if entry.sign:
            self.shapes += entry.sign(self._here(0.5))
        for number, line in enumerate(wrapped(entry.words, self.room / self.font - indent)):
            if number:
                self._new_line()
            self._write(line, indent)

    def _add_heat_bar(self) -> None:
        coldest, hottest = self.layout.subject.heat_ends
        self._new_line()
        self._write(coldest)
        (x, y), width = self._here(), _BAR * self.font / _SHADES_IN_BAR
        for shade in range(_SHADES_IN_BAR):
            # Each box reaches to the end of the bar, so that no seams show.
            box = x + shade * width, y - self.font / 2, (_SHADES_IN_BAR - shade) * width, self.font
            self.shapes.append(Boxes([box], along(heat_scale(self.layout), shade / (_SHADES_IN_BAR - 1))))
        self._write(hottest, _BAR + _GAP)
        self._write("(logarithmic)")


def _entries(layout: Layout) -> Iterator[_Entry]:
    subject, board, font = layout.subject, layout.subject.board, layout.font

    def closing_sign(at: Point) -> list[Shape]:
        left, right = (at[0] - 0.5 * font, at[1]), (at[0] + 0.8 * font, at[1])
        return [dashes(left, right, 3, layout.palette.ink, 0.12 * font)]

    if layout.last >= 0 and not layout.style.bare:
        start, end = name_on(board, layout.walk[0]), name_on(board, layout.walk[layout.last])
        yield _Entry(lambda at: [end_mark(layout, True, at, 0.45 * font)], f"start {start}")
        if layout.last and not goes_on(layout):
            yield _Entry(lambda at: [end_mark(layout, False, at, 0.45 * font)], f"end {end}")
        if subject.closed and layout.style.line:
            yield _Entry(closing_sign, "closing move")
    if missed_squares(layout) and not subject.labels:
        yield _Entry(lambda at: [missed_mark(layout, at, 0.32 * font)], "not reached")
    if subject.faults or subject.complaint:
        yield _Entry(
            lambda at: fault_mark(layout, at, 0.65 * font), subject.complaint or _first_fault(layout)
        )
    elif 0 < len(layout.walk) < len(board):
        yield _Entry(None, f"{len(layout.walk):,} of {len(board):,} squares")


def _first_fault(layout: Layout) -> str:
    faults = layout.subject.faults
    step, others = min(faults), len(faults) - 1
    more = f" (and {how_many(others, 'more fault')})" if others else ""
    return f"step {step + layout.style.first}: {faults[step]}{more}"
