"""Draws a scene with matplotlib, on an Axes or as a PDF."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from knighttour._output.drawing.colours import CLEAR
from knighttour._output.drawing.fonts import WIDE_FONTS, is_font_file, lacking, unknown_font
from knighttour._output.drawing.scene import Scene
from knighttour._output.drawing.scripts import needs_layout
from knighttour._output.drawing.shapes import Box, Boxes, Chequers, Disc, Point, Polygon, Shape, Strokes, Text
from knighttour._validate.arguments import wrong

try:
    import matplotlib
    import numpy as np
    from matplotlib import font_manager
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection
    from matplotlib.figure import Figure
    from matplotlib.path import Path
    from matplotlib.transforms import Affine2D
except ImportError as error:
    raise ImportError(
        "PDF and plot() need matplotlib: run `pip install matplotlib`, or install knighttour with its "
        "`plot` extra. SVG needs nothing"
    ) from error

_POINTS_PER_INCH, _PIXELS_PER_INCH = 72, 96
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_FIRST_WITH_LAYOUT = (3, 11)


class _Painted(NamedTuple):
    path: Path
    fill: str
    outline: str = CLEAR
    thickness: float = 0


def draw_pdf(scene: Scene) -> bytes:
    for character in sorted({character for text in _texts(scene) for character in text.text}):
        _check_glyph(character, scene.style.font)
    figure = Figure(figsize=_inches(scene))
    figure.set_layout_engine("none")
    plot(scene, figure.add_axes((0, 0, 1, 1)), unbroken=True)
    file = io.BytesIO()
    # Publishers refuse the Type 3 fonts that are the default. With no date, equal pictures are equal files.
    with matplotlib.rc_context({"pdf.fonttype": 42, "savefig.bbox": None}):
        metadata = {"Title": scene.subject.title, "CreationDate": None}
        figure.savefig(file, format="pdf", transparent=True, metadata=metadata)
    return file.getvalue()


def _new_axes(scene: Scene) -> Axes:
    from matplotlib import pyplot

    return pyplot.figure(figsize=_inches(scene), layout="none").add_axes((0, 0, 1, 1))


def _inches(scene: Scene) -> tuple[float, float]:
    width, height = scene.pixels()
    return width / _PIXELS_PER_INCH, height / _PIXELS_PER_INCH


def plot(scene: Scene, axes: Axes | None, unbroken: bool = False) -> Axes:
    """As with `imshow`, the middle of the square (row, col) is at x = col and y = row."""
    texts = _texts(scene)
    _check_layout(texts)
    if axes is None:
        axes = _new_axes(scene)
    if not isinstance(axes, Axes):
        raise wrong(TypeError, "ax", "a matplotlib Axes", axes)
    on_board = Affine2D().translate(-0.5, -0.5) + axes.transData
    axes.set_xlim(-scene.left - 0.5, scene.width - scene.left - 0.5)
    axes.set_ylim(scene.height - scene.top - 0.5, -scene.top - 0.5)
    axes.set_aspect("equal")
    axes.set_axis_off()

    paths, fills, outlines, thicknesses = zip(*_layers(scene, unbroken), strict=True)
    collection = PathCollection(paths, facecolors=fills, edgecolors=outlines, zorder=0.5)
    collection.set(transform=on_board, joinstyle="round", capstyle="round")
    axes.add_collection(collection, autolim=False)

    font = _font_properties(scene.style.font)
    lettering = []
    for text in texts:
        # Neither TeX nor a dollar sign may turn a label into anything but text.
        label = axes.text(*text.baseline, text.text, usetex=False, parse_math=False, fontproperties=font)
        label.set(transform=on_board, color=text.colour, clip_on=True, zorder=0.6, va="baseline")
        label.set(ha=_ALIGNMENTS[text.anchor], fontweight="bold" if text.bold else "normal")
        lettering.append((label, text.size))
    axes.add_artist(_Scaler(axes, collection, thicknesses, lettering))
    return axes


class _Scaler(Artist):
    """matplotlib sizes lines and text in points. Drawn first, this fits them to the squares."""

    zorder = -1

    def __init__(
        self, axes: Axes, collection: PathCollection, thicknesses: Sequence[float], lettering: list[Any]
    ) -> None:
        super().__init__()
        self._parts = axes, collection, np.array(thicknesses), lettering
        self.set_in_layout(False)
        axes.apply_aspect()
        self._fit()

    def draw(self, renderer: object) -> None:
        self._fit()

    def _fit(self) -> None:
        axes, collection, thicknesses, lettering = self._parts
        (left, _), (right, _) = axes.transData.transform([(0, 0), (1, 0)])
        points = abs(right - left) * _POINTS_PER_INCH / axes.figure.dpi
        collection.set_linewidth(list(thicknesses * points))
        for label, size in lettering:
            label.set_fontsize(max(1, size * points))


def _texts(scene: Scene) -> list[Text]:
    shapes = [*scene.backdrop(), *(shape for _, shapes in scene.marks() for shape in shapes)]
    return [shape for shape in shapes if isinstance(shape, Text)]


def _layers(scene: Scene, unbroken: bool) -> Iterator[_Painted]:
    yield _Painted(_boxes([(-scene.left, -scene.top, scene.width, scene.height)]), scene.palette.paper)
    for shape in scene.backdrop():
        yield from _painted(shape)
    for first, last, colour in scene.bands(unbroken):
        yield _Painted(Path(scene.points(first, last)), CLEAR, colour, scene.thickness)
    for _, shapes in scene.marks():
        for shape in shapes:
            yield from _painted(shape)


def _painted(shape: Shape) -> Iterator[_Painted]:
    match shape:
        case Disc(centre, radius, fill, outline, thickness):
            yield _Painted(Path.circle(centre, radius), fill, outline, thickness)
        case Polygon(points, fill, outline, thickness):
            yield _Painted(Path([*points, points[0]], closed=True), fill, outline, thickness)
        case Boxes(boxes, fill):
            yield _Painted(_boxes(boxes), fill)
        case Chequers(runs, fill):
            for row, col, length in runs:
                yield _Painted(_boxes([(x, row, 1, 1) for x in range(col, col + length, 2)]), fill)
        case Strokes(segments, colour, thickness) if segments:
            ends: list[Point] = [point for segment in segments for point in segment]
            yield _Painted(Path(ends, [Path.MOVETO, Path.LINETO] * len(segments)), CLEAR, colour, thickness)


def _boxes(boxes: Sequence[Box]) -> Path:
    left, top, width, height = np.array(boxes, float).T
    xs = np.stack([left, left + width, left + width, left], axis=1)
    ys = np.stack([top, top, top + height, top + height], axis=1)
    return Path.make_compound_path_from_polys(np.stack([xs, ys], axis=2))


def _font_properties(font: str | None) -> font_manager.FontProperties:
    """By default the user's own font, and behind it those that have more scripts."""
    if font is None:
        installed = set(font_manager.get_font_names())
        spare = [family for family in WIDE_FONTS if family in installed]
        return font_manager.FontProperties(family=[*matplotlib.rcParams["font.family"], *spare])
    try:
        if is_font_file(font):
            font_manager.get_font(font)
            return font_manager.FontProperties(fname=font)
        properties = font_manager.FontProperties(family=[font])
        font_manager.findfont(properties, fallback_to_default=False)
    except (OSError, RuntimeError, ValueError):
        raise unknown_font(font) from None
    return properties


def _check_layout(texts: Sequence[Text]) -> None:
    if matplotlib.__version_info__ >= _FIRST_WITH_LAYOUT:
        return
    for text in texts:
        if needs_layout(text.text):
            raise ImportError(
                f"matplotlib {matplotlib.__version__} would garble {text.text!r}: install 3.11 or later, "
                "with `pip install -U matplotlib` on Python 3.11 or later. Or save an SVG"
            )


def _check_glyph(character: str, font: str | None) -> None:
    """matplotlib would print a box in its place."""
    properties = _font_properties(font)
    choices = (
        [properties]
        if font
        else [font_manager.FontProperties(family=[name]) for name in properties.get_family()]
    )
    faces = (font_manager.get_font(font_manager.findfont(choice)) for choice in choices)
    if character.isprintable() and not any(face.get_char_index(ord(character)) for face in faces):
        raise lacking(character, font)
