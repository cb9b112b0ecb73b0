"""Text for pictures: what may be written, and about how much room it takes in any sans-serif font."""

from __future__ import annotations

import re
import unicodedata

from knighttour._output.drawing.scripts import in_direction_of
from knighttour._validate.arguments import wrong

LINE_SPACING = 1.2  # In font sizes, as all lengths here.

# Control characters but the newline, and what else XML cannot hold.
_UNWRITABLE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_WIDTHS = {
    **dict.fromkeys(" .,:;!'|/()ijlftI", 0.32),
    **dict.fromkeys("mw", 0.9),
    **dict.fromkeys("MW@%", 1.0),
}


def as_text(value: object, name: str, longest: int) -> str:
    if not isinstance(value, str):
        raise wrong(TypeError, name, "text", value)
    if len(value) > longest or _UNWRITABLE.search(value):
        raise wrong(ValueError, name, f"at most {longest:,} characters, with no control characters", value)
    return unicodedata.normalize("NFC", value)


def width_of(text: str) -> float:
    """That of the longest line."""
    return max(sum(map(_width_of_character, line)) for line in text.split("\n"))


def _width_of_character(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return _WIDTHS.get(character, 0.74 if character.isupper() else 0.61)


def size_to_fit(text: str, room: float) -> float:
    """The font size at which the text fills a square with this side."""
    return room / max(width_of(text), LINE_SPACING * (text.count("\n") + 1))


def wrapped(text: str, room: float) -> list[str]:
    """Lines no wider than `room`, broken at spaces where there are any."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for character in paragraph:
            if character != " " and width_of(line + character) > room:
                full, _, rest = line.rpartition(" ") if " " in line else (line, "", "")
                lines.append(in_direction_of(paragraph, full))
                line = rest
            line += character
        lines.append(in_direction_of(paragraph, line))
    return lines
