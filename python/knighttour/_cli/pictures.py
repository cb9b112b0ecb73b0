"""The options of the commands that make pictures."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from typing import Any

from knighttour._cli import spellings
from knighttour._output.drawing.style import OPTIONS, THEMES
from knighttour._validate.arguments import shown

_PARTS = {
    "numbers": "number the steps (default: on small boards)",
    "line": "join the steps",
    "arrows": "put an arrowhead on each move",
    "chequers": "colour the squares light and dark",
    "holes": "shade every hole (default: small ones inside the shape)",
    "coordinates": "name the rows and columns",
    "legend": "explain the marks",
}


def add_picture_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("pictures").add_argument
    add("--theme", choices=tuple(THEMES), help="in colour, in black and white, or the line alone")
    add(
        "--colours",
        type=_colours,
        metavar="C,C",
        help="the line's colours, as in navy,gold. Also PART=C for light, dark, hole, paper, ink or fault",
    )
    for part, meaning in _PARTS.items():
        add(f"--{part}", action=BooleanOptionalAction, help=meaning)
    add("--animate", action="store_true", help="let the piece travel")
    add("--width", type=spellings.count, metavar="PIXELS", help="the width of the picture")
    add("--line-width", type=float, metavar="SHARE", help="the line's width in squares, such as 0.2")
    add("--caption", metavar="TEXT", help="words below the picture")
    add("--font", metavar="FONT", help="a font's name, or its file")


def picture_options(options: Namespace) -> dict[str, Any]:
    """The keywords for those that were given."""
    given = {name: getattr(options, name, None) for name in OPTIONS}
    return {name: value for name, value in given.items() if value is not None}


def _colours(text: str) -> dict[str, str | list[str]]:
    """Colours with no part before them belong to the line."""
    line: list[str] = []
    parts: dict[str, str | list[str]] = {}
    for item in text.split(","):
        part, _, colour = (word.strip() for word in item.rpartition("="))
        if not colour:
            raise ArgumentTypeError(f"expected colours such as navy,gold or paper=black, not {shown(text)}")
        if part in ("", "line"):
            line.append(colour)
            parts["line"] = line
        else:
            parts[part] = colour
    return parts
