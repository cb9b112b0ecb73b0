"""Draws a scene in pixels, with Pillow."""

from __future__ import annotations

import io
import math
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from knightcore.runtime import require_memory
from knighttour._output.drawing.colours import CLEAR, channels
from knighttour._output.drawing.fonts import WIDE_FONTS, is_font_file, lacking, unknown_font
from knighttour._output.drawing.scene import Scene
from knighttour._output.drawing.scripts import needs_layout
from knighttour._output.drawing.shapes import Boxes, Chequers, Disc, Point, Polygon, Shape, Strokes, Text
from knighttour._validate.naming import option

try:
    from PIL import Image, ImageDraw, ImageFont, features
except ImportError as error:
    raise ImportError(
        "PNG, GIF and font files need Pillow: run `pip install pillow`, or install knighttour with its "
        "`image` extra. SVG needs nothing"
    ) from error

_MOST_PIXELS = 80_000_000
_MOST_ROUNDED_JOINTS = 10_000
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_IN_NO_FONT = "\U0010ffff"

# Pillow's wheels have Raqm, which lays out text, but it works only if it finds FriBiDi when it is loaded.
_GETTING_FRIBIDI = {
    "win32": "run `conda install -c conda-forge fribidi`, or put a fribidi.dll beside python.exe",
    "darwin": "run `brew install fribidi`, then `export DYLD_LIBRARY_PATH=$(brew --prefix fribidi)/lib`",
    "linux": "install your system's package, as with `apt install libfribidi0`",
}

_Font = ImageFont.ImageFont | ImageFont.FreeTypeFont


def draw_png(scene: Scene) -> bytes:
    canvas = Canvas(scene, most_zoom=3)
    canvas.add_line(0, scene.last)
    file = io.BytesIO()
    canvas.finished(shape for _, shapes in scene.marks() for shape in shapes).save(file, "PNG")
    return file.getvalue()


