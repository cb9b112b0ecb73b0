"""The formats that a tour is saved in."""

from __future__ import annotations

import os
from collections.abc import Iterable

from knighttour._output.drawing.route import Route
from knighttour._output.drawing.scene import Style
from knighttour._output.files import as_path, replacing
from knighttour._output.text import TEXT_FORMATS
from knighttour._validate.arguments import shown, wrong
from knighttour._validate.naming import option

PICTURE_FORMATS = ("svg", "png", "gif")
FORMATS = (*TEXT_FORMATS, *PICTURE_FORMATS)
_SUFFIXES = {".txt": "grid", **{f".{name}": name for name in FORMATS}}


def format_of(path: str, format: object) -> str:
    if format is None:
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in _SUFFIXES:
            raise ValueError(
                f"cannot tell the format from the name {shown(os.path.basename(path))}: "
                f"end it in one of {' '.join(_SUFFIXES)}, or give {option('format=')}"
            )
        return _SUFFIXES[suffix]
    if not isinstance(format, str) or format not in FORMATS:
        kind = ValueError if isinstance(format, str) else TypeError
        raise wrong(kind, "format", f"one of {', '.join(map(repr, FORMATS))}", format)
    return format


def check_style(format: str, style: Style) -> None:
    """Refuse an option that the format would ignore, and a format that cannot be written here."""
    if format in TEXT_FORMATS and style != Style(first=style.first):
        options = f"{option('numbers=')}, {option('animate=')} and {option('width=')}"
        raise ValueError(f"{options} are for pictures, not for the format {format!r}")
    if format == "png" and style.animate:
        raise ValueError("a PNG cannot be animated: save an SVG or a GIF")
    if format in ("png", "gif"):
        import knighttour._output.drawing.raster  # noqa: F401


def encoded(tour: Route, format: str, style: Style) -> Iterable[bytes]:
    check_style(format, style)
    if format in TEXT_FORMATS:
        return map(str.encode, TEXT_FORMATS[format](tour.board, tour._data, style.first))
    if format == "svg":
        from knighttour._output.drawing.svg import draw_svg

        return [draw_svg(tour, style).encode()]
    from knighttour._output.drawing.raster import draw_gif, draw_png

    return [draw_png(tour, style) if format == "png" else draw_gif(tour, style)]


def save(tour: Route, path: object, format: object, style: Style) -> None:
    name = as_path(path)
    pieces = encoded(tour, format_of(name, format), style)
    with replacing(name) as file:
        file.writelines(pieces)
