"""The values of options, as they are typed. The library checks what they mean."""

from __future__ import annotations

import math
import re
from argparse import ArgumentTypeError

from knighttour._validate.arguments import shown
from knighttour._validate.orders import ORDERS
from knighttour._validate.pieces import PIECES, Leaps, as_leaps
from knighttour._validate.squares import Square

_ITEM = re.compile(r"([A-Za-z]+[0-9]+)|([-+]?[0-9]{1,40})(?: *, *| +)([-+]?[0-9]{1,40})(?![0-9])")
_BETWEEN_ITEMS = re.compile(r"(?:[\s,;()\[\]{}>-])*")
_DASH_AFTER_NUMBER = re.compile(r"(?<=[0-9])-(?=[0-9])")  # Not a minus sign.
_SIZE = re.compile(r"([0-9]{1,20}(?:\.[0-9]+)?) ?(?:([kmgt])i?)?b?", re.IGNORECASE)


def _items(text: str, accepted: str) -> list[str | Square]:
    if not _BETWEEN_ITEMS.fullmatch(_ITEM.sub(" ", text)):
        raise ArgumentTypeError(f"expected {accepted}, not {shown(text)}")
    return [name or (int(row), int(col)) for name, row, col in _ITEM.findall(text)]


def squares(text: str) -> list[str | Square]:
    return _items(text, "squares such as a1,b3 or '0,0 1,2'")


def square(text: str) -> str | Square:
    accepted = "a name such as g3, or ROW,COL such as 2,0"
    items = _items(text, accepted)
    if len(items) != 1:
        raise ArgumentTypeError(f"expected {accepted}, not {shown(text)}")
    return items[0]


def moves(text: str) -> list[tuple[str | Square, str | Square]]:
    accepted = "pairs of squares such as a1-b3,c2-e1 or '0,0-1,2 0,1-2,2'"
    dashless = _DASH_AFTER_NUMBER.sub(" > ", text)
    ends = _items(dashless, accepted)
    # A dash joins the two squares of one move, so a1-b3-c5-d7 must not be taken for two moves.
    joins = _ITEM.sub("|", dashless).split("|")[2:-1:2]
    if not ends or len(ends) % 2 or any(">" in between or "-" in between for between in joins):
        raise ArgumentTypeError(f"expected {accepted}, not {shown(text)}")
    return list(zip(ends[::2], ends[1::2], strict=True))


def order(text: str) -> str | list[str | Square]:
    if text in ORDERS:
        return text
    accepted = "down-first, clockwise, or all the piece's moves as in '(2,1) (1,2) ...'"
    # The whole text is too long to show, so the message names the part that is no move.
    for rest in _ITEM.sub("\0", text).split("\0"):
        if not _BETWEEN_ITEMS.fullmatch(rest):
            raise ArgumentTypeError(f"expected {accepted}, but {shown(rest.strip(' ,;()[]{}'))} is no move")
    return _items(text, accepted)


def piece(text: str) -> Leaps:
    accepted = f"one of {', '.join(PIECES)}, or leaps such as 1,5 or '0,3 2,2'"
    if text.strip().lower() in PIECES:
        return as_leaps(text)
    leaps = _items(text, accepted)
    if not leaps or any(isinstance(leap, str) for leap in leaps):
        raise ArgumentTypeError(f"expected {accepted}, not {shown(text)}")
    try:
        return as_leaps(leaps)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def count(text: str) -> int:
    if not re.fullmatch(r"[0-9][0-9_]{0,40}", text):
        raise ArgumentTypeError(f"expected a whole number from 0 up, not {shown(text)}")
    return int(text.replace("_", ""))


def steps(text: str) -> list[int]:
    if not re.fullmatch(r"[\s,]*[0-9]{1,40}(?:[\s,]+[0-9]{1,40})*[\s,]*", text):
        raise ArgumentTypeError(f"expected steps such as 1,64, not {shown(text)}")
    return [int(step) for step in re.findall("[0-9]+", text)]


def seconds(text: str) -> float:
    try:
        value = float(text.removesuffix("s"))
    except ValueError:
        value = math.nan
    if not value >= 0:
        raise ArgumentTypeError(f"expected seconds from 0 up, such as 2.5, not {shown(text)}")
    return value


def size_in_bytes(text: str) -> int:
    match = _SIZE.fullmatch(text)
    if match is None:
        raise ArgumentTypeError(f"expected a size such as 500M or 4G, not {shown(text)}")
    return int(float(match[1]) * (1 << 10 * " kmgt".index((match[2] or " ").lower())))
