"""Animated GIFs, with Pillow."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from knightcore.runtime import require_memory
from knighttour._output.drawing.colours import CLEAR
from knighttour._output.drawing.raster import Canvas
from knighttour._output.drawing.scene import PAUSE_SECONDS, Scene
from knighttour._output.drawing.shapes import Shape
from knighttour._output.drawing.style import NARROWEST

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS_OF_ALL_FRAMES = 50_000_000
_MOST_FRAMES = 150
_LONGEST_SIDE = 1000


def draw_gif(scene: Scene) -> bytes:
    """The piece travels along the walk. With no walk there is one frame."""
    if scene.palette.paper == CLEAR:
        raise ValueError("a GIF cannot have clear paper: save an SVG, a PNG or a PDF")
    width, height = scene.pixels()
    if scene.style.width is None and max(width, height) > _LONGEST_SIDE and not scene.has_text:
        width = max(NARROWEST, width * _LONGEST_SIDE // max(width, height))
        scene = Scene(scene.subject, scene.style._replace(width=width))
        width, height = scene.pixels()
    affordable = max(4, _MOST_PIXELS_OF_ALL_FRAMES // (width * height))
    jumps = max(0, min(scene.last, _MOST_FRAMES, affordable))
    require_memory(2 * (jumps + 1) * width * height)
    (finished,) = _frames(scene, [scene.last])
    steps = [jump * scene.last // max(1, jumps) for jump in range(jumps + 1)]
    delay = 10 * round(min(30, 100 * scene.seconds / max(1, jumps)))  # A GIF counts in hundredths.
    return encode_gif(_frames(scene, steps), [delay] * jumps + [1000 * PAUSE_SECONDS], finished)


def encode_gif(frames: Iterable[Image], milliseconds: list[int], sample: Image) -> bytes:
    """All frames take their colours from `sample`, so that nothing flickers."""
    from PIL.Image import Dither

    palette = sample.quantize(255)
    first, *others = (frame.quantize(palette=palette, dither=Dither.NONE) for frame in frames)
    # Pillow picks only a near colour, and white paper would be grey on a slide. The corner is paper.
    colours, paper = bytearray(palette.getpalette() or ()), 3 * first.tobytes()[0]
    colours[paper : paper + 3] = sample.tobytes()[:3]
    for frame in (first, *others):
        frame.putpalette(colours)
    file = io.BytesIO()
    durations = milliseconds if others else milliseconds[0]
    first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return file.getvalue()


def _frames(scene: Scene, steps: list[int]) -> Iterator[Image]:
    canvas, marks, before = Canvas(scene, most_zoom=2), list(scene.marks()), 0
    for now in steps:
        canvas.add_line(before, now)
        on_top: list[Shape] = [shape for step, shapes in marks if step <= max(0, now) for shape in shapes]
        if scene.last >= 0:
            on_top += scene.piece(scene.centre(now))
        yield canvas.finished(on_top)
        before = now
