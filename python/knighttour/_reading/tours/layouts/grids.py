"""The layouts of a numbered grid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from knighttour._reading.tours.cells import SLIP, as_grid, cell_value
from knighttour._reading.tours.layouts.doubts import doubt_about_blocks, doubt_about_grid
from knighttour._reading.tours.layouts.reading import GRID, Reading
from knighttour._reading.tours.layouts.tables import Table, counts_off, grids_in, table_of
from knighttour._reading.tours.measures import LEAST_SIDE
from knighttour._reading.tours.scanning.forms import END_MARKS
from knighttour._reading.tours.scanning.page import Page, Run, evenly_spaced, height_of, picked
from knighttour._reading.written import HOLE

_DELIMITERS = "|;,\t"
_CELL_WIDTHS = range(2, 9)
_FRAME = re.compile(r"^ ?\|(.*)\| *$")
_COMMENT_MARK = re.compile(r" *(#+|--?|\*) ")


def rows_of_cells(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Each line, or each inner list, is a row."""
    for rows in _by_width(runs, LEAST_SIDE):
        for stack in _stacks(page, _without_rules(rows)):
            if height_of(stack) >= LEAST_SIDE:
                yield from _readings(page, stack, _without_comment_marks(page, stack))


def narrow_grid(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Fewer than three rows or columns are a grid only if they are the whole text, and fit or are a tour."""
    widths = {len(run.form.cells) for run in runs}
    if len(widths) != 1 or 0 in widths or not page.is_all(runs) or any(run.form.words for run in runs):
        return
    table = _table(runs)
    if table.is_narrow and _is_meant_as_grid(table, page):
        yield _reading(page, runs, table)


def delimited_cells(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """A delimiter stands between every two cells, so a cell may be empty."""
    for block, lines in _uneven_blocks(page, runs):
        for delimiter in _DELIMITERS:
            if rows := _split(lines, delimiter):
                table = _table_of_words(rows if delimiter == "|" else _without_empty_sides(rows, page))
                yield from _readings(page, block, table)
                break


def fixed_columns(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Cells are right-aligned in columns of one width, so they may touch, or be empty."""
    for block, lines in _uneven_blocks(page, runs):
        lines = [line for line in lines if len(line) >= 2 * LEAST_SIDE]
        cuts = (_cut(lines, width) for width in _CELL_WIDTHS)
        tables = [
            _table_of_words(_without_empty_sides(rows, page)) for rows in cuts if len(rows) >= LEAST_SIDE
        ]
        if tables:
            yield from _readings(page, block, max(tables, key=lambda table: page.piece.survey_cells(*table)))


def blocks_of_columns(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """MATLAB, R and pandas print a wide grid in blocks of columns, each with any labels of the rows."""
    for _, alike in groupby(_tall_blocks(runs), height_of):
        if len(blocks := list(alike)) > 1:
            table = _beside_each_other([_table(block) for block in blocks])
            if _holds_each_step_once(table, page):
                own = [run for block in blocks for run in block]
                yield Reading(as_grid(*table), own, GRID, partial(doubt_about_blocks, page, own, table))


def _readings(page: Page, runs: Sequence[Run], table: Table) -> Iterator[Reading]:
    return (_reading(page, runs, grid) for grid in grids_in(table, page) if not grid.is_narrow)


def _reading(page: Page, runs: Sequence[Run], table: Table) -> Reading:
    return Reading(as_grid(*table), runs, GRID, partial(doubt_about_grid, page, runs, table))


def _table(runs: Sequence[Run]) -> Table:
    return Table(picked(runs, "cells"), len(runs[0].form.cells))


def _by_width(runs: Sequence[Run], least: int) -> list[list[Run]]:
    """The runs that may be rows. One with no number must be all marks, as letters are labels."""
    found = defaultdict(list)
    for run in runs:
        if len(run.form.cells) >= least and (run.form.size or run.form.words.issubset(END_MARKS)):
            found[len(run.form.cells)].append(run)
    return list(found.values())


def _without_rules(rows: list[Run]) -> list[Run]:
    """Lines such as -- -- -- are rules if there are several, and no other row has such a cell."""
    dashed = [run for run in rows if "--" in run.form.sketch]
    if len(dashed) < 2 or any(run.form.size for run in dashed):
        return rows
    return [run for run in rows if "--" not in run.form.sketch]


def _stacks(page: Page, rows: list[Run]) -> list[list[Run]]:
    """A row or two that no words part from other rows go with them, so that no row is lost."""
    stacks: list[list[Run]] = []
    for group in evenly_spaced(rows):
        is_scrap = stacks and min(height_of(stacks[-1][:LEAST_SIDE]), height_of(group)) < LEAST_SIDE
        if is_scrap and _no_words_part(page, stacks[-1][-1], group[0]):
            stacks[-1] += group
        else:
            stacks.append(group)
    return stacks


def _no_words_part(page: Page, above: Run, below: Run) -> bool:
    return next((run for run in page.below(above) if run is below or run.form.words), None) is below


def _without_comment_marks(page: Page, stack: list[Run]) -> Table:
    table = _table(stack)
    mark = _COMMENT_MARK.match(stack[-1].form.sketch)
    if not mark or max(table.cells[:: table.cols]) > HOLE or not _is_comment(page, stack, table, mark[1]):
        return table
    table = table.without("first column")
    is_frame = set(table.cells[table.edge("last column")]) == {HOLE}
    return table.without("last column") if is_frame else table


def _is_comment(page: Page, stack: list[Run], table: Table, mark: str) -> bool:
    """Of a mark before every row. The title has it too, or it is a # that is no column of holes."""
    if "#" in mark and page.board is not None:
        return table.cols > page.board.cols
    for title in page.above(stack[0])[:1]:
        if title.form.words and title.form.sketch.lstrip(" /").startswith(mark):
            return True
    return "#" in mark and not _is_in_columns(page.line(stack[-1].lines[0]))


def _is_in_columns(line: str) -> bool:
    """Whether all its words, the first too, are right-aligned in columns of one width."""
    ends = [word.end() for word in re.finditer(r"\S+", line)]
    pitch = (ends[-1] - ends[0]) // max(len(ends) - 1, 1)
    return pitch - ends[0] in (0, 1) and ends == list(range(ends[0], ends[-1] + 1, pitch))


def _is_meant_as_grid(table: Table, page: Page) -> bool:
    if page.board is not None:
        return page.fits(table.rows, table.cols)
    survey = page.piece.survey_cells(*table)
    others = len(table.places_of(HOLE)) + min(len(table.places_of(0)), 1)
    return survey.length + others == len(table.cells) and (survey.is_legal or not survey.length)


def _uneven_blocks(page: Page, runs: Sequence[Run]) -> Iterator[tuple[list[Run], list[str]]]:
    """Blocks of lines without words that are no plain grid, each with its lines that are no rules."""
    rows = [run for run in runs if not run.form.words and _may_be_row(run)]
    for block in evenly_spaced(rows):
        numbers = sorted({line for run in block for line in run.lines}) if not _is_even(block, page) else []
        if len(numbers) >= LEAST_SIDE:
            yield block, [page.line(number) for number in numbers]


def _may_be_row(run: Run) -> bool:
    return bool(run.form.cells) or (
        not run.form.sketch.strip("| ") and run.form.sketch.count("|") > LEAST_SIDE
    )


def _is_even(block: list[Run], page: Page) -> bool:
    """Whether the lines have equally many cells, and nothing shows that some are empty or touch."""
    if len({len(run.form.cells) for run in block}) > 1 or not block[0].form.cells:
        return False
    table = _table(block)
    lacks_cells = page.board is not None and table.rows == page.board.rows and table.cols < page.board.cols
    return not lacks_cells and max(table.cells) <= len(table.cells)


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    """The fields, less a frame of bars, if all lines but a title and a footer have equally many."""
    if delimiter == "|":
        lines = [_FRAME.sub(r"\1", line) for line in lines]
    counts = {line.count(delimiter) for line in lines[1:-1]}
    if len(counts) > 1 or min(counts) < LEAST_SIDE - 1:
        return []
    lines = [line for line in lines if line.count(delimiter) in counts]
    return [[field.strip(' "') for field in line.split(delimiter)] for line in lines]


def _cut(lines: list[str], width: int) -> list[list[str]]:
    """The columns of that width, counted from the right, unless one of them holds something else."""
    length = max((len(line.rstrip()) for line in lines), default=0)
    if length * len(lines) > 2 * sum(map(len, lines)):  # A long line among short ones would pad to any size.
        return []
    rows = []
    for line in lines:
        padded = " " * (-length % width) + line.rstrip().ljust(length)
        rows.append([padded[start : start + width].lstrip() for start in range(0, len(padded), width)])
        if None in map(cell_value, rows[-1]):
            return []
    return rows


def _without_empty_sides(rows: list[list[str]], page: Page) -> list[list[str]]:
    """Empty columns at either side are margins, unless the board has them."""
    used = [col for col, words in enumerate(zip(*rows, strict=True)) if any(words)]
    if used and not page.fits(len(rows), len(rows[0])):
        rows = [row[used[0] : used[-1] + 1] for row in rows]
    return rows


def _table_of_words(rows: list[list[str]]) -> Table:
    return table_of([[SLIP if cell is None else cell for cell in map(cell_value, row)] for row in rows])


def _tall_blocks(runs: Sequence[Run]) -> list[list[Run]]:
    blocks = [block for rows in _by_width(runs, 1) for block in evenly_spaced(rows)]
    return sorted(
        (block for block in blocks if height_of(block) >= LEAST_SIDE), key=lambda block: block[0].top
    )


def _beside_each_other(blocks: list[Table]) -> Table:
    if all(block.cols > 1 and counts_off(block.cells[:: block.cols]) for block in blocks):
        blocks = [block.without("first column") for block in blocks]
    rows = zip(*(block.row_by_row() for block in blocks), strict=True)
    return table_of([[cell for part in row for cell in part] for row in rows])


def _holds_each_step_once(table: Table, page: Page) -> bool:
    survey = page.piece.survey_cells(*table)
    return survey.is_near and 8 * survey.distinct > 7 * survey.length
