"""Finds the numbered grid among the lines of a text."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from knighttour._board import Board
from knighttour._reading import layout
from knighttour._reading.layout import Line, cells_of
from knighttour._reading.written import BLANK_MARK, HOLE_MARK, Grid, GridBuilder, whole_number
from knighttour._validate.arguments import shown

_WORD = re.compile(r"\S+")
_MOST_IN_A_REMARK = 2  # Bare numbers above or below a grid, such as its size or a time.
_MOST_IN_AN_ECHO = 4  # A program's input above its grid: a size and a start.


class Row(NamedTuple):
    line: Line  # With any words blanked out.
    cells: int
    block: int  # Rows have the same block when only rules stand between them.
    word: str  # The first word that is no cell, or "".
    words: int


def _is_cell(word: str) -> bool:
    return whole_number(word) is not None or bool(HOLE_MARK.fullmatch(word) or BLANK_MARK.fullmatch(word))


def as_row(line: Line, block: int) -> Row | None:
    """The longest run of cells on a line, if it has any."""
    spaced = line.text.translate(layout.SPACED)
    cells = spaced.split()
    odd = {cell for cell in cells if not (cell.isdigit() and cell.isascii())} if _is_mixed(spaced) else ()
    words = {word for word in odd if not _is_cell(word)}
    if cells[:1] and cells[0] in words and cells[0].removesuffix("-").isdigit():
        words.remove(cells[0])  # A row's label, as in "4-".
    if not words:
        lone_decimal = len(cells) == 1 and "." in cells[0] and cells[0][-1].isdigit()
        return Row(line, len(cells), block, "", 0) if cells and not lone_decimal else None
    if words.issuperset(cells):
        return None
    runs = groupby(_WORD.finditer(spaced), lambda match: match[0] in words)
    run = max((list(matches) for are_words, matches in runs if not are_words), key=len)
    text = " " * run[0].start() + line.text[run[0].start() : run[-1].end()]
    found = [cell for cell in cells if cell in words]
    # Words beside brackets are a program's: `grid = [[1, 2],` or `[3, 4]], dtype=int32)`.
    in_brackets = any(brackets in line.text for brackets in ("[[", "]]", "{{", "}}"))
    return Row(Line(line.number, text), len(run), block, "" if in_brackets else found[0], len(cells))


def _is_mixed(spaced: str) -> bool:
    return not (spaced.isascii() and spaced.encode().translate(None, b" \t").isdigit())


def _usual_width(rows: Iterable[Row]) -> int:
    weights: Counter[int] = Counter()
    for row in rows:
        weights[row.cells] += row.cells
    return max(weights, key=lambda width: (weights[width], width))


def grid_rows(rows: list[Row]) -> list[Row]:
    """The rows that may be a grid's. Those with words count if most have them, or if the grid lacks them."""
    rows = _without_strokes(rows)
    plain = [row for row in rows if not row.word]
    worded = [row for row in rows if row.word and row.cells > _MOST_IN_A_REMARK]
    if len(worded) >= 3 and sum(row.cells for row in worded) > sum(row.cells for row in plain):
        width = _usual_width(worded)
        rows = [_with_x_as_a_label(row) if row.cells > width else row for row in rows]
        return [row for row in rows if row.cells == width]
    if not plain:
        return plain
    # A prompt that ends in no newline shares its line with the first row.
    width, blocks = _usual_width(plain), {row.block for row in plain}
    beside = [row for row in worded if row.cells == width and row.block in blocks]
    known = _numbers(row.line for row in plain if row.cells == width) if beside else set()
    lacking = {row for row in beside if _fills_in(_numbers([row.line]), known, width)}
    return [row for row in rows if not row.word or row in lacking]


def _with_x_as_a_label(row: Row) -> Row:
    """Among lettered rows, X is a letter like the others, and no mark."""
    text = re.sub(r"^(\W*)[xX]\b|\b[xX](\W*)$", r"\1 \2", row.line.text)
    return as_row(Line(row.line.number, text), row.block) or row


def _numbers(lines: Iterable[Line]) -> set[int]:
    cells = {cell for line in lines for cell in cells_of(line.text)}
    return {number for number in map(whole_number, cells) if number is not None}


def _fills_in(numbers: set[int], known: set[int], width: int) -> bool:
    """Whether these are steps that a grid with the `known` ones lacks."""
    return 2 * len(numbers - known) > width and max(numbers) <= max(known, default=0) + 2 * width


def _without_strokes(rows: list[Row]) -> list[Row]:
    """Drop rules such as `--- --- ---`. With a mark that other rows use, they are unvisited rows."""
    drawn = [row for row in rows if not row.line.text.strip("-_*|+ \t") and cells_of(row.line.text)]
    if len(drawn) in (0, len(rows)):
        return rows
    strokes = set(drawn)
    others = [row for row in rows if row not in strokes]
    width = _usual_width(others)
    used = {cell for row in others for cell in cells_of(row.line.text) if not cell.isdigit()}

    def is_rule(row: Row) -> bool:
        mark = cells_of(row.line.text)[0]
        is_repeated = len(mark) == 2 and len(drawn) > 1
        return mark not in used and (row.cells != width or len(mark) > 2 or is_repeated)

    return [row for row in rows if not (row in strokes and is_rule(row))]


