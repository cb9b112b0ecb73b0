"""Cuts rows into cells, without yet saying what any mark means."""

import math
import re
from collections import Counter
from collections.abc import Set
from itertools import pairwise
from statistics import mode
from textwrap import dedent
from typing import NamedTuple

from knighttour._validate.arguments import shown
from knighttour._validate.naming import option

Cells = list[list[str]]  # With "" for a gap.

GAP = " "  # As a mark. Among the named marks, it says that gaps are free squares.
DELIMITERS = "|;,\t&"
VALUE = re.compile(r"[1-9]\d*|\d+\.0|-[1-9]|null|None")  # One cell, however many characters it has.

_DELIMITERS_TO_SPACES = str.maketrans(DELIMITERS + "\\", " " * (len(DELIMITERS) + 1))
_REPEATED_MARK = re.compile(r"([^1-9])\1*")
_WIDEST_MARK = 4
_MOST_PADDED_CELLS = 1 << 25  # A few long lines among many short ones would pad to any size.


class Line(NamedTuple):
    number: int
    text: str

    def refusal(self, doubt: str, advice: str) -> ValueError:
        return ValueError(f"line {self.number} {doubt}: {shown(self.text.strip())}. {advice}")


def words_of(text: str) -> list[str]:
    return text.translate(_DELIMITERS_TO_SPACES).split()


def cut(lines: list[Line], named: Set[str]) -> Cells:
    """The cells by the first layout that fits. Rows may still differ in length."""
    lines = _without_frame(lines)
    texts = [line.text for line in lines]
    rows = None if is_compact(texts, named) else _delimited(texts)
    rows = rows or _compact(lines, named) or _aligned(texts) or _spaced(lines)
    return rows if GAP in named else _without_stray_indent(rows, texts)


def _without_frame(lines: list[Line]) -> list[Line]:
    if all(line.text.lstrip().startswith("|") for line in lines):
        lines = [Line(number, text.partition("|")[2]) for number, text in lines]
    if all(line.text.rstrip().endswith("|") for line in lines):
        lines = [Line(number, text.rpartition("|")[0]) for number, text in lines]
    return lines


def _delimited(texts: list[str]) -> Cells | None:
    """The same delimiter between every two cells, as in a CSV file or a Markdown table."""
    for delimiter in DELIMITERS:
        if all(delimiter in text for text in texts):
            fields = [[" ".join(words_of(field)) for field in text.split(delimiter)] for text in texts]
            if not any(" " in "".join(row) for row in fields):
                return fields
    return None


def _compact(lines: list[Line], named: Set[str]) -> Cells | None:
    """One character for each cell."""
    texts = [line.text.expandtabs() for line in lines]
    if not is_compact(texts, named) and not (GAP in named and _has_spaces_as_cells(texts)):
        return None
    _check_single_digits(lines, named)
    return [[char.strip() for char in text] for text in texts]


def _check_single_digits(lines: list[Line], named: Set[str]) -> None:
    named_to_spaces = {ord(mark): " " for mark in named if len(mark) == 1}
    advice = f"Put spaces between cells, or name the marks with {option('free=')} and {option('hole=')}"
    for line in lines:
        if digits := re.search("[1-9]{2}", line.text.translate(named_to_spaces)):
            raise line.refusal(f"has {digits[0]}, which may be one clue or two", advice)


def is_compact(texts: list[str], named: Set[str]) -> bool:
    """Whether a third of the characters stand in runs that cannot be single cells."""
    rows = list(map(words_of, texts))
    words = Counter(word for row in rows for word in row)
    runs = {word for word in words if len(word) > 1 and not _is_value(word, named)}
    if max(map(len, rows)) > 2:
        runs -= _padded_cells(set(words))
    length = sum(len(word) * count for word, count in words.items())
    return 3 * sum(len(run) * words[run] for run in runs) >= length > 0


def _is_value(word: str, named: Set[str]) -> bool:
    return word in named or (bool(VALUE.fullmatch(word)) and (word[0] == "-" or word[0] not in named))


def _padded_cells(words: set[str]) -> set[str]:
    """Cells that are filled out to the width of a column, as in ".. 12 ##" or "00 07 00"."""
    marks = {word for word in words if _REPEATED_MARK.fullmatch(word)}
    if len({mark[0] for mark in marks}) < len(marks):  # A mark comes in two widths.
        return set()
    return {word for word in words if len(word) <= _WIDEST_MARK and (word in marks or word.isdecimal())}


