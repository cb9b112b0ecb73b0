"""Scripts that cannot be set letter by letter from the left. The drawing libraries do the layout."""

from __future__ import annotations

import re
import unicodedata

_RIGHT_TO_LEFT = ("R", "AL")  # Unicode's classes for the letters of Hebrew and Arabic, among others.
_INDIC = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]")  # With Tibetan, Burmese and Khmer.


def needs_layout(text: str) -> bool:
    """Whether its letters must be reordered or joined. A letter alone is right in any library."""
    return len(text.strip()) > 1 and any(map(_moves_its_neighbours, text))


def _moves_its_neighbours(character: str) -> bool:
    if _INDIC.match(character):
        return unicodedata.category(character).startswith("M")  # A vowel sign, or one that joins consonants.
    return unicodedata.bidirectional(character) in _RIGHT_TO_LEFT


def is_right_to_left(text: str) -> bool:
    """The first letter decides, as it does in Pillow and matplotlib."""
    classes = map(unicodedata.bidirectional, text)
    return next((kind for kind in classes if kind == "L" or kind in _RIGHT_TO_LEFT), "L") != "L"


def in_direction_of(paragraph: str, line: str) -> str:
    """A line that begins with a foreign word gets an invisible mark, to keep the order of its words."""
    if is_right_to_left(line) == is_right_to_left(paragraph):
        return line
    return ("\N{RIGHT-TO-LEFT MARK}" if is_right_to_left(paragraph) else "\N{LEFT-TO-RIGHT MARK}") + line
