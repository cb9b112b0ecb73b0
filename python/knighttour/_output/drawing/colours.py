"""Colours, each as "#rrggbb" or CLEAR, and the palettes made of them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from knighttour._output.drawing.colour_names import NAMED
from knighttour._validate.arguments import is_ordered, wrong

CLEAR = "none"
WHITE = "#ffffff"
BLACK = "#000000"

_MOST_STOPS = 256
_ACCEPTED = "a colour such as 'navy' or '#1a5cbe'"

Colours = str | Sequence[str] | Mapping[str, str | Sequence[str]]


class Palette(NamedTuple):
    line: tuple[str, ...]  # A gradient, from the first step to the last.
    light: str
    dark: str
    hole: str
    paper: str
    ink: str
    fault: str

    @property
    def ground(self) -> str:
        """The paper, for what must hide the things beneath it."""
        return WHITE if self.paper == CLEAR else self.paper

    @property
    def faint(self) -> str:
        """For coordinates. Black ink stays black, since a press has no grey."""
        return BLACK if self.ink == BLACK else mix(self.ink, self.ground, 0.32)


# The line goes from blue to orange, and is darker than the board and its holes throughout.
IN_COLOUR = Palette(
    line=("#165cbe", "#6842ba", "#b83080", "#d65414"),
    light="#f6f1e7",
    dark="#e2d7c3",
    hole="#c3cad4",
    paper=WHITE,
    ink="#22262c",
    fault="#d00000",
)
IN_BLACK = Palette(
    line=(BLACK,), light=WHITE, dark="#dddddd", hole="#aaaaaa", paper=WHITE, ink=BLACK, fault=BLACK
)
_IN_WHITE = Palette(
    line=(WHITE,), light=BLACK, dark="#333333", hole="#555555", paper=BLACK, ink=WHITE, fault=WHITE
)

# Ever darker, so that the order is plain in grey too.
HEAT = ("#fff6d0", "#fdc46a", "#ec7035", "#b02450", "#42125e")


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(one: str, other: str, share: float) -> str:
    pairs = zip(channels(one), channels(other), strict=True)
    return "#" + bytes(round(low + (high - low) * share) for low, high in pairs).hex()


def along(gradient: Sequence[str], share: float) -> str:
    position = share * (len(gradient) - 1)
    stop = int(position)
    return mix(gradient[stop], gradient[min(stop + 1, len(gradient) - 1)], position - stop)


def legible_on(background: str, ink: str) -> str:
    """The ink, unless it would be lost on this background."""
    if abs(_brightness(background) - _brightness(ink)) >= 0.4:
        return ink
    return WHITE if _brightness(background) < 0.56 else BLACK


def _brightness(colour: str) -> float:
    red, green, blue = channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def recoloured(palette: Palette, colours: object) -> Palette:
    """The palette with the user's `colours`: those of the line, or a mapping from parts to colours."""
    parts = colours if isinstance(colours, Mapping) else {"line": colours}
    changes: dict[str, Any] = {}
    for part, value in parts.items():
        if part not in Palette._fields:
            raise wrong(ValueError, "each key of colours", f"one of {', '.join(Palette._fields)}", part)
        if part == "line":
            changes[part] = _as_gradient(value)
        elif part == "paper" and isinstance(value, str) and value == CLEAR:
            changes[part] = CLEAR
        else:
            changes[part] = _as_colour(value)
    paper = palette._replace(**changes).ground
    if legible_on(paper, palette.ink) == WHITE:  # On dark paper, the theme writes in white.
        palette = _IN_WHITE if palette == IN_BLACK else palette._replace(ink=WHITE)
    return palette._replace(**changes)


def _as_gradient(value: Any) -> tuple[str, ...]:
    stops = list(islice(value, _MOST_STOPS + 1)) if is_ordered(value) else [value]
    if not 1 <= len(stops) <= _MOST_STOPS:
        raise wrong(ValueError, "colours", f"from 1 to {_MOST_STOPS} colours for the line", value)
    return tuple(map(_as_colour, stops))


def _as_colour(value: object) -> str:
    if not isinstance(value, str):
        raise wrong(TypeError, "each of colours", _ACCEPTED, value)
    colour = NAMED.get(value.lower(), value.lower())
    if re.fullmatch("#[0-9a-f]{3}", colour):
        return "#" + "".join(2 * digit for digit in colour[1:])
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise wrong(ValueError, "each of colours", _ACCEPTED, value)
    return colour
