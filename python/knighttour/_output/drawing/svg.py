"""Draws a scene as SVG. It has no ids, styles or scripts, so any number can share a page."""

from __future__ import annotations

import math
from collections.abc import Iterator
from html import escape
from itertools import accumulate, pairwise

from knighttour._output.drawing.colours import CLEAR
from knighttour._output.drawing.fonts import is_font_file
from knighttour._output.drawing.scene import PAUSE_SECONDS, Scene
from knighttour._output.drawing.scripts import is_right_to_left
from knighttour._output.drawing.shapes import Boxes, Chequers, Disc, Point, Polygon, Shape, Strokes, Text

_FONTS = "Helvetica, Arial, sans-serif"


def draw_svg(scene: Scene) -> str:
    return "\n".join(_Writer(scene).elements()) + "\n"


def _short(number: float, places: int = 2) -> str:
    return f"{number:.{places}f}".rstrip("0").rstrip(".")


def _font_family(font: str | None) -> str:
    if font is None:
        return _FONTS
    if is_font_file(font):  # An SVG can only name its font.
        from knighttour._output.drawing.raster import family_in_file

        font = family_in_file(font)
    quoted = font.replace("\\", "\\\\").replace("'", "\\'")
    return f"{font}, {_FONTS}" if font in ("serif", "sans-serif", "monospace") else f"'{quoted}', {_FONTS}"


def _length(points: list[Point]) -> float:
    return sum(map(math.dist, points, points[1:]))


class _Writer:
    """Writes lengths in pixels at the natural size, because browsers set tiny fonts badly."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.animated = scene.style.animate and scene.last > 0
        self.timing = f'dur="{_short(scene.seconds + PAUSE_SECONDS)}s" repeatCount="indefinite"'

    def px(self, *lengths: float) -> str:
        return " ".join(_short(length * self.scene.cell) for length in lengths)

    def moment(self, step: int) -> str:
        """When the piece reaches a step, as a share of the animation."""
        scene = self.scene
        return _short(step / scene.last * scene.seconds / (scene.seconds + PAUSE_SECONDS), 5)

    def elements(self) -> Iterator[str]:
        scene = self.scene
        width, height = scene.pixels()
        page = -scene.left, -scene.top, scene.width, scene.height
        yield (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="{self.px(*page)}" role="img" font-family="{escape(_font_family(scene.style.font))}" '
            'text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">'
        )
        yield f"<title>{escape(scene.subject.title)}</title>"
        if scene.palette.paper != CLEAR:
            yield self.shape(Boxes([page], scene.palette.paper))
        yield from map(self.shape, scene.backdrop())
        yield from self.line()
        for step, shapes in scene.marks():
            drawn = "".join(map(self.shape, shapes))
            if self.animated and step:
                drawn = (
                    f'<g>{drawn}<animate attributeName="opacity" calcMode="discrete" values="0;1" '
                    f'keyTimes="0;{self.moment(step)}" {self.timing}/></g>'
                )
            yield drawn
        if self.animated:
            yield self.piece()
        yield "</svg>"

    def moves(self, points: list[Point]) -> str:
        cell = self.scene.cell
        steps = [
            f"{(x - left) * cell:.0f} {(y - top) * cell:.0f}" for (left, top), (x, y) in pairwise(points)
        ]
        return f"l{' '.join(steps)}".replace(" -", "-")

    def line(self) -> Iterator[str]:
        scene = self.scene
        yield f'<g fill="none" stroke-width="{self.px(scene.thickness)}">'
        for first, last, colour in scene.bands(unbroken=True):
            points = scene.points(first, last)
            band = f'<path d="M{self.px(*points[0])}{self.moves(points)}" stroke="{colour}"'
            if not self.animated:
                yield f"{band}/>"
                continue
            # One dash as long as the band slides in from before its start.
            length = _length(points)
            hidden = self.px(length + scene.pixel)
            yield (
                f'{band} stroke-dasharray="{self.px(length, 2 * length + 1)}">'
                f'<animate attributeName="stroke-dashoffset" values="{hidden};{hidden};0;0" '
                f'keyTimes="0;{self.moment(first)};{self.moment(last)};1" {self.timing}/></path>'
            )
        yield "</g>"

    def piece(self) -> str:
        """The piece crosses each stretch at an even pace, as the line does, and so keeps step with it."""
        scene = self.scene
        stretches = scene.stretches(unbroken=True)
        routes = [scene.points(first, last) for first, last in stretches]
        distances = list(accumulate(map(_length, routes)))
        shares = ";".join(_short(distance / (distances[-1] or 1), 5) for distance in distances)
        moments = ";".join(self.moment(last) for _, last in stretches)
        piece = "".join(map(self.shape, scene.piece(scene.centre(0))))
        return (
            f'<g>{piece}<animateMotion path="M0 0{"".join(map(self.moves, routes))}" calcMode="linear" '
            f'keyPoints="0;{shares};1" keyTimes="0;{moments};1" {self.timing}/></g>'
        )

    def paint(self, shape: Disc | Polygon) -> str:
        outline = f' stroke="{shape.outline}" stroke-width="{self.px(shape.thickness)}"'
        return f'fill="{shape.fill}"{outline if shape.thickness else ""}'

    def shape(self, shape: Shape) -> str:
        px = self.px
        match shape:
            case Disc((x, y), radius):
                return f'<circle cx="{px(x)}" cy="{px(y)}" r="{px(radius)}" {self.paint(shape)}/>'
            case Polygon(points):
                return f'<polygon points="{" ".join(px(*point) for point in points)}" {self.paint(shape)}/>'
            case Boxes(boxes, fill):
                outlines = "".join(f"M{px(x, y)}h{px(w)}v{px(h)}h{px(-w)}z" for x, y, w, h in boxes)
                return f'<path d="{outlines}" fill="{fill}"/>'
            case Chequers(runs, fill):
                # The dark squares of a run are the dashes of one thick line.
                lines = "".join(f"M{px(col, row + 0.5)}h{px(length)}" for row, col, length in runs)
                dashed = f'stroke-width="{px(1)}" stroke-dasharray="{px(1)}" stroke-linecap="butt"'
                return f'<path d="{lines}" stroke="{fill}" {dashed}/>'
            case Strokes(segments, colour, thickness):
                lines = "".join(f"M{px(*start)}L{px(*end)}" for start, end in segments)
                return f'<path d="{lines}" stroke="{colour}" stroke-width="{px(thickness)}"/>'
            case Text():
                return self.text(shape)

    def text(self, text: Text) -> str:
        x, y = text.baseline  # Office programs ignore dominant-baseline.
        anchor = "" if text.anchor == "middle" else f' text-anchor="{text.anchor}"'
        weight = ' font-weight="bold"' if text.bold else ""
        # An SVG does not take its direction from the text. Such text is centred, so its anchor holds.
        direction = ' direction="rtl"' if is_right_to_left(text.text) else ""
        return (
            f'<text x="{self.px(x)}" y="{self.px(y)}" font-size="{self.px(text.size)}" '
            f'fill="{text.colour}"{anchor}{weight}{direction}>{escape(text.text)}</text>'
        )
