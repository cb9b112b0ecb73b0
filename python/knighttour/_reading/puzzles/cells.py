"""Cuts lines of text into cells by their delimiters or their positions, so that an empty cell shows."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from knightcore.convert import scan_text

MARK = re.compile("(#{1,3}|\\.{1,3}|none|null|nil)|(-{1,3}|_{1,3}|\\*{1,3}|x{1,3}|[?·■□█]{1,3}|nan|n/?a)", 34)
BLANK, HOLE = -1000000002, -1000000001
DELIMITERS = "|;,\t&"
EDGES = (0, slice(1, None)), (-1, slice(-1))  # The first and the last of a list, each with the rest.
_SPACED = dict.fromkeys(map(ord, ",;|[](){}\"':=&\\`"), " ")
_MOST_PADDED_CELLS = 1 << 25  # A few long lines among many short ones would pad to any size.


def words_of(text: str) -> list[str]:
    return text.translate(_SPACED).split()


def cell_value(word: str) -> int | None:
    """A whole number, HOLE or BLANK; None if the word is none of these."""
    if (mark := MARK.fullmatch(word)) or not word:
        return HOLE if mark and mark[1] else BLANK
    sketch, numbers = scan_text(word.encode(errors="replace"), 0)
    return memoryview(numbers).cast("i")[0] if sketch in (b"0", b"+0") else None


def counts_in_ones(numbers: Sequence[int]) -> bool:
    """Whether three or more numbers count up or down, to or from 0 or 1. A knight's steps never do."""
    stride = numbers[1] - numbers[0] if len(numbers) > 2 and min(numbers[0], numbers[-1]) in (0, 1) else 0
    return abs(stride) == 1 and all(after - before == stride for before, after in pairwise(numbers))


def delimited_rows(texts: Sequence[str]) -> list[list[str]] | None:
    """The cells, with "" for an empty one, if a delimiter stands between every two of them."""
    for delimiter in DELIMITERS:
        if all(delimiter in text for text in texts):
            fields = [[words_of(field) for field in text.split(delimiter)] for text in texts]
            if all(len(field) <= 1 for row in fields for field in row):
                return [["".join(field) for field in row] for row in fields]
    return None


def aligned_rows(texts: Sequence[str]) -> list[list[str]] | None:
    """The cells, with "" for a gap, if all start or all end at evenly spaced positions."""
    found = [list(re.finditer(r"\S+", text.expandtabs().translate(_SPACED))) for text in texts]
    widest = max((len(word[0]) for row in found for word in row), default=0)
    for side in (1, 0):
        positions = sorted({word.span()[side] for row in found for word in row})
        steps = [after - before for before, after in pairwise(positions)]
        if (pitch := math.gcd(*steps)) > widest and pitch in steps:
            columns = range(positions[0], positions[-1] + 1, pitch)
            _check_padding(len(texts), len(columns))
            placed = ({word.span()[side]: word[0] for word in row} for row in found)
            return [[words.get(position, "") for position in columns] for words in placed]
    return None


def squared_off(rows: list[list[str]], texts: Sequence[str], keep_margins: bool) -> list[list[str]]:
    """Rows of one length, without their frame. Empty columns at either side are margins."""
    is_framed = all(text.strip()[:1] == "|" == text.strip()[-1:] for text in texts)
    if is_framed and not any(row[0] for row in rows):
        rows = [row[1:-1] for row in rows]
    used = {col for row in rows for col, cell in enumerate(row) if cell}
    start, end = (min(used), max(used) + 1) if used and not keep_margins else (0, max(map(len, rows)))
    _check_padding(len(rows), end - start)
    return [row[start:end] + [""] * (max(end, 1) - max(start, len(row))) for row in rows]


def _check_padding(rows: int, cols: int) -> None:
    if rows * cols > _MOST_PADDED_CELLS:
        raise ValueError(f"{rows:,} lines of up to {cols:,} cells are too large a drawing to read")
