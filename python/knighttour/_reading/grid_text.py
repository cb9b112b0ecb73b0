"""Finds the numbered grid among the lines of a text."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from knighttour._arguments import shown
from knighttour._board import Board
from knighttour._reading import layout
from knighttour._reading.layout import Line, cells_of
from knighttour._reading.written import BLANK_MARK, HOLE_MARK, Grid, GridBuilder, whole_number

_WORD = re.compile(r"\S+")
_MOST_IN_A_REMARK = 2  # Bare numbers above or below a grid, such as its size or a time.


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
    """The rows that may be a grid's. Those with words count only if most of the grid has them."""
    plain = [row for row in rows if not row.word]
    worded = [row for row in rows if row.word and row.cells > _MOST_IN_A_REMARK]
    if len(worded) >= 3 and sum(row.cells for row in worded) > sum(row.cells for row in plain):
        width = _usual_width(worded)
        return [row for row in rows if row.cells == width]
    return plain


def read_grid(rows: list[Row], every_row: list[Row], board: Board | None) -> Grid:
    width = _usual_width(rows)
    lines, remarks = _only_grid(rows, width)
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
    # A part with a first step is a whole grid. Others are pieces of one, or the empty board.
    whole = [part for part in parts if len(part) > 2 and _has_a_first_step(part)] if len(parts) > 1 else []
    for part in whole[1:]:
        if not _are_alike(part, whole[0]):
            raise ValueError(
                f"the text holds different grids, at line {whole[0][0].number} and at line "
                f"{part[0].number}; give one tour at a time"
            )
    if whole and len(whole) + sum(_is_empty_board(part, whole[0]) for part in parts) >= len(parts):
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


def _is_empty_board(lines: list[Line], grid: list[Line]) -> bool:
    return len(lines) == len(grid) and len({cell for line in lines for cell in cells_of(line.text)}) == 1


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