class Canvas:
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
        size = width * self.zoom, height * self.zoom
        if scene.palette.paper == CLEAR:
            self.image = Image.new("RGBA", size, (*channels(scene.palette.ground), 0))
        else:
            self.image = Image.new("RGB", size, scene.palette.paper)
        self._alphabet = frozenset("".join(scene.subject.labels.values()))
        self._draw(self.image, scene.backdrop())

    def add_line(self, start: int, end: int) -> None:
        """Add the moves from step `start` to step `end`. The closing move comes with the last."""
        if end == self.scene.last:
            end += self.scene.line_closes
        pen = ImageDraw.Draw(self.image)
        for first, last, colour in self.scene.bands(unbroken=False):
            if max(first, start) < min(last, end):
                points = self.scene.points(max(first, start), min(last, end))
                self._stroke(pen, points, colour, self.scene.thickness)

    def finished(self, shapes: Iterable[Shape]) -> Image.Image:
        """The picture so far, at its real size, with these shapes on top."""
        image = self.image.copy()
        self._draw(image, shapes)
        return image.reduce(self.zoom)

    def _at(self, point: Point) -> Point:
        return (point[0] + self.scene.left) * self.scale, (point[1] + self.scene.top) * self.scale

    def _bounds(self, x: float, y: float, width: float, height: float) -> tuple[int, int, int, int]:
        (left, top), (right, bottom) = self._at((x, y)), self._at((x + width, y + height))
        return round(left), round(top), round(right), round(bottom)

    def _width(self, thickness: float) -> int:
        return max(1, round(thickness * self.scale))

    def _stroke(
        self, pen: ImageDraw.ImageDraw, points: Iterable[Point], colour: str, thickness: float
    ) -> None:
        pixels, width = [self._at(point) for point in points], self._width(thickness)
        pen.line(pixels, colour, width)
        if width > 3 and len(pixels) <= _MOST_ROUNDED_JOINTS:
            radius = (width - 1) / 2
            for x, y in pixels:
                pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)

    def _draw(self, image: Image.Image, shapes: Iterable[Shape]) -> None:
        pen = ImageDraw.Draw(image)
        for shape in shapes:
            match shape:
                case Disc(centre, radius, fill, outline, thickness):
                    (x, y), reach = self._at(centre), (radius + thickness / 2) * self.scale
                    box = x - reach, y - reach, x + reach, y + reach
                    pen.ellipse(box, fill, outline if thickness else None, self._width(thickness))
                case Polygon(points, fill, outline, thickness):
                    pen.polygon([self._at(point) for point in points], fill)
                    if thickness:
                        self._stroke(pen, [*points, points[0]], outline, thickness)
                case Boxes(boxes, fill):
                    for box in boxes:
                        image.paste(fill, self._bounds(*box))
                case Chequers():
                    self._chequers(image, shape)
                case Strokes(segments, colour, thickness):
                    for segment in segments:
                        self._stroke(pen, segment, colour, thickness)
                case Text():
                    self._text(pen, shape)

    def _chequers(self, image: Image.Image, chequers: Chequers) -> None:
        """Paints through a stencil that has one pixel for each square, enlarged."""
        rows, cols = self.scene.rows, self.scene.cols
        stencil = bytearray(rows * cols)
        for row, col, length in chequers.runs:
            start = row * cols + col
            stencil[start : start + length : 2] = b"\xff" * ((length + 1) // 2)
        left, top, right, bottom = self._bounds(0, 0, cols, rows)
        if left < right and top < bottom:
            sampling = Image.Resampling.NEAREST if self.scale >= 2 else Image.Resampling.BOX
            mask = Image.frombytes("L", (cols, rows), bytes(stencil)).resize(
                (right - left, bottom - top), sampling
            )
            image.paste(chequers.fill, (left, top, right, bottom), mask)

    def _text(self, pen: ImageDraw.ImageDraw, text: Text) -> None:
        size = max(1, round(text.size * self.scale))
        words = re.sub(r"\s", " ", text.text)  # Many fonts lack the other spaces.
        if needs_layout(words) and not features.check("raqm"):
            raise _without_raqm(words)
        font = _sized(_file_with(words, self._alphabet, self.scene.style.font), size)
        emboldening = round(size / 40) if text.bold else 0
        anchor = _ANCHORS[text.anchor]
        pen.text(self._at(text.baseline), words, text.colour, font, anchor, stroke_width=emboldening)


def _without_raqm(text: str) -> ImportError:
    how = _GETTING_FRIBIDI.get(sys.platform, _GETTING_FRIBIDI["linux"])
    return ImportError(
        f"Pillow would garble {text!r}, since its Raqm layout needs the FriBiDi library: {how}. "
        "Or save an SVG, which needs nothing, or a PDF, with matplotlib 3.11 or later"
    )


def family_in_file(font: str) -> str:
    return _opened(font).getname()[0] or ""


@lru_cache(maxsize=32)
def _sized(file: str | None, size: int) -> _Font:
    """With no file, it is the font that comes with Pillow."""
    return ImageFont.load_default(size) if file is None else _opened(file).font_variant(size=size)


@lru_cache(maxsize=16)
def _opened(font: str) -> ImageFont.FreeTypeFont:
    """Pillow looks for a file among the system's fonts. Most are named after their family."""
    joined = font.replace(" ", "")
    guesses = (
        [] if is_font_file(font) else [WIDE_FONTS.get(font, joined), joined.lower(), f"{joined}-Regular"]
    )
    for name in (font, *guesses):
        with suppress(OSError):
            return ImageFont.truetype(name)
    raise unknown_font(font)


@lru_cache(maxsize=4096)
def _has(file: str | None, character: str) -> bool:
    """A font draws every character that it lacks in the same way."""

    def drawn(text: str) -> bytes:
        image = Image.new("L", (48, 48))
        ImageDraw.Draw(image).text((12, 12), text, 255, _sized(file, 24))
        return image.tobytes()

    return character.isspace() or drawn(character) != drawn(_IN_NO_FONT)


@lru_cache(maxsize=1)
def _installed() -> list[str]:
    files = []
    for file in WIDE_FONTS.values():
        with suppress(ValueError):
            _opened(file)
            files.append(file)
    return files


def _candidates(font: str | None) -> Iterator[str | None]:
    yield font
    if font is None:
        yield from _installed()


def _file_with(text: str, alphabet: frozenset[str], font: str | None) -> str | None:
    """The first font that can write the text, and if possible the picture's whole alphabet as well."""
    for wanted in (alphabet.union(text), text):
        for file in _candidates(font):
            if all(_has(file, character) for character in wanted):
                return file
    raise lacking(min(text, key=lambda c: sum(_has(file, c) for file in _candidates(font))), font)
