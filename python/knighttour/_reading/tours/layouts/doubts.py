"""Why the fault of a reading may be the reader's own. Each reason says what would settle it."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise

from knighttour._reading.tours.cells import END, SLIP
from knighttour._reading.tours.layouts.listings import Listing
from knighttour._reading.tours.layouts.tables import SIDES, Table
from knighttour._reading.tours.measures import LEAST_SIDE, LEAST_TOUR, squares_in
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
    if reason := _lost_cells(page, runs, table) or _border(table) or _foreign_edge(page, table):
        return f"{page.quote(runs[0])} starts a grid {reason}. Print the whole board alone, a row to a line"
    return ""


def _lacks_a_walk(page: Page, table: Table) -> bool:
    return 1 not in table.cells and max(table.cells) > 0 and not page.piece.survey_cells(*table).is_near


def doubt_about_blocks(page: Page, runs: Sequence[Run], table: Table) -> str:
    """Only the board shows that the blocks belong beside each other, and not one below another."""
    if page.fits(table.rows, table.cols):
        return doubt_about_grid(page, runs, table)
    return f"{page.quote(runs[0])} starts a grid that is cut into parts. Print it in one piece"


def _lost_cells(page: Page, runs: Sequence[Run], table: Table) -> str:
    """A line among or beside its rows may be another, or its numbers run higher than it has cells."""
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


def _border(table: Table) -> str:
    """Its numbers fill a smaller rectangle. One empty line is cells, unless it may be bullets."""
    visited = [divmod(at, table.cols) for at, cell in enumerate(table.cells) if cell > 0]
    rows, cols = len({row for row, _ in visited}), len({col for _, col in visited})
    if not LEAST_SIDE <= rows * cols <= len(visited) + 1:
        return ""
    has_bullets = set(table.cells[table.edge("first column")]) == {BLANK}
    is_border = has_bullets or rows + cols < table.rows + table.cols - 1
    return "whose empty edge may be a border" if is_border else ""


def _foreign_edge(page: Page, table: Table) -> str:
    """The numbers of an edge take far less part in its moves than the others do."""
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
    if _is_in_the_boards_order(listing):
        return f"{start} starts a list of the board's squares. Print them in the order of the tour"
    if heading := _heading(page, listing):
        advice = (
            f"Print the list alone, and give {spelled('closed=True', '--closed')} if it returns to its start"
        )
        return f"{page.quote(heading)} has a square that may belong to a heading. {advice}"
    for run in (*_damaged_lines(page, listing), *_lines_with_a_further_square(page, listing)):
        return f"{page.quote(run)} may or may not be a part of the list. Print the list alone"
    return ""


def _counts_from_elsewhere(page: Page, listing: Listing) -> bool:
    """Ranks from 0, a piece's letter before each file, or the pairs of a board inside a margin."""
    rows, cols = listing.pairs[::2], listing.pairs[1::2]
    if listing.form.notation == NAMES:
        return rows.count(0) > 1 or min(cols) >= (page.board.cols if page.board else _FILES_OF_ONE_LETTER)
    is_filled = len(set(rows)) * len(set(cols)) == len(listing.seen) >= LEAST_TOUR
    return is_filled and min(listing.pairs) > 1


def _is_in_the_boards_order(listing: Listing) -> bool:
    squares = list(zip(listing.pairs[::2], listing.pairs[1::2], strict=True))
    return len(squares) >= LEAST_TOUR and not listing.steps and squares == sorted(squares)


def _heading(page: Page, listing: Listing) -> Run | None:
    """The first or last line, if it may be a heading, and its square is a repeat or the board's size."""
    squares, pairs = squares_in(listing.pairs), listing.pairs
    ends = (listing.runs[0], 0, pairs[:2], pairs[2:]), (listing.runs[-1], -1, pairs[-2:], pairs[:-2])
    for run, at, (row, col), rest in ends if listing.length >= LEAST_TOUR else ():
        last_row, last_col = page.piece.reach(rest)
        beyond = row - last_row, col - last_col
        is_odd = squares.count(squares[at]) > 1 or min(beyond) > 0 or max(beyond) > LEAST_SIDE
        if is_odd and _may_be_heading(page, listing, run, is_first=at == 0):
            return run
    return None


def _may_be_heading(page: Page, listing: Listing, run: Run, is_first: bool) -> bool:
    """It has characters that the list lacks, or is as bare as the echo of an input."""
    if run.form.notation == BARE and run.form.size == 2 and not run.form.words:
        return True
    if not set(run.form.sketch) <= set(listing.form.sketch) or (run.form.words and run.form.length > 2):
        return True
    beside = page.above(run) if is_first else page.below(run)
    return any(other.lines == run.lines for other in beside)


def _damaged_lines(page: Page, listing: Listing) -> Iterator[Run]:
    """Where the list is interrupted, is cut short by dots, or has numbers left over, as from a cut pair."""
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
    """Any two numbers in turn, even on two lines, as in prompts. A long run is an attempt of its own."""
    numbers = [(number, run) for run in runs if len(run.numbers) < 2 * LEAST_TOUR for number in run.numbers]
    return ((row, col, run) for (row, _), (col, run) in pairwise(numbers))
