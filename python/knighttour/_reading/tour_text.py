"""Sorts the lines of a text into rules, rows of a grid, lists of squares and prose, and picks the tour."""

from __future__ import annotations

import re
from collections.abc import Iterator

from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._reading import grid_text, layout, path_text
from knighttour._reading.layout import Line
from knighttour._reading.long_list import read_long_list
from knighttour._reading.square_table import read_square_table
from knighttour._reading.written import Grid, Written, grid_or_pairs
from knighttour._validate.arguments import shown

_BYTES_PER_LINE = 400

# The end of one row and the start of the next, as in [[1, 2, 3], [4, 5, 6]] or [1 2 3; 4 5 6].
_NESTED = re.compile(r"[\[({] *[\[({][^\[\](){},; ]*(?: *[-\w#.'\"]{1,30}[, ]+){2}[-\w#.'\"]")
_BETWEEN_ROWS = re.compile(r"(?<=[\])}])[ ,;]*(?=[\[({])")
_MATRIX = re.compile(r"\[ *[0-9]+[ ,]+[0-9]+[ ,]+[0-9][0-9 ,]*;")
_NESTING = re.compile(r"[\[{]\s*[\[{]")
_WRAPPED_ROW = re.compile(r"[\[{][-0-9., ]*\n[-0-9.,\s]*[\]}]")
_SHORTENED = re.compile(r"\],?\n +\.\.\.,?\n +\[")
_FRAME = re.compile(r"(?m)^ *([*#])\1{4,} *\n((?: *\1.*\1 *\n){3,}) *\1{5,} *$")
_QUOTED_THOUSANDS = re.compile(r'"([0-9]{1,3}(?:,[0-9]{3}){1,3})(?:\.0+)?"')
_THOUSANDS = re.compile(r"(?<![^;,\t\n])[1-9][0-9]{0,2}(?:[ .'][0-9]{3}){1,3}(?![^;,\t\n])")
_GROUPED_FIELD = re.compile(r"[;,\t][1-9][0-9]{0,2}[ .'](?!000)[0-9]{3}[;,\t]")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),0+(?![0-9,])")
_OTHER_COMMA = re.compile(r",(?!0+(?![0-9,]))")
_WORD = re.compile(r"[^\W\d_]{2}")
_TIME_OF_DAY = re.compile(r"(?<![0-9:])[0-9]{1,2}:[0-9]{2}:[0-9]{2}(?![0-9:])")


def read_tour_text(text: str, board: Board | None) -> Written:
    require_memory(8 * len(text) + _BYTES_PER_LINE * text.count("\n"))
    walk = read_long_list(text) if board is None or board.cols != 2 else None
    if walk:
        return walk
    if _SHORTENED.search(text):
        raise ValueError("NumPy left out the middle of this array (...): write it with numpy.savetxt")
    text = _plain_numbers(text)
    if "#####" in text or "*****" in text:
        text = _FRAME.sub(_without_frame, text)
    return read_square_table(text) or _read_lines(text, board)


def _read_lines(text: str, board: Board | None) -> Written:
    rows: list[grid_text.Row] = []
    listed: dict[path_text.Notation, list[Line]] = {}
    block = 0
    for line in _lines(text):
        if layout.is_rule(line.text):
            continue
        notation = path_text.notation_of(line.text)
        row = grid_text.as_row(line, block) if _may_be_a_row(line.text, notation) else None
        if notation:
            listed.setdefault(notation, []).append(line)
        if row:
            rows.append(row)
        block += row is None

    # A program may print both a grid and a list, or a start square and a grid: the larger is the tour.
    walks = filter(None, (path_text.read_walk(lines, notation) for notation, lines in listed.items()))
    walk = max(walks, key=lambda walk: len(walk.pairs), default=None)
    written: Written | None = walk
    in_grid = grid_text.grid_rows(rows)
    if in_grid and sum(row.cells for row in in_grid) >= (len(walk.pairs) // 8 if walk else 0):
        written = grid_or_pairs(grid_text.read_grid(in_grid, rows, board), board)
    # A lone 0 or 1 would be a tour of 1x1, but among words it is a time or a count.
    if written is None or (board is None and _is_one_square(written) and _WORD.search(text)):
        raise ValueError(_nothing_found(text))
    return written


def _is_one_square(written: Written) -> bool:
    if isinstance(written, Grid):
        return written.rows * written.cols - len(written.holes) == 1
    return len(written.pairs) == 8


def _may_be_a_row(text: str, notation: path_text.Notation | None) -> bool:
    if notation is path_text.NAMES:  # One name among numbers may be a slip, or the likes of int32.
        return (
            8 < len(text) < 1000 and len(notation.pattern.findall(text)) == 1 < len(layout.cells_of(text)) - 2
        )
    return notation is None and not (":" in text and _TIME_OF_DAY.search(text))


def _plain_numbers(text: str) -> str:
    """Undo a spreadsheet's number formats, where their marks cannot be separators."""
    if '"' in text:
        text = _QUOTED_THOUSANDS.sub(lambda match: match[1].replace(",", ""), text)
    if any(mark in text for mark in " .'") and _GROUPED_FIELD.search(text):
        text = _THOUSANDS.sub(lambda match: re.sub("[ .']", "", match[0]), text)
    if ",0" in text and any(mark in text for mark in ';\t"'):
        lines = text.split("\n")
        for index, line in enumerate(lines):
            if line.count(",") >= 3 and not _OTHER_COMMA.search(line.replace('","', " ")):
                lines[index] = _DECIMAL_COMMA.sub("", line)
        text = "\n".join(lines)
    return text


def _without_frame(frame: re.Match[str]) -> str:
    """A frame may be drawn with # or *, which are also cells. Only a * can stand between cells too."""
    mark, inside = frame.groups()
    lines = [line.strip()[1:-1] for line in inside.splitlines()]
    lines = [line if line.strip(mark) else "----" for line in lines]
    if any(f"{digit}*" in inside for digit in "0123456789") or "----" in lines:
        lines = [line.replace("*", "|") for line in lines]
    return "\n".join(["", *lines, ""])


def _unwrapped(text: str) -> Iterator[Line]:
    """NumPy and pretty printers break a long row of a nested list over several lines."""
    if _has_brackets(text) and _NESTING.search(text):
        text = _WRAPPED_ROW.sub(lambda row: row[0].replace("\n", "\r"), text)
    number = 1
    for line in text.split("\n"):
        yield Line(number, line.replace("\r", " "))
        number += 1 + line.count("\r")


def _lines(text: str) -> Iterator[Line]:
    for number, line in _unwrapped(text):
        if _has_brackets(line) and _NESTED.search(line):
            yield from (Line(number, row) for row in _BETWEEN_ROWS.split(line))
        elif ";" in line and _MATRIX.search(line):
            yield from (Line(number, row) for row in line.partition("[")[2].split(";"))
        else:
            yield Line(number, line)


def _has_brackets(line: str) -> bool:
    return "[" in line or "(" in line or "{" in line


def _nothing_found(text: str) -> str:
    if not text.strip():
        return "the text is empty, so it holds no tour"
    message = (
        f"found no tour in {shown(text.strip()[:200])}: expected a grid of numbers, "
        "square names such as b1 a3, or (row, col) pairs"
    )
    if re.fullmatch(r"[^\n]{1,200}\.[A-Za-z]{2,7}", text):
        message += ". To read a file of that name, give a pathlib.Path"
    return message
