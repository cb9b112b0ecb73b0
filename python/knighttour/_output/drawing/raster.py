"""Draws a scene as PNG or GIF, with Pillow."""

from __future__ import annotations

import io
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from knightcore.runtime import require_memory
from knighttour._output.drawing.route import Route
from knighttour._output.drawing.scene import Scene, Style
from knighttour._output.drawing.shapes import (
    DARK,
    FAINT,
    HOLE,
    LIGHT,
    PAPER,
    Disc,
    Point,
    Polygon,
    Shape,
    Stroke,
    knight,
)
from knighttour._validate.naming import option

try:
    from PIL import Image, ImageDraw, ImageFont
except ImportError as error:
    raise ImportError(
        "PNG and GIF need Pillow: run `pip install pillow`, or install knighttour with its `image` extra. "
        "SVG needs nothing"
    ) from error

_MOST_PIXELS = 80_000_000
_MOST_PIXELS_OF_ALL_FRAMES = 50_000_000
_MOST_FRAMES = 150
_LONGEST_GIF_SIDE = 1000
_PAUSE_MS = 2000
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


@lru_cache(maxsize=16)
def _font(size: int) -> ImageFont.ImageFont | ImageFont.FreeTypeFont:
    return ImageFont.load_default(size)


class _Canvas:
    """Pillow does not smooth edges, so this draws larger than asked, and scales down at the end."""

    def __init__(self, scene: Scene, most_zoom: int) -> None:
        self.scene = scene
        width, height = scene.pixels()
        if width * height > _MOST_PIXELS:
            raise ValueError(
                f"a picture of {width} by {height} pixels is too large: give a smaller {option('width=')}"
            )
        self.zoom = max(1, min(most_zoom, math.isqrt(_MOST_PIXELS // 2 // (width * height))))
        self.scale = self.zoom * width / scene.width
        require_memory(12 * width * height * self.zoom**2)
        self.image = Image.new("RGB", (width * self.zoom, height * self.zoom), PAPER)
        self._board()
        self.draw(self.image, scene.labels())

    def at(self, point: Point) -> Point:
        return (point[0] + self.scene.left) * self.scale, (point[1] + self.scene.top) * self.scale

    def stroke_width(self, thickness: float) -> int:
        return max(1, round(thickness * self.scale))

    def _board(self) -> None:
        rows, cols = self.scene.rows, self.scene.cols
        pattern = b"\0\1" * (cols // 2 + 1)
        lines = b"".join(pattern[(rows - 1 - row) % 2 :][:cols] for row in range(rows))
        squares = Image.frombytes("P", (cols, rows), lines)
        squares.putpalette(bytes.fromhex((DARK + LIGHT + HOLE).replace("#", "")))
        for row, col, run in self.scene.hole_runs():
            squares.paste(2, (col, row, col + run, row + 1))
        left, top, right, bottom = (round(value) for value in (*self.at((0, 0)), *self.at((cols, rows))))
        size = max(1, right - left), max(1, bottom - top)
        sampling = Image.Resampling.NEAREST if self.scale >= 2 else Image.Resampling.BOX
        self.image.paste(squares.convert("RGB").resize(size, sampling), (left, top))
        ImageDraw.Draw(self.image).rectangle((left, top, right, bottom), outline=FAINT, width=self.zoom)

    def path(self, start: int, end: int) -> None:
        """Add the moves from step `start` to step `end`."""
        pen, width = ImageDraw.Draw(self.image), self.stroke_width(self.scene.thickness)
        for first, last, colour in self.scene.bands():
            if max(first, start) < min(last, end):
                squares = self.scene.tour[max(first, start) : min(last, end) + 1]
                points = [self.at((col + 0.5, row + 0.5)) for row, col in squares]
                pen.line(points, colour, width, "curve" if len(self.scene.tour) <= 10_000 else None)

    def draw(self, image: Image.Image, shapes: Iterable[Shape]) -> None:
        pen = ImageDraw.Draw(image)
        for shape in shapes:
            if isinstance(shape, Disc):
                (x, y), radius = self.at(shape.centre), (shape.radius + shape.thickness / 2) * self.scale
                box = x - radius, y - radius, x + radius, y + radius
                pen.ellipse(box, shape.fill, shape.outline, self.stroke_width(shape.thickness))
            elif isinstance(shape, Polygon):
                points = [self.at(point) for point in shape.points]
                pen.polygon(points, shape.fill)
                if shape.thickness:
                    pen.line(points + points[:2], shape.outline, self.stroke_width(shape.thickness), "curve")
            elif isinstance(shape, Stroke):
                ends = self.at(shape.start), self.at(shape.end)
                pen.line(ends, shape.colour, self.stroke_width(shape.thickness))
            else:
                place = self.at((shape.place[0], shape.place[1] + 0.35 * shape.size))
                font = _font(max(1, round(shape.size * self.scale)))
                pen.text(place, shape.text, shape.colour, font, _ANCHORS[shape.anchor])

    def finished(self, shapes: Iterable[Shape]) -> Image.Image:
        """The picture so far, at its real size, with these shapes on top."""
        image = self.image.copy()
        self.draw(image, shapes)
        return image.reduce(self.zoom)


def draw_png(tour: Route, style: Style) -> bytes:
    scene = Scene(tour, style)
    canvas = _Canvas(scene, most_zoom=3)
    canvas.path(0, scene.last)
    file = io.BytesIO()
    canvas.finished(shape for _, shapes in scene.marks() for shape in shapes).save(file, "PNG")
    return file.getvalue()


def draw_gif(tour: Route, style: Style) -> bytes:
    scene = Scene(tour, style)
    width, height = scene.pixels()
    if style.width is None and max(width, height) > _LONGEST_GIF_SIDE and not scene.numbered:
        scene = Scene(tour, style._replace(width=max(16, width * _LONGEST_GIF_SIDE // max(width, height))))
        width, height = scene.pixels()
    jumps = min(scene.last, _MOST_FRAMES, max(4, _MOST_PIXELS_OF_ALL_FRAMES // (width * height)))
    require_memory(2 * (jumps + 1) * width * height)
    whole = _Canvas(scene, most_zoom=2)
    whole.path(0, scene.last)
    palette = whole.finished(_on_top(scene, list(scene.marks()), scene.last)).quantize(255)
    first, *others = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in _frames(scene, jumps)
    )
    delay = 10 * round(min(30, 100 * scene.seconds / max(1, jumps)))
    file = io.BytesIO()
    first.save(
        file, "GIF", save_all=True, append_images=others, duration=[delay] * jumps + [_PAUSE_MS], loop=0
    )
    return file.getvalue()


def _on_top(scene: Scene, marks: list[tuple[int, list[Shape]]], now: int) -> list[Shape]:
    shown = [shape for step, shapes in marks if step <= now for shape in shapes]
    return shown + knight(scene.centre(now), scene.knight_size())


def _frames(scene: Scene, jumps: int) -> Iterator[Image.Image]:
    canvas, marks, before = _Canvas(scene, most_zoom=2), list(scene.marks()), 0
    for jump in range(jumps + 1):
        now = jump * scene.last // max(1, jumps)
        canvas.path(before, now)
        yield canvas.finished(_on_top(scene, marks, now))
        before = now
