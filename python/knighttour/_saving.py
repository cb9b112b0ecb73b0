"""Writes a tour to a file, in such a way that a failure leaves the old file whole."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from knighttour._arguments import shown, wrong
from knighttour._drawing.scene import Style
from knighttour._formats import TEXT_FORMATS
from knighttour._tour import Tour

PICTURE_FORMATS = ("svg", "png", "gif")
FORMATS = (*TEXT_FORMATS, *PICTURE_FORMATS)
_SUFFIXES = {".txt": "grid", **{f".{name}": name for name in FORMATS}}


def as_path(path: object) -> str:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise wrong(TypeError, "path", "a file's name or a pathlib.Path", path)
    return os.fsdecode(path)


def format_of(path: str, format: object) -> str:
    if format is None:
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in _SUFFIXES:
            raise ValueError(
                f"cannot tell the format from the name {shown(os.path.basename(path))}: "
                f"end it in one of {' '.join(_SUFFIXES)}, or give format="
            )
        return _SUFFIXES[suffix]
    if not isinstance(format, str) or format not in FORMATS:
        kind = ValueError if isinstance(format, str) else TypeError
        raise wrong(kind, "format", f"one of {', '.join(map(repr, FORMATS))}", format)
    return format


def check_style(format: str, style: Style) -> None:
    """Refuse an option that the format would ignore, and a format that cannot be written here."""
    if format in TEXT_FORMATS and style != Style(first=style.first):
        raise ValueError(f"numbers=, animate= and width= are for pictures, not for the format {format!r}")
    if format == "png" and style.animate:
        raise ValueError("a PNG cannot be animated: save an SVG or a GIF")
    if format in ("png", "gif"):
        import knighttour._drawing.raster  # noqa: F401


def encoded(tour: Tour, format: str, style: Style) -> Iterable[bytes]:
    check_style(format, style)
    if format in TEXT_FORMATS:
        return map(str.encode, TEXT_FORMATS[format](tour, style.first))
    if format == "svg":
        from knighttour._drawing.svg import draw_svg

        return [draw_svg(tour, style).encode()]
    from knighttour._drawing.raster import draw_gif, draw_png

    return [draw_png(tour, style) if format == "png" else draw_gif(tour, style)]


def save(tour: Tour, path: object, format: object, style: Style) -> None:
    name = as_path(path)
    pieces = encoded(tour, format_of(name, format), style)
    with replacing(name) as file:
        file.writelines(pieces)


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file beside `path`, which takes its place once it is complete."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if (mode is not None and not stat.S_ISREG(mode)) or path in ("/dev/stdout", "/dev/stderr"):
        with open(path, "ab") as file:  # A pipe or a device must stay what it is.
            yield file
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".knighttour-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.remove(draft)
        if isinstance(error, OSError) and error.filename in (draft, None) and error.errno:
            raise OSError(error.errno, error.strerror, path) from None
        raise
