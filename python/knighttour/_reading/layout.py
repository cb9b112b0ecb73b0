"""What tours and puzzles share as tables of text: cells, rules, labels, and gaps in the columns."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from knighttour._validate.squares import file_number

_BOX = "".join(map(chr, range(0x2500, 0x2580)))
_PUNCTUATION = ",;|[](){}\"':=&\\`" + _BOX
SPACED = str.maketrans(_PUNCTUATION, " " * len(_PUNCTUATION))

DELIMITERS = "|;,\t&"
MOST_PADDED_CELLS = 1 << 25  # A few long lines among many short ones would pad to any size.

_ONLY_STROKES = re.compile(f"[-=_~+|:\\s{_BOX}]*")
_JOINED_STROKES = re.compile(f"[-_]{{4}}|[-_]\\||\\|[-_:]|[=~+{_BOX}]|\\| :?---")
_LABEL = re.compile(r"([0-9]{1,9}|[A-Za-z]{1,3})[-.]?")
_WORD = re.compile(r"\S+")


class Line(NamedTuple):
    number: int  # From 1, as an editor counts.
    text: str


def cells_of(text: str) -> list[str]:
    return text.translate(SPACED).split()


def is_rule(text: str) -> bool:
    """Whether the line is a border of a table."""
    return bool(_ONLY_STROKES.fullmatch(text) and _JOINED_STROKES.search(text))


def span_of(first: int, last: int) -> str:
    return f"line {first}" if first == last else f"lines {first} to {last}"


def _label_value(word: str) -> int | None:
    match = _LABEL.fullmatch(word)
    if match is None:
        return None
    return int(match[1]) if match[1].isdigit() else file_number(match[1])


def counts_up_or_down(words: Sequence[str]) -> bool:
    """Whether three or more words count in ones. Neighbouring squares of a tour never do."""
    if len(words) < 3:
        return False
    values = []
    for word in words:
        value = _label_value(word)
        if value is None or word[0].isdigit() != words[0][0].isdigit():
            return False
        values.append(value)
        if len(values) > 1 and value - values[-2] != (1 if values[1] > values[0] else -1):
            return False
    return True


def _are_labels(words: Sequence[str], beside: Sequence[str]) -> bool:
    """`beside` tells labels from the edge of a table that merely counts, as in 1 2 3, 4 5 6."""
    return (
        counts_up_or_down(words)
        and (_label_value(words[0]) in (0, 1) or _label_value(words[-1]) in (0, 1))
        and not counts_up_or_down(beside)
    )


def without_column_labels(lines: list[Line]) -> list[Line]:
    """Drop a first or last line that labels the columns. It may have a mark in its corner."""
    top = [cells_of(line.text) for line in lines[:4]]
    if all(len(cells) == 3 for cells in top) and counts_up_or_down([cells[0] for cells in top]):
        return lines  # In numbered (row, col) pairs, "1 2 3" is step 1.
    for edge, inner in ((0, 1), (-1, -2)):
        if len(lines) > 1:
            words, beside = cells_of(lines[edge].text), cells_of(lines[inner].text)
            if words and _label_value(words[0]) is None:
                del words[0]
            if _are_labels(words, beside):
                lines = lines[1:] if edge == 0 else lines[:-1]
    return lines


def without_row_labels(lines: list[Line]) -> list[Line]:
    """Blank out a first or last column that labels the rows. All else keeps its position."""
    for left in (True, False):
        words, beside = [], []
        for line in lines:
            spaced = line.text.translate(SPACED)
            outer = spaced.split(None, 2) if left else spaced.rsplit(None, 2)[::-1]
            if not outer or _label_value(outer[0]) is None:
                break
            words.append(outer[0])
            beside += outer[1:2]
        if len(words) == len(lines) and _are_labels(words, beside):
            lines = [_blank_out(line, word, left) for line, word in zip(lines, words, strict=True)]
    return lines


def _blank_out(line: Line, word: str, left: bool) -> Line:
    before, _, after = line.text.partition(word) if left else line.text.rpartition(word)
    if left and after[:1] in (":", ")"):
        after = " " + after[1:]
    return Line(line.number, before + " " * len(word) + after)


def delimited_rows(lines: Sequence[Line]) -> list[list[str]] | None:
    """The cells, with "" for an empty one, if a delimiter stands between every two of them."""
    for delimiter in DELIMITERS:
        if not all(delimiter in line.text for line in lines):
            continue
        fields = [[cells_of(field) for field in line.text.split(delimiter)] for line in lines]
        if all(len(field) <= 1 for row in fields for field in row):
            return [["".join(field) for field in row] for row in fields]
    return None


def aligned_rows(lines: Sequence[Line]) -> list[list[str]] | None:
    """The cells, with "" for a gap, if all start or all end at evenly spaced positions."""
    found = [list(_WORD.finditer(line.text.expandtabs().translate(SPACED))) for line in lines]
    widest = max((len(word[0]) for row in found for word in row), default=0)
    for side in (1, 0):
        positions = sorted({word.span()[side] for row in found for word in row})
        steps = [after - before for before, after in pairwise(positions)]
        pitch = math.gcd(*steps)
        if pitch > widest and pitch in steps:
            check_padding(len(lines), (positions[-1] - positions[0]) // pitch + 1)
            rows = [[""] * ((positions[-1] - positions[0]) // pitch + 1) for _ in lines]
            for cells, words in zip(rows, found, strict=True):
                for word in words:
                    cells[(word.span()[side] - positions[0]) // pitch] = word[0]
            return rows
    return None


def check_padding(rows: int, cols: int) -> None:
    if rows * cols > MOST_PADDED_CELLS:
        raise ValueError(f"{rows:,} lines of up to {cols:,} cells are too large a drawing to read")


def squared_off(rows: list[list[str]], trim: bool = True) -> list[list[str]]:
    """Rows of one length. With `trim`, empty columns at either side are margins, and go."""
    start, end = 0, max(map(len, rows))
    used = {col for row in rows for col, cell in enumerate(row) if cell}
    if trim and used:
        start, end = min(used), max(used) + 1
    check_padding(len(rows), end - start)
    return [row[start:end] + [""] * (end - max(start, len(row))) for row in rows]


def uneven(line: Line, width: int) -> str:
    count = len(cells_of(line.text))
    return f"line {line.number} has {count} cell{'s' * (count != 1)}, but other rows have {width}"
