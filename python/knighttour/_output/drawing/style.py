"""The picture options, checked."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any, NamedTuple, TypedDict

from knighttour._output.drawing.colours import IN_BLACK, IN_COLOUR, Colours, Palette, recoloured
from knighttour._output.drawing.lettering import as_text
from knighttour._validate.arguments import as_first, as_flag, as_integer, wrong

NARROWEST, WIDEST = 16, 20_000
_LONGEST_CAPTION = 2000


class Look(TypedDict, total=False):
    """The options that every picture takes beside `numbers`, `first`, `animate` and `width`."""

    theme: str | None
    colours: Colours | None
    line: bool | None
    line_width: float | None
    arrows: bool | None
    chequers: bool | None
    holes: bool | None
    coordinates: bool | None
    legend: bool | None
    caption: str | None
    font: str | os.PathLike[str] | None


class Style(NamedTuple):
    """What is None is left to the scene, which goes by the size of the board."""

    palette: Palette = IN_COLOUR
    numbers: bool | None = None
    first: int = 1
    animate: bool = False
    width: int | None = None
    line: bool = True
    line_width: float | None = None
    arrows: bool | None = None
    chequers: bool = True
    holes: bool | None = None  # Whether to shade them. With None, all but those outside the shape.
    coordinates: bool = True
    legend: bool = True
    caption: str = ""
    font: str | None = None
    # Only a theme sets these.
    ruled: bool = False  # Lines between the squares, and a heavy one around them.
    bare: bool = False  # No outline, and no marks on the ends of the walk.


THEMES = {
    "colour": Style(),
    "print": Style(IN_BLACK, chequers=False, ruled=True),
    "line": Style(
        IN_BLACK,
        numbers=False,
        arrows=False,
        chequers=False,
        holes=False,
        coordinates=False,
        legend=False,
        bare=True,
    ),
}


def _as_width(value: object, name: str) -> int:
    pixels = as_integer(value, name)
    if not NARROWEST <= pixels <= WIDEST:
        raise wrong(ValueError, name, f"from {NARROWEST} to {WIDEST} pixels", value)
    return pixels


def _as_line_width(value: object, name: str) -> float:
    accepted = "a share of a square's side, from 0.001 to 1"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong(TypeError, name, accepted, value)
    if not 0.001 <= float(value) <= 1:
        raise wrong(ValueError, name, accepted, value)
    return float(value)


def _as_font(value: object, name: str) -> str:
    if not isinstance(value, (str, os.PathLike)) or not value:
        raise wrong(TypeError, name, "the name of a font, or the path of its file", value)
    as_text(os.fspath(value), name, 4096)
    return str(os.fspath(value))


def _as_switch(value: object, name: str) -> bool:
    return as_flag(value, name, "True, False or None")


_CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "first": lambda value, name: as_first(value),
    "animate": as_flag,
    "width": _as_width,
    "line_width": _as_line_width,
    "caption": lambda value, name: as_text(value, name, _LONGEST_CAPTION),
    "font": _as_font,
    **dict.fromkeys(("numbers", "line", "arrows", "chequers", "holes", "coordinates", "legend"), _as_switch),
}
OPTIONS = ("theme", "colours", *_CHECKS)


def given_options(options: Mapping[str, object]) -> dict[str, object]:
    """Those that are not left to the default."""
    for name in options:
        if name not in OPTIONS:
            raise TypeError(f"there is no picture option {name!r}: the options are {', '.join(OPTIONS)}")
    return {
        name: value for name, value in options.items() if value is not None or name in ("first", "animate")
    }


def as_style(options: Mapping[str, object], usual: Mapping[str, object] = {}) -> Style:
    """`usual` has the options that suit the subject. They give way to the user's."""
    chosen = {**usual, **given_options(options)}
    theme = chosen.pop("theme", "colour")
    if not isinstance(theme, str) or theme not in THEMES:
        kind = ValueError if isinstance(theme, str) else TypeError
        raise wrong(kind, "theme", f"one of {', '.join(map(repr, THEMES))}", theme)
    style = THEMES[theme]
    if "colours" in chosen:
        colours = chosen.pop("colours")
        style = style._replace(palette=recoloured(style.palette, colours))
        if style.holes is None and isinstance(colours, Mapping) and "hole" in colours:
            style = style._replace(holes=True)  # Or the colour might show nowhere.
    return style._replace(**{name: _CHECKS[name](value, name) for name, value in chosen.items()})
