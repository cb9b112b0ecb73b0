"""Reads a long, plain list of squares in bulk, as the line by line reader would, but faster."""

from __future__ import annotations

import re
import string
from array import array
from collections.abc import Iterator
from itertools import takewhile

from knighttour._reading.layout import span_of
from knighttour._reading.path_text import column_of, notation_of
from knighttour._reading.written import Walk

_CHARACTERS_AT_ONCE = 1 << 16
_LINES_AROUND = 20
_HEADER = re.compile(r"(?i)row[,;\t ]col(?:umn)?")
_WORD = re.compile(r"[^\W\d_]{2}\b")
_NAMES = re.compile(r"(?:(?:[a-z]{1,4}|[A-Z]{1,4})[0-9]{1,9}(?:[ ,;\n]+(?:-> )?|\Z))*")
_PAIRS = re.compile(
    r"(?:[0-9]{1,9}(?:, ?|[; \t])[0-9]{1,9}(?:\n|\Z))*|(?:\([0-9]{1,9}, ?[0-9]{1,9}\)(?:\n|\Z))*"
)
_NAME_START = re.compile(r"(?<=[ ,;\n])[A-Za-z]")
_LINE_START = re.compile(r"(?<=\n).")
_MARKS = ",;()->"
_ONLY_DIGITS = str.maketrans(_MARKS, " " * len(_MARKS), string.ascii_letters)
_ONLY_LETTERS = str.maketrans(_MARKS, " " * len(_MARKS), string.digits)


def read_long_list(text: str) -> Walk | None:
    """None where the text is short, or holds more than one plain list and words around it."""
    if len(text) < _CHARACTERS_AT_ONCE:
        return None
    start, end = _without_prose(text)
    first, text = 1 + text.count("\n", 0, start), text[start:end].rstrip()
    named = text[:1].isalpha()
    pairs = array("i")
    for piece in _pieces(text, _NAME_START if named else _LINE_START):
        if not (_NAMES if named else _PAIRS).fullmatch(piece):
            return None
        numbers = array("i", map(int, piece.translate(_ONLY_DIGITS).split()))
        if named:
            ranks, numbers = numbers, numbers * 2
            numbers[::2] = ranks
            numbers[1::2] = array("i", map(column_of, piece.translate(_ONLY_LETTERS).split()))
        pairs += numbers
    squares = array("q", pairs.tobytes())
    if not squares or squares.count(squares[0]) > 1:  # The list may be printed twice.
        return None
    return Walk(pairs.tobytes(), named, span_of(first, first + text.count("\n")))


def _without_prose(text: str) -> tuple[int, int]:
    """Where the text starts and ends, less titles and closing lines."""
    head = text[:_CHARACTERS_AT_ONCE].split("\n", _LINES_AROUND)[:-1]
    tail = text[-_CHARACTERS_AT_ONCE:].rsplit("\n", _LINES_AROUND)[:0:-1]
    above, below = (sum(len(line) + 1 for line in takewhile(_is_prose, lines)) for lines in (head, tail))
    return above, len(text) - below


def _is_prose(line: str) -> bool:
    if "col" in line.lower():  # Any other header may put the columns in another order.
        return bool(_HEADER.fullmatch(line))
    has_a_row = len(re.findall("[0-9]+", line)) > 2
    return not line.strip() or bool(_WORD.search(line) and not has_a_row and notation_of(line) is None)


def _pieces(text: str, boundary: re.Pattern[str]) -> Iterator[str]:
    start = 0
    while start < len(text):
        match = boundary.search(text, start + _CHARACTERS_AT_ONCE)
        end = match.start() if match else len(text)
        yield text[start:end]
        start = end
