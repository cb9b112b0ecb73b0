"""The formats that things are saved in, and the choice of a writer for each."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from knighttour._output.text import TEXT_FORMATS
from knighttour._validate.arguments import shown, wrong
from knighttour._validate.naming import option

if TYPE_CHECKING:
    from knighttour._output.drawing.scene import Scene
    from knighttour._output.drawing.style import Style

PICTURE_FORMATS = ("svg", "png", "gif", "pdf")
TRACE_FORMATS = ("html", "gif")
FORMATS = (*TEXT_FORMATS, *PICTURE_FORMATS)
BINARY_FORMATS = ("png", "gif", "pdf")

_OTHER_SUFFIXES = {"grid": ".txt", "text": ".txt", "html": ".htm"}


def format_of(path: str, format: object, formats: Sequence[str] = FORMATS) -> str:
    """The one of `formats` that is given, or else that the suffix names."""
    if format is None:
        suffixes = {suffix: name for name, suffix in _OTHER_SUFFIXES.items() if name in formats}
        suffixes |= {f".{name}": name for name in formats}
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in suffixes:
            raise ValueError(
                f"cannot tell the format from the name {shown(os.path.basename(path))}: "
                f"end it in one of {' '.join(suffixes)}, or give {option('format=')}"
            )
        return suffixes[suffix]
    if not isinstance(format, str) or format not in formats:
        kind = ValueError if isinstance(format, str) else TypeError
        raise wrong(kind, "format", f"one of {', '.join(map(repr, formats))}", format)
    return format


def check_style(format: str, style: Style) -> None:
    """Refuse an option that the format would ignore, and a format that cannot be written here."""
    if format in TEXT_FORMATS:
        if style != type(style)(first=style.first):
            raise not_for_text(format)
        return
    if style.animate and format in ("png", "pdf"):
        raise ValueError(f"a {format.upper()} cannot be animated: save an SVG or a GIF")
    _painter(format)


def not_for_text(format: str) -> ValueError:
    options = f"options such as {option('numbers=')}, {option('animate=')} and {option('width=')}"
    return ValueError(f"{options} are for pictures, not for the format {format!r}")


def painted(scene: Scene, format: str) -> bytes:
    check_style(format, scene.style)
    return _painter(format)(scene)


def _painter(format: str) -> Callable[[Scene], bytes]:
    """Loads the library that the format needs."""
    if format == "png":
        from knighttour._output.drawing.raster import draw_png

        return draw_png
    if format == "gif":
        from knighttour._output.drawing.gif import draw_gif

        return draw_gif
    if format == "pdf":
        from knighttour._output.drawing.axes import draw_pdf

        return draw_pdf
    from knighttour._output.drawing.svg import draw_svg

    return lambda scene: draw_svg(scene).encode()
