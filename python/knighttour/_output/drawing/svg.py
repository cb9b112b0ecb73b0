"""Draws a scene as SVG. It has no ids, styles or scripts, so any number can share a page."""

from __future__ import annotations

import math
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from knighttour._board import describe_tour
from knighttour._output.drawing.route import Route
from knighttour._output.drawing.scene import Scene, Style
from knighttour._output.drawing.shapes import (
    DARK,
    FAINT,
    HOLE,
    LIGHT,
    PAPER,
    Disc,
    Polygon,
    Shape,
    Stroke,
    knight,
)

_PAUSE = 2  # Seconds that the finished tour stays, before the animation starts again.
_FONTS = "Helvetica, Arial, sans-serif"


def draw_svg(tour: Route, style: Style) -> str:
    return "\n".join(_Writer(Scene(tour, style)).elements()) + "\n"


def _short(number: float, places: int = 2) -> str:
    return f"{number:.{places}f}".rstrip("0").rstrip(".")


class _Writer:
    """Writes lengths in pixels at the natural size, because browsers set tiny fonts badly."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.animated = scene.style.animate and scene.last > 0
        self.timing = f'dur="{_short(scene.seconds + _PAUSE)}s" repeatCount="indefinite"'

    def px(self, *lengths: float) -> str:
        return " ".join(_short(length * self.scene.cell) for length in lengths)

    def moment(self, step: int) -> str:
        """When the knight reaches a step, as a share of the animation."""
        scene = self.scene
        return _short(step / scene.last * scene.seconds / (scene.seconds + _PAUSE), 5)

    def elements(self) -> Iterator[str]:
        scene, px = self.scene, self.px
        width, height = scene.pixels()
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{px(-scene.left, -scene.top, scene.width, scene.height)}" role="img" '
            f'font-family="{_FONTS}" text-anchor="middle" stroke-linejoin="round">'
        )
        tour = scene.tour
        yield f"<title>Tour of {describe_tour(tour.board, tour[0], tour[-1], tour.is_closed)}</title>"
        yield (
            f'<rect x="{px(-scene.left)}" y="{px(-scene.top)}" width="{px(scene.width)}" '
            f'height="{px(scene.height)}" fill="{PAPER}"/>'
        )
        yield from self.board()
        yield from map(self.shape, scene.labels())
        yield from self.path()
        for step, shapes in scene.marks():
            drawn = "".join(map(self.shape, shapes))
            if self.animated and step:
                drawn = (
                    f'<g>{drawn}<animate attributeName="opacity" calcMode="discrete" values="0;1" '
                    f'keyTimes="0;{self.moment(step)}" {self.timing}/></g>'
                )
            yield drawn
        if self.animated:
            yield self.knight()
        yield "</svg>"

    def board(self) -> Iterator[str]:
        scene, cell = self.scene, self.scene.cell
        size = f'width="{scene.cols * cell}" height="{scene.rows * cell}"'
        yield f'<rect {size} fill="{LIGHT}"/>'
        # Each row's dark squares are the dashes of one thick line. As in chess, a1 is dark.
        lines = "".join(
            f"M{(scene.rows - 1 - row) % 2 * cell} {self.px(row + 0.5)}H{scene.cols * cell}"
            for row in range(scene.rows)
        )
        yield f'<path d="{lines}" stroke="{DARK}" stroke-width="{cell}" stroke-dasharray="{cell}"/>'
        holes = "".join(
            f"M{col * cell} {row * cell}h{run * cell}v{cell}h{-run * cell}z"
            for row, col, run in scene.hole_runs()
        )
        if holes:
            yield f'<path d="{holes}" fill="{HOLE}"/>'
        yield f'<rect {size} fill="none" stroke="{FAINT}"/>'

    def moves(self, first: int, last: int) -> str:
        cell, squares = self.scene.cell, self.scene.tour[first : last + 1]
        steps = " ".join(
            [f"{(col - left) * cell} {(row - top) * cell}" for (top, left), (row, col) in pairwise(squares)]
        )
        return f"l{steps}".replace(" -", "-")

    def path(self) -> Iterator[str]:
        scene = self.scene
        yield f'<g fill="none" stroke-width="{self.px(scene.thickness)}">'
        for first, last, colour in scene.bands():
            line = f'<path d="M{self.px(*scene.centre(first))}{self.moves(first, last)}" stroke="{colour}"'
            if self.animated:
                length = self.px((last - first) * math.sqrt(5))
                yield (
                    f'{line} stroke-dasharray="{length} {self.px(3 * (last - first))}">'
                    f'<animate attributeName="stroke-dashoffset" values="{length};{length};0;0" '
                    f'keyTimes="0;{self.moment(first)};{self.moment(last)};1" {self.timing}/></path>'
                )
            else:
                yield f"{line}/>"
        yield "</g>"

    def knight(self) -> str:
        """All moves are equally long, so at an even pace the knight keeps step with the path."""
        scene = self.scene
        piece = "".join(map(self.shape, knight(scene.centre(0), scene.knight_size())))
        route = "".join(self.moves(first, last) for first, last, _ in scene.bands())
        return (
            f'<g>{piece}<animateMotion path="M0 0{route}" calcMode="linear" keyPoints="0;1;1" '
            f'keyTimes="0;{self.moment(scene.last)};1" {self.timing}/></g>'
        )

    def shape(self, shape: Shape) -> str:
        px = self.px
        if isinstance(shape, (Disc, Polygon)):
            paint = f'fill="{shape.fill}"'
            if shape.thickness:
                paint += f' stroke="{shape.outline}" stroke-width="{px(shape.thickness)}"'
            if isinstance(shape, Polygon):
                return f'<polygon points="{" ".join(px(*point) for point in shape.points)}" {paint}/>'
            x, y = shape.centre
            return f'<circle cx="{px(x)}" cy="{px(y)}" r="{px(shape.radius)}" {paint}/>'
        if isinstance(shape, Stroke):
            paint = f'stroke="{shape.colour}" stroke-width="{px(shape.thickness)}"'
            return f'<path d="M{px(*shape.start)}L{px(*shape.end)}" {paint}/>'
        x, y = shape.place
        anchor = "" if shape.anchor == "middle" else f' text-anchor="{shape.anchor}"'
        # Office programs ignore dominant-baseline, so the baseline is placed here.
        return (
            f'<text x="{px(x)}" y="{px(y + 0.35 * shape.size)}" font-size="{px(shape.size)}" '
            f'fill="{shape.colour}"{anchor}>{escape(shape.text)}</text>'
        )
