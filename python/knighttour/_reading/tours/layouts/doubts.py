"""Why the fault of a reading may be the reader's own. Each reason says what would settle it."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise

from knighttour._reading.tours.cells import END, SLIP
from knighttour._reading.tours.layouts.listings import Listing
from knighttour._reading.tours.layouts.tables import SIDES, Table
from knighttour._reading.tours.measures import LEAST_LIST, LEAST_SIDE, LEAST_TOUR, squares_in
from knighttour._reading.tours.scanning.forms import BARE, NAMES
from knighttour._reading.tours.scanning.page import Page, Run, picked
from knighttour._reading.written import BLANK, Grid, Walk
from knighttour._validate.naming import spelled

_FILES_OF_ONE_LETTER = 26


def doubt_about_grid(page: Page, runs: Sequence[Run], table: Table) -> str:
    if SLIP in table.cells or END in table.cells:
        slipped = next((run for run in runs if SLIP in run.form.cells), runs[0])
        return f"{page.quote(slipped)} has a cell that is no whole number. Print a number in each"
    if _lacks_a_walk(page, table):
        return f"{page.quote(runs[0])} starts numbers that may be no steps. Print each square's step, from 1"
    if page.fits(table.rows, table.cols):
        return ""
    reason = _doubt_about_size(page, runs, table)
    advice = "Print the whole board alone, a row to a line"
    return f"{page.quote(runs[0])} starts a grid {reason}. {advice}" if reason else ""


def _doubt_about_size(page: Page, runs: Sequence[Run], table: Table) -> str:
    return (
        _lost_cells(page, runs, table) or _border(table) or _foreign_edge(page, table) or _misfit(page, table)
    )


def _lacks_a_walk(page: Page, table: Table) -> bool:
    return 1 not in table.cells and max(table.cells) > 0 and not page.piece.survey_cells(*table).is_near


def doubt_about_blocks(page: Page, runs: Sequence[Run], table: Table) -> str:
    """Only the board shows that the blocks belong beside each other, and not one below another."""
    if page.fits(table.rows, table.cols):
        return doubt_about_grid(page, runs, table)
    return f"{page.quote(runs[0])} starts a grid that is cut into parts. Print it in one piece"


def _lost_cells(page: Page, runs: Sequence[Run], table: Table) -> str:
    """A reason if a nearby line may be one more row, or if the steps run higher than the cells allow."""
    area, held = len(table.cells), set(table.cells)
    for run in _neighbours(page, runs):
        is_inside = bool(run.numbers) and runs[0].top < run.top < runs[-1].top
        if is_inside or _may_be_lost_row(run, table, held):
            return f"that may go on in {page.quote(run)} which is no row of {table.cols} cells"
    return "of which a part seems to be missing" if sum(cell > area for cell in held) > 1 else ""


def _may_be_lost_row(run: Run, table: Table, held: set[int]) -> bool:
    lacking = [number for number in set(run.numbers) - held if 0 < number <= 2 * len(table.cells)]
    return run.height == 1 and len(lacking) >= table.cols - 1


def _neighbours(page: Page, runs: Sequence[Run]) -> list[Run]:
    """The nearest run on either side of each row, but for a prefix on a row's own line."""
    own = {run.lines for run in runs}
    nearest = page.above(runs[0])[:1] + [other for run in runs for other in page.below(run)[:1]]
    return [run for run in nearest if run.lines not in own]


def _misfit(page: Page, table: Table) -> str:
    """A grid is surely not of the board only if it is mostly moves, and no edge may be added or lost."""
    if page.board is None:
        return ""
    has_gaps = BLANK in table.cells or any(max(table.cells[table.edge(side)]) <= 0 for side in SIDES)
    is_sure = not has_gaps and page.piece.survey_cells(*table).is_near
    return "" if is_sure else f"that seems to be {table.rows}x{table.cols}, unlike the board"


def _border(table: Table) -> str:
    """A reason if its steps fill a smaller rectangle. One empty line is cells, unless it may be bullets."""
    visited = [divmod(at, table.cols) for at, cell in enumerate(table.cells) if cell > 0]
    rows, cols = len({row for row, _ in visited}), len({col for _, col in visited})
    if not LEAST_SIDE <= rows * cols <= len(visited) + 1:
        return ""
    has_bullets = set(table.cells[table.edge("first column")]) == {BLANK}
    is_border = has_bullets or rows + cols < table.rows + table.cols - 1
    return "whose empty edge may be a border" if is_border else ""


def _foreign_edge(page: Page, table: Table) -> str:
    """A reason if the numbers on one edge make far fewer moves than the rest, as labels and sums do."""
    whole = page.piece.survey_cells(*table)
    for side in SIDES:
        cells, edge = table.cells[:], table.edge(side)
        cells[edge] = array("i", [BLANK]) * len(cells[edge])
        rest = page.piece.survey_cells(cells, table.cols)
        if 4 * (whole.moves - rest.moves) * whole.length < (whole.length - rest.length) * whole.moves:
            return f"whose {side} may be cells or not"
    return ""