def _has_spaces_as_cells(texts: list[str]) -> bool:
    """Where gaps are free, single characters with spaces between them are compact too."""
    if any(len(word) > 1 for text in texts for word in text.split()):
        return False
    columns = {col for text in texts for col, char in enumerate(text) if char != " "}
    if len(columns) > 2 and len({col % 2 for col in columns}) == 1:
        doubt = "every second column is empty, so a cell may be one character wide or two"
        raise ValueError(f"{doubt}: put commas between the cells, or mark the free squares with .")
    return True


def _aligned(texts: list[str]) -> Cells | None:
    """Cells that all end, or all start, at evenly spaced positions. An empty position is a gap."""
    found = [list(re.finditer(r"\S+", text.expandtabs().translate(_DELIMITERS_TO_SPACES))) for text in texts]
    words = [word for row in found for word in row]
    for position in (re.Match.end, re.Match.start):
        if columns := _even_columns(set(map(position, words)), words):
            _check_padding(len(texts), len(columns))
            return [_placed({position(word): word[0] for word in row}, columns) for row in found]
    return None


def _even_columns(positions: set[int], words: list[re.Match[str]]) -> range | None:
    steps = {after - before for before, after in pairwise(sorted(positions))}
    pitch = math.gcd(*steps)
    if pitch not in steps or any(len(word[0]) >= pitch for word in words):
        return None
    return range(min(positions), max(positions) + 1, pitch)


def _placed(words: dict[int, str], columns: range) -> list[str]:
    """A row ends with its last cell, so that a short one shows."""
    last = max(words, default=0)
    return [words.get(column, "") for column in columns if column <= last]


def _spaced(lines: list[Line]) -> Cells:
    """The same number of cells in each row, with any spaces between them."""
    rows = [words_of(line.text) for line in lines]
    usual = mode(map(len, rows))
    for line, row in zip(lines, rows, strict=True):
        if len(row) != usual:
            doubt = f"has {len(row)} cells, but other rows have {usual}, and the columns do not line up"
            raise line.refusal(doubt, "Mark each cell")
    return rows


def _outlines(rows: Cells) -> list[str]:
    """Each row with an x for a cell and a space for a gap."""
    return ["".join("x" if cell else " " for cell in row) for row in rows]


def _without_stray_indent(rows: Cells, texts: list[str]) -> Cells:
    """Drops an indent on one row, or on all but the first, if the rows are full and equally long."""
    outlines = _outlines(rows)
    shapes, indents = set(map(str.strip, outlines)), [outline.find("x") for outline in outlines]
    if (
        len(shapes) > 1
        or " " in shapes.pop()
        or any(text.lstrip().startswith(tuple(DELIMITERS)) for text in texts)
    ):
        return rows
    is_stray = indents.count(min(indents)) == len(rows) - 1 or len(set(indents[1:])) == 1
    return [list(filter(None, row)) for row in rows] if is_stray else rows


def check_lengths(lines: list[Line], rows: Cells) -> None:
    """Refuses a row of another length in a drawing with no other gaps: it may be a typing error."""
    outlines = dedent("\n".join(map(str.rstrip, _outlines(rows))))
    if " " in outlines or len(set(map(len, rows))) == 1:
        return
    lengths = list(map(len, outlines.split("\n")))
    usual = mode(lengths)
    odd = [(line, length) for line, length in zip(lines, lengths, strict=True) if length != usual]
    if len(odd) == 1 or max(lengths) - min(lengths) == 1:
        line, length = odd[0]
        advice = f"Mark each cell, or name a gap as a hole with a space in {option('hole=')}"
        raise line.refusal(f"has {length} cells, but other rows have {usual}", advice)


def squared_off(rows: Cells, keep_margins: bool) -> Cells:
    """Rows of one length. Empty columns at either side are margins."""
    used = {col for row in rows for col, cell in enumerate(row) if cell}
    start, end = (min(used), max(used) + 1) if used and not keep_margins else (0, max(1, *map(len, rows)))
    _check_padding(len(rows), end - start)
    return [row[start:end] + [""] * (end - max(start, len(row))) for row in rows]


def _check_padding(rows: int, cols: int) -> None:
    if rows * cols > _MOST_PADDED_CELLS:
        raise ValueError(f"{rows:,} lines of up to {cols:,} cells are too large a drawing to read")
