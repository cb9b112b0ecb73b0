"""The layouts of a grid whose cells all have a number or a mark, and stand apart."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from knighttour._reading.tours.cells import as_grid
from knighttour._reading.tours.layouts.doubts import doubt_about_blocks, doubt_about_grid
from knighttour._reading.tours.layouts.reading import GRID, Reading
from knighttour._reading.tours.layouts.tables import Table, counts_off, grids_in, table_of
from knighttour._reading.tours.measures import LEAST_SIDE
from knighttour._reading.tours.scanning.forms import END_MARKS
from knighttour._reading.tours.scanning.page import Page, Run, evenly_spaced, height_of, picked
from knighttour._reading.written import HOLE

_COMMENT_MARK = re.compile(r" *(#+|--?|\*) ")


def rows_of_cells(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Each line, or each inner list, is a row."""
    for rows in _by_width(runs, LEAST_SIDE):
        for stack in _stacks(page, _without_rules(rows)):
            if height_of(stack) >= LEAST_SIDE:
                yield from grid_readings(page, stack, _without_comment_marks(page, stack))


def narrow_grid(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Fewer than three rows or columns are a grid only if they are the whole text, and fit or are a tour."""
    widths = {len(run.form.cells) for run in runs}
    if len(widths) != 1 or 0 in widths or not page.is_all(runs) or any(run.form.words for run in runs):
        return
    table = table_of_runs(runs)
    if table.is_narrow and _is_meant_as_grid(table, page):
        yield _reading(page, runs, table)


def blocks_of_columns(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """MATLAB, R and pandas print a wide grid in blocks of columns, each with any labels of the rows."""
    for _, alike in groupby(_tall_blocks(runs), height_of):
        if len(blocks := list(alike)) > 1:
            table = _beside_each_other([table_of_runs(block) for block in blocks])
            if _holds_each_step_once(table, page):
                own = [run for block in blocks for run in block]
                yield Reading(as_grid(*table), own, GRID, partial(doubt_about_blocks, page, own, table))


def grid_readings(page: Page, runs: Sequence[Run], table: Table) -> Iterator[Reading]:
    return (_reading(page, runs, grid) for grid in grids_in(table, page) if not grid.is_narrow)


def _reading(page: Page, runs: Sequence[Run], table: Table) -> Reading:
    return Reading(as_grid(*table), runs, GRID, partial(doubt_about_grid, page, runs, table))


def table_of_runs(runs: Sequence[Run]) -> Table:
    return Table(picked(runs, "cells"), len(runs[0].form.cells))


def _by_width(runs: Sequence[Run], least: int) -> list[list[Run]]:
    """The runs that may be rows, grouped by their number of cells. A line of letters is no row."""
    found = defaultdict(list)
    for run in runs:
        if len(run.form.cells) >= least and (run.form.size or run.form.words.issubset(END_MARKS)):
            found[len(run.form.cells)].append(run)
    return list(found.values())


def _without_rules(rows: list[Run]) -> list[Run]:
    """Less lines such as -- -- --, if there are several and no row with numbers has such a cell."""
    dashed = [run for run in rows if "--" in run.form.sketch]
    if len(dashed) < 2 or any(run.form.size for run in dashed):
        return rows
    return [run for run in rows if "--" not in run.form.sketch]


def _stacks(page: Page, rows: list[Run]) -> list[list[Run]]:
    """The rows of each grid. One or two stray rows join their neighbours, unless words stand between."""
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
    table = table_of_runs(stack)
    mark = _COMMENT_MARK.match(stack[-1].form.sketch)
    if not mark or max(table.cells[:: table.cols]) > HOLE or not _is_comment(page, stack, table, mark[1]):
        return table
    table = table.without("first column")
    is_frame = set(table.cells[table.edge("last column")]) == {HOLE}
    return table.without("last column") if is_frame else table


def _is_comment(page: Page, stack: list[Run], table: Table, mark: str) -> bool:
    """Whether the mark before each row starts a comment: the title has it too, or it cannot be a hole."""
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
