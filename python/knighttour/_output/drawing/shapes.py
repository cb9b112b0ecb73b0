"""The shapes that a picture is made of. Lengths are in squares, from the board's top left corner."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]

PAPER = "#ffffff"
LIGHT = "#f6f1e7"
DARK = "#e2d7c3"
HOLE = "#878d96"
INK = "#22262c"
FAINT = "#666c75"


class Disc(NamedTuple):
    centre: Point
    radius: float
    fill: str
    outline: str
    thickness: float


class Polygon(NamedTuple):
    points: Sequence[Point]
    fill: str
    outline: str = ""
    thickness: float = 0


class Stroke(NamedTuple):
    start: Point
    end: Point
    colour: str
    thickness: float


class Text(NamedTuple):
    """Centred on `place` vertically. `anchor` says which part of it is there."""

    place: Point
    text: str
    size: float
    colour: str
    anchor: str = "middle"


Shape = Disc | Polygon | Stroke | Text


class Band(NamedTuple):
    """The stretch of the path from step `first` to step `last`, which has one colour."""

    first: int
    last: int
    colour: str


# A knight that faces left, on a square of 100 by 100.
_KNIGHT = (
    *((24, 90), (24, 81), (31, 79), (33, 69), (40, 60), (47, 53), (48, 46), (41, 50), (33, 52)),
    *((26, 59), (19, 58), (14, 52), (15, 46), (24, 35), (28, 25), (35, 19), (36, 8), (45, 16)),
    *((57, 17), (68, 24), (76, 37), (79, 54), (78, 79), (83, 81), (83, 90)),
)


def knight(centre: Point, size: float) -> list[Shape]:
    def placed(x: float, y: float) -> Point:
        return centre[0] + (x - 50) * size / 100, centre[1] + (y - 50) * size / 100

    return [
        Polygon([placed(*point) for point in _KNIGHT], INK, PAPER, 0.035 * size),
        Disc(placed(35, 32), 0.03 * size, PAPER, PAPER, 0),
    ]
