"""The sizes in a picture, and the choices that follow from the size of its board."""

from __future__ import annotations

from knighttour._board import Board
from knighttour._output.drawing.colours import along, mix
from knighttour._output.drawing.lettering import width_of
from knighttour._output.drawing.shapes import Point
from knighttour._output.drawing.style import Style
from knighttour._output.drawing.subject import Subject

MOST_SQUARES_DRAWN = 4_000_000
MOST_SQUARES_NUMBERED = 40_000

_MOST_SQUARES_NUMBERED_UNASKED = 144
_MOST_SQUARES_RINGED = 64  # Beyond these, rings and arrowheads would crowd the numbers.
_MOST_ARROWS_UNASKED = 2500
_MOST_SQUARES_IN_NOTEBOOK = 200 * 200
_LARGEST_CELL = 64
_FONT_PIXELS = 14


def fits_notebook(board: Board) -> bool:
    return board.rows * board.cols <= _MOST_SQUARES_IN_NOTEBOOK


class Layout:
    """Lengths are in squares, but for `cell`."""

    def __init__(self, subject: Subject, style: Style) -> None:
        self.subject, self.style, self.palette = subject, style, style.palette
        self.walk = subject.walk
        self.last = len(self.walk) - 1  # The last step, from 0.
        self.rows, self.cols = subject.board.rows, subject.board.cols
        self._check_limits()

        area, longest = self.rows * self.cols, max(self.rows, self.cols)
        is_small = area <= _MOST_SQUARES_NUMBERED_UNASKED and longest <= 32
        has_only_clues = all(square in subject.bold for square in subject.labels)
        wants_numbers = is_small and has_only_clues if style.numbers is None else style.numbers
        self.numbered = wants_numbers and (self.last >= 0 or bool(subject.off_walk))
        self.most_steps = len(self.walk) + len(subject.off_walk)
        self.has_text = self.numbered or bool(subject.labels)
        self.crowded = self.has_text and (self.most_steps > _MOST_SQUARES_RINGED or bool(subject.labels))

        self.cell = self._pixels_to_a_square()
        self.pixel = 1 / self.cell
        usual_thickness = max(0.03 if self.crowded else 0.045, min(0.2, 1.7 * self.pixel))
        self.thickness = style.line_width or usual_thickness
        self.radius = 0.24 if self.cell > 48 and self.most_steps < 100 else 0.3  # Of a number's disc.
        # A large picture is seen scaled down, so its lettering grows with it.
        enlargement = max(1, min(3, min(self.rows, self.cols) * self.cell / 900))
        self.font = _FONT_PIXELS * enlargement * self.pixel

        has_room = self.cell >= 20 and len(self.walk) <= _MOST_ARROWS_UNASKED
        arrows_help = has_room and not (self.crowded and self.numbered)
        self.arrows = style.line and (arrows_help if style.arrows is None else style.arrows)
        # Elsewhere the closing move is a mark, which is dashed, or appears when the piece has arrived.
        self.line_closes = subject.closed and style.bare and not style.animate

    def _check_limits(self) -> None:
        squares = max(self.rows * self.cols, len(self.walk))
        if squares > MOST_SQUARES_DRAWN:
            raise ValueError(f"a picture has at most {MOST_SQUARES_DRAWN:,} squares, not {squares:,}")
        if (self.style.numbers or self.style.arrows) and squares > MOST_SQUARES_NUMBERED:
            raise ValueError(
                f"a picture with numbers or arrows has at most {MOST_SQUARES_NUMBERED:,} squares"
            )
        if len(self.subject.labels) > MOST_SQUARES_NUMBERED:
            raise ValueError(f"a picture has at most {MOST_SQUARES_NUMBERED:,} labels")

    def _pixels_to_a_square(self) -> int:
        """At the picture's natural size: some 800 pixels in all, and more where squares or text need it."""
        longest = max(self.rows, self.cols)
        cell = min(_LARGEST_CELL, max(800 // longest, min(16, 1400 // longest), 4))
        if self.numbered:
            cell = max(cell, 12 + 11 * len(str(self.most_steps)))
        if self.subject.labels:
            widest = max(map(width_of, set(self.subject.labels.values())))
            cell = max(cell, min(_LARGEST_CELL, round(12 + 12 * widest)))
        return cell

    def centre(self, step: int) -> Point:
        row, col = self.walk[step]
        x = min(max(col, -1), self.cols) + 0.5
        y = min(max(row, -1), self.rows) + 0.5
        return x, y

    def colour(self, step: float) -> str:
        return along(self.palette.line, min(1, step / max(1, self.last)))

    def line_colour(self, step: float) -> str:
        """Paler where the line runs behind much text, or beside faults, which should stand out."""
        behind_text = self.crowded and not self.style.ruled and self.style.line_width is None
        recedes = behind_text or bool(self.subject.faults)
        return mix(self.colour(step), self.palette.ground, 0.45) if recedes else self.colour(step)