def read_grid(rows: list[Row], every_row: list[Row], board: Board | None) -> Grid:
    width = _usual_width(rows)
    lines, remarks = _only_grid(_without_echo(rows, width), width)
    lines = layout.without_row_labels(lines) if width > 2 else lines
    cols, table = _table(lines, board)
    builder = GridBuilder(cols)
    for line, cells in zip(lines, table, strict=True):
        _add_row(builder, line, cells)
    doubts = [layout.uneven(line, width) for line in remarks] + [
        f"line {row.line.number} has {shown(row.word)}, which is no whole number"
        for row in every_row
        if row.word
        and row.words >= width
        and 2 * row.cells >= width - 1
        and lines[0].number - 2 <= row.line.number <= lines[-1].number + 2
    ]
    return builder.grid(layout.span_of(lines[0].number, lines[-1].number), doubts[-1] if doubts else "")


def _without_echo(rows: list[Row], width: int) -> list[Row]:
    """A short first line is no row with gaps if the grid below it has room for all its own numbers."""
    if width != rows[0].cells and _MOST_IN_A_REMARK < rows[0].cells <= _MOST_IN_AN_ECHO:
        below = [row.line for row in rows[1:] if row.cells == width]
        if len(below) > 2 and max(_numbers([rows[0].line, *below]), default=0) <= width * len(below):
            return rows[1:]
    return rows


def _only_grid(rows: list[Row], width: int) -> tuple[list[Line], list[Line]]:
    """The lines of the one grid, and the remarks that touch it. Copies of the grid are dropped."""
    blocks = [list(block) for _, block in groupby(rows, lambda row: row.block)]
    full = [index for index, block in enumerate(blocks) if any(row.cells == width for row in block)]
    parts, remarks = [], []
    for block in blocks[full[0] : full[-1] + 1]:
        lines, beside = _without_remarks(block, width)
        if lines:
            parts.append(lines)
        remarks += beside
    # A part with a first step is a whole grid. Others are pieces of one, or tables of few values:
    # the empty board, or the moves from each square.
    whole = [part for part in parts if len(part) > 2 and _has_a_first_step(part)] if len(parts) > 1 else []
    whole = [part for part in whole if not _has_few_values(part)] or whole
    for part in whole[1:]:
        if not _are_alike(part, whole[0]):
            raise ValueError(
                f"the text holds different grids, at line {whole[0][0].number} and at line "
                f"{part[0].number}; give one tour at a time"
            )
    if whole and all(
        part in whole or (len(part) == len(whole[0]) and _has_few_values(part)) for part in parts
    ):
        return whole[0], remarks
    lines = [line for part in parts for line in part]
    half = len(lines) // 2
    if width > 2 and half > 2 and _are_alike(lines[:half], lines[half:]) and _has_a_first_step(lines):
        lines = lines[:half]
    return (layout.without_column_labels(lines) if len(parts) > 1 else lines), remarks


def _without_remarks(block: list[Row], width: int) -> tuple[list[Line], list[Line]]:
    kept = [index for index, row in enumerate(block) if row.cells > min(_MOST_IN_A_REMARK, width - 1)]
    lines = [row.line for row in block]
    if not kept:
        return [], lines
    start, end = kept[0], kept[-1] + 1
    inner = layout.without_column_labels(lines[start:end])
    if len({row.cells for row in block if inner[0].number <= row.line.number <= inner[-1].number}) > 1:
        return layout.without_column_labels(lines), []  # Where rows have gaps, a short one is no remark.
    return inner, lines[:start] + lines[end:]


def _has_a_first_step(lines: list[Line]) -> bool:
    return any(cell.lstrip("0") == "1" for line in lines for cell in cells_of(line.text))


def _has_few_values(lines: list[Line]) -> bool:
    if len(lines) * len(cells_of(lines[0].text)) <= 8:
        return False
    return all(max(_numbers([line]), default=0) <= 8 for line in lines) and len(_numbers(lines)) < 8


def _are_alike(lines: list[Line], others: list[Line]) -> bool:
    return len(lines) == len(others) and all(
        cells_of(line.text) == cells_of(other.text) for line, other in zip(lines, others, strict=True)
    )


def _table(lines: list[Line], board: Board | None) -> tuple[int, Iterable[list[str]]]:
    """The width and the rows. A full grid is split lazily, because it may be huge."""
    counts = [len(cells_of(line.text)) for line in lines]
    width = Counter(counts).most_common(1)[0][0]
    is_even = min(counts) == max(counts)
    has_holes = board is not None and bool(board.holes)
    if not is_even or (board is not None and has_holes and 2 < width < board.cols):
        rows = layout.delimited_rows(lines) or layout.aligned_rows(lines)
        if rows is not None and (has_holes or len(set(map(len, rows))) == 1):
            rows = layout.squared_off(rows)
            return len(rows[0]), rows
    if not is_even:
        odd = next(line for line, count in zip(lines, counts, strict=True) if count != width)
        raise ValueError(layout.uneven(odd, width))
    if width == 0:
        raise ValueError(f"line {lines[0].number} has a label and no cells")
    return width, (cells_of(line.text) for line in lines)


def _add_row(builder: GridBuilder, line: Line, cells: list[str]) -> None:
    if not _is_mixed(" ".join(cells)):
        try:
            builder.numbers += array("i", map(int, cells))
        except (OverflowError, ValueError):
            pass
        else:
            return
    for cell in cells:
        if not builder.add_word(cell):
            raise ValueError(f"line {line.number} has {shown(cell)}, which is no whole number")
