"""Reads a table with a square on each line, whose header names the columns: step, row, col."""

from __future__ import annotations

import re
from array import array

from knighttour._errors import InvalidTourError
from knighttour._reading.layout import DELIMITERS, cells_of, is_rule, span_of
from knighttour._reading.written import Walk, whole_number
from knighttour._validate.arguments import shown

_LINES_BEFORE_THE_HEADER = 20
_STEP_NAMES = ("step", "move", "order")
_COL_NAMES = ("col", "column")


def _fields(text: str, delimiter: str | None) -> list[str]:
    return [field.strip().strip("\"'") for field in text.split(delimiter)]


def read_square_table(text: str) -> Walk | None:
    """None where no line near the top is such a header."""
    for index, line in enumerate(text[:4096].lower().split("\n")[:_LINES_BEFORE_THE_HEADER]):
        delimiter = next((mark for mark in DELIMITERS if mark in line), None)
        names = _fields(line, delimiter)
        col = next((name for name in _COL_NAMES if name in names), None)
        step = next((name for name in _STEP_NAMES if name in names), None)
        # Among spaces, other words make the line a sentence, as in "enter row and col".
        if "row" in names and col and (delimiter or len(names) == 2 + bool(step)):
            columns = {name: names.index(name) for name in ("row", col, step) if name}
            return _read_body(text.split("\n"), index + 1, delimiter, columns, len(names))
    return None


def _read_body(
    lines: list[str], start: int, delimiter: str | None, columns: dict[str, int], width: int
) -> Walk | None:
    numbers, first, last = array("i"), 0, 0
    for number, line in enumerate(lines[start:], start + 1):
        fields = _fields(line, delimiter)
        if delimiter is None and len(fields) == width + 1 and fields[0].isdigit():
            del fields[0]  # The index of a printed data frame has no name.
        cells = [fields[column] if column < len(fields) else "" for column in columns.values()]
        values = [whole_number(re.sub(",0+$", "", cell)) for cell in cells]
        known = [value for value in values if value is not None]
        if len(known) == len(values) and not any(fields[width:]):
            numbers.extend(known)
            first, last = first or number, number
        elif known and not is_rule(line) and len(cells_of(line)) >= len(values) - 1 and len(fields) >= width:
            raise ValueError(
                f"line {number} must have a whole number for {', '.join(columns)}: {shown(line)}"
            )
    if not numbers:
        return None
    return Walk(
        in_step_order(numbers) if len(columns) == 3 else numbers.tobytes(), False, span_of(first, last)
    )


def in_step_order(triples: array[int]) -> bytes:
    """The (row, col) pairs of (row, col, step) triples, by step. A spreadsheet may be sorted otherwise."""
    steps, pairs = triples[2::3], array("i")
    first = 0 if 0 in steps else 1
    for expected, index in enumerate(sorted(range(len(steps)), key=steps.__getitem__), first):
        if steps[index] == expected - 1 >= first:
            raise InvalidTourError(f"step {expected - 1} appears twice", expected - 1)
        if steps[index] != expected:
            raise InvalidTourError(f"step {expected} is missing", expected)
        pairs.extend(triples[3 * index : 3 * index + 2])
    return pairs.tobytes()
