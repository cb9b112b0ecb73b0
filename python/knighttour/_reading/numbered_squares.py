"""A list of squares that each have their own number, as in "7. c3", "c3 = 7" or "7 on (2, 2)"."""

import re
from typing import NamedTuple

from knighttour._reading.puzzles.layouts import Line
from knighttour._validate.squares import Square, square_or_none

Entry = tuple[Square, int]  # Not a dict, since a walk may come to a square twice.

_TOKEN = re.compile(
    r"""
      \d+x\d+                                                               # A board's size says nothing.
    | \b(?:N(?=[a-z]))?(?P<name>[A-Za-z]{1,3}\d{1,9})\b(?:\ \(\d+,\ \d+\))?  # As a message writes it, too.
    | (?:\(|(?<=\d[.:)]\ ))\ *(?P<row>\d{1,9}),\ *(?P<col>\d{1,9})
    | (?<!\w)(?P<number>\d{1,9})
    """,
    re.VERBOSE | re.ASCII,
)
_WORD = re.compile(r"[^\W\d_]{3}")


class _Parts(NamedTuple):
    line: Line
    tokens: list[Square | int]

    @property
    def squares(self) -> list[Square]:
        return [token for token in self.tokens if isinstance(token, tuple)]

    @property
    def numbers(self) -> list[int]:
        return [token for token in self.tokens if isinstance(token, int)]

    def is_title(self) -> bool:
        return not self.squares and bool(_WORD.search(self.line.text))

    def takes_turns(self) -> bool:
        first, second = self.tokens[::2], self.tokens[1::2]
        return len(first) == len(second) and self.squares in (first, second)


def numbered_squares(text: str, rows: int) -> list[Entry]:
    """Empty if no square has a number beside it. Raises ValueError if only some have."""
    lines = [_parts(Line(*numbered), rows) for numbered in enumerate(text.split("\n"), 1)]
    if not any(parts.squares and parts.numbers for parts in lines):
        return []
    entries: list[Entry] = []
    for parts in lines:
        if parts.is_title():
            continue
        if not parts.takes_turns():
            advice = "Give each square its number, as in 7 c3, or give a walk from 1 with no numbers"
            raise parts.line.refusal("does not pair squares with numbers", advice)
        entries += zip(parts.squares, parts.numbers, strict=True)
    return entries


def _parts(line: Line, rows: int) -> _Parts:
    tokens: list[Square | int] = []
    for token in _TOKEN.finditer(line.text):
        if token["number"]:
            tokens.append(int(token["number"]))
        elif token["row"]:
            tokens.append((int(token["row"]), int(token["col"])))
        elif token["name"] and (square := square_or_none(token["name"], rows)):
            tokens.append(square)
    return _Parts(line, tokens)
