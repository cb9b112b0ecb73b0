"""The shapes that a picture is made of. Lengths are in squares, from the board's top left corner."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from knighttour._output.drawing.colours import CLEAR

Point = tuple[float, float]
Segment = tuple[Point, Point]
Box = tuple[float, float, float, float]  # Left, top, width and height.
Run = tuple[int, int, int]  # Squares side by side: their row, their first column and their number.

BASELINE_DROP = 0.35  # From the middle of a line of text to its baseline, as a share of the font size.


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: str
    outline: str = CLEAR
    thickness: float = 0


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str
    outline: str = CLEAR
    thickness: float = 0


class Boxes(NamedTuple):
    boxes: Sequence[Box]
    fill: str


class Chequers(NamedTuple):
    """Every other square of each run, beginning with its first."""

    runs: Sequence[Run]
    fill: str


class Strokes(NamedTuple):
    segments: Sequence[Segment]
    colour: str
    thickness: float


class Text(NamedTuple):
    """One line, centred on `place` vertically. `anchor` says which part of it is there."""

    place: Point
    text: str
    size: float
    colour: str
    anchor: str = "middle"
    bold: bool = False

    @property
    def baseline(self) -> Point:
        return self.place[0], self.place[1] + BASELINE_DROP * self.size


Shape = Disc | Polygon | Boxes | Chequers | Strokes | Text


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def dashes(start: Point, end: Point, count: int, colour: str, thickness: float) -> Strokes:
    pieces = [(between(start, end, n / count), between(start, end, (n + 0.5) / count)) for n in range(count)]
    return Strokes(pieces, colour, thickness)


def corners(centre: Point, half: float) -> list[Point]:
    """Those of an upright square."""
    x, y = centre
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]


def cross(centre: Point, half: float, colour: str, thickness: float) -> Strokes:
    top_left, top_right, bottom_right, bottom_left = corners(centre, half)
    return Strokes([(top_left, bottom_right), (top_right, bottom_left)], colour, thickness)


def diamond(centre: Point, radius: float, fill: str, outline: str, thickness: float) -> Polygon:
    x, y = centre
    points = [(x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)]
    return Polygon(points, fill, outline, thickness)


# A knight that faces left, on a square of 100 by 100.
KNIGHT = (
    *((24, 90), (24, 81), (31, 79), (33, 69), (40, 60), (47, 53), (48, 46), (41, 50), (33, 52)),
    *((26, 59), (19, 58), (14, 52), (15, 46), (24, 35), (28, 25), (35, 19), (36, 8), (45, 16)),
    *((57, 17), (68, 24), (76, 37), (79, 54), (78, 79), (83, 81), (83, 90)),
)


def counter(centre: Point, size: float, fill: str, outline: str) -> list[Shape]:
    """Stands for any piece but the knight."""
    return [
        Disc(centre, 0.36 * size, fill, outline, 0.035 * size),
        Disc(centre, 0.22 * size, fill, outline, 0.035 * size),
    ]


def knight(centre: Point, size: float, fill: str, outline: str) -> list[Shape]:
    def placed(x: float, y: float) -> Point:
        return centre[0] + (x - 50) * size / 100, centre[1] + (y - 50) * size / 100

    body = Polygon([placed(*point) for point in KNIGHT], fill, outline, 0.035 * size)
    eye = Disc(placed(35, 32), 0.03 * size, outline)
    return [body, eye]