def doubt_about_flat_list(page: Page, runs: Sequence[Run], written: Grid | Walk) -> str:
    """One number too many or too few shifts all that follow it."""
    survey, squares = page.piece.survey(written), len(page.board or ())
    is_whole = isinstance(written, Grid) or survey.length == squares
    is_stuck = survey.is_legal and survey.length < squares
    is_damaged = SLIP in picked(runs, "cells") or _goes_on_below(page, runs[-1])
    if (is_whole or is_stuck) and not is_damaged:
        return ""
    return f"{page.quote(runs[0])} may start a flat list, but not one of {squares:,} numbers. Print it alone"


def _goes_on_below(page: Page, last: Run) -> bool:
    below = [run for run in page.below(last) if run.top == last.bottom and not run.form.words]
    return any(0 < run.form.size < last.form.size for run in below)


def doubt_about_list(page: Page, listing: Listing) -> str:
    start = page.quote(listing.runs[0])
    if listing.is_log or listing.repeats >= LEAST_TOUR:
        return f"{start} starts what may be the log of a search. Print the finished tour alone"
    if _counts_from_elsewhere(page, listing):
        return f"{start} starts squares that are counted in another way. Count from a1, from 0 or from 1"
    if heading := _heading(page, listing):
        advice = (
            f"Print the list alone, and give {spelled('closed=True', '--closed')} if it returns to its start"
        )
        return f"{page.quote(heading)} has a square that may belong to a heading. {advice}"
    for run in (*_damaged_lines(page, listing), *_lines_with_a_further_square(page, listing)):
        return f"{page.quote(run)} may or may not be a part of the list. Print the list alone"
    return ""


def _counts_from_elsewhere(page: Page, listing: Listing) -> bool:
    """Whether ranks count from 0, files follow a piece's letter (Sa1), or pairs count from 2 or more."""
    rows, cols = listing.pairs[::2], listing.pairs[1::2]
    if listing.form.notation == NAMES:
        return rows.count(0) > 1 or min(cols) >= (page.board.cols if page.board else _FILES_OF_ONE_LETTER)
    is_filled = len(set(rows)) * len(set(cols)) == len(listing.seen) >= LEAST_TOUR
    return is_filled and min(listing.pairs) > 1


def _heading(page: Page, listing: Listing) -> Run | None:
    """The first or last line, if it looks like a heading, and its square is a repeat or a bad move."""
    if listing.length < LEAST_LIST:
        return None
    squares, pairs = squares_in(listing.pairs), listing.pairs
    for at, move in ((0, pairs[:4]), (-1, pairs[-4:])):
        is_faulty = squares.count(squares[at]) > 1 or not page.piece.is_move(move[:2], move[2:])
        if is_faulty and _may_be_heading(page, listing, listing.runs[at], is_first=at == 0):
            return listing.runs[at]
    return None


def _may_be_heading(page: Page, listing: Listing, run: Run, is_first: bool) -> bool:
    """Whether the run is two bare numbers, has characters that the list lacks, or shares its line."""
    if run.form.notation == BARE and run.form.size == 2 and not run.form.words:
        return True
    if not set(run.form.sketch) <= set(listing.form.sketch):
        return True
    beside = page.above(run) if is_first else page.below(run)
    return any(other.lines == run.lines for other in beside)


def _damaged_lines(page: Page, listing: Listing) -> Iterator[Run]:
    """Lines that interrupt the list, cut it short with dots, or hold half of a pair."""
    if listing.break_after is not None:
        yield from page.below(listing.break_after)[:1]
    last = listing.runs[-1]
    yield from (
        run for run in (last, *page.below(last)[:1]) if "..." in run.form.sketch and not run.form.words
    )
    for run in listing.runs:
        if run.form.length > 2 and 2 * run.form.sketch.count("0") % run.form.length:
            yield run


def _lines_with_a_further_square(page: Page, listing: Listing) -> Iterator[Run]:
    """Lines nearby with a new square that is a move from an end."""
    pairs = listing.pairs
    rows, cols = (range(min(axis), max(axis) + 1) for axis in (pairs[::2], pairs[1::2]))
    above, below = page.above(listing.runs[0])[::-1], page.below(listing.runs[-1])
    for runs, end in ((above, pairs[:2]), (below, pairs[-2:])):
        for row, col, run in _possible_squares(runs):
            is_new = squares_in(array("i", (row, col)))[0] not in listing.seen
            if is_new and row in rows and col in cols and page.piece.is_move(end, (row, col)):
                yield run


def _possible_squares(runs: list[Run]) -> Iterator[tuple[int, int, Run]]:
    """Every two numbers in a row, even on two lines, as after prompts. Long runs are left out."""
    numbers = [(number, run) for run in runs if len(run.numbers) < 2 * LEAST_TOUR for number in run.numbers]
    return ((row, col, run) for (row, _), (col, run) in pairwise(numbers))
