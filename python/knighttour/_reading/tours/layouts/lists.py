"""The layouts of a list."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from math import isqrt

from knighttour._board import Board
from knighttour._reading.tours.cells import Ints
from knighttour._reading.tours.layouts.doubts import doubt_about_flat_list, doubt_about_list
from knighttour._reading.tours.layouts.listings import Listing, listings_in
from knighttour._reading.tours.layouts.reading import FLAT, Reading
from knighttour._reading.tours.measures import LEAST_TOUR, are_mostly_distinct, counts_up
from knighttour._reading.tours.scanning.forms import BARE, COLUMN_WORDS, NAMES, PAIRS, ROW_WORDS, WORDED, Form
from knighttour._reading.tours.scanning.page import Page, Run, evenly_spaced, height_of, picked
from knighttour._reading.tours.sequences import by_steps, from_flat, from_moves
from knighttour._reading.written import Walk
from knighttour._validate.naming import spelled

_TABLE_WIDTHS = range(2, 9)
_LONGEST_HEADER = 200
_AXIS = re.compile(rf"\b(?:{'|'.join(ROW_WORDS + COLUMN_WORDS)})\b")


def list_of_squares(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Names or pairs, as squares or as moves, with or without their steps."""
    for listing in listings_in(page, [_without_copies(run) for run in runs if run.form.squares]):
        yield from _readings(page, listing)


def table_of_steps(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Each line has a few bare numbers, of which two are a square."""
    tables = defaultdict(list)
    for run in runs:
        if not run.form.squares and run.form.size in _TABLE_WIDTHS:
            tables[run.form.size, run.form.words].append(run)
    for table in tables.values():
        squares, steps = _columns(page, table)
        if squares:
            marked = [_marked(run, BARE, squares, steps) for run in table]
            for listing in listings_in(page, marked):
                yield from _readings(page, listing)


def flat_list(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Numbers that are the grid row by row, or the squares as row * cols + col. Lines may break anywhere."""
    for block in _flat_blocks(page, runs):
        numbers = picked(block, "cells")
        board = page.board or _likely_board(page, block, len(numbers))
        steps = [number for number in numbers if number > 0]
        if board is None or len(steps) < LEAST_TOUR - 1 or not are_mostly_distinct(steps):
            continue
        written = from_flat(numbers, board)
        question = f"{page.quote(block[0])} may start a flat list. Give {spelled('the board', '--board')}"
        doubt = partial(doubt_about_flat_list, page, block, written)
        yield Reading(written, block, FLAT, doubt, "" if page.board else question)


def _readings(page: Page, listing: Listing) -> Iterator[Reading]:
    form = listing.form
    pairs = listing.pairs[2:] if _starts_with_its_size(listing) else listing.pairs[:]
    if form.notation != NAMES and _has_a_counter(pairs):
        return
    if form.notation != NAMES and _has_column_first(page, listing, form):
        pairs[::2], pairs[1::2] = pairs[1::2], pairs[::2]
    as_listed = Walk(pairs.tobytes(), named=form.notation == NAMES)
    walk = by_steps(as_listed, listing.steps)
    ambiguity = ""
    if walk.pairs != as_listed.pairs and page.piece.survey(walk) <= page.piece.survey(as_listed):
        walk = as_listed
        ambiguity = (
            f"{page.quote(listing.runs[0])} starts a list whose numbers give another order than its lines. "
            "Print the squares from the first to the last, with steps that count up or with none"
        )
    doubt = partial(doubt_about_list, page, listing)
    yield Reading(from_moves(walk), listing.runs, form.notation, doubt, ambiguity, listing.is_log)


def _starts_with_its_size(listing: Listing) -> bool:
    """Whether a line such as 8 8 stands above 64 bare pairs. A closed tour from 8 8 also ends on it."""
    size, first = listing.pairs[:2], listing.runs[0].form
    is_bare = first.notation == BARE and first.size == 2 and not listing.steps
    return is_bare and size[0] * size[1] == listing.length - 1 >= LEAST_TOUR and size != listing.pairs[-2:]


def _has_a_counter(pairs: Ints) -> bool:
    """Whether one number of each pair counts the lines, as in [7/64]. A king could walk such pairs."""
    return len(pairs) >= 2 * LEAST_TOUR and (counts_up(pairs[::2]) or counts_up(pairs[1::2]))


def _has_column_first(page: Page, listing: Listing, form: Form) -> bool:
    """The line's own words or a header may say so. x is the row, unless the board fits only the other way."""
    headers = [run.form for run in page.above(listing.runs[0])[1::-1] if _is_header(run.form, form)]
    for axes in (_axes(each.sketch) for each in (form, *headers)):
        if axes:
            is_swapped = axes[0] in COLUMN_WORDS and form.notation != WORDED
            return _fits_only_swapped(page, listing, is_swapped) if "x" in axes else is_swapped
    return False


def _axes(sketch: str) -> list[str]:
    """Its first words for a row and a column, if it has one of each."""
    axes = _AXIS.findall(sketch[:_LONGEST_HEADER])[:2]
    return axes if len(axes) == 2 and (axes[0] in ROW_WORDS) != (axes[1] in ROW_WORDS) else []


def _is_header(header: Form, record: Form) -> bool:
    """A header has no number, and the brackets or the commas of the lines below it."""
    if header.size:
        return False
    if record.notation == PAIRS:
        return "(" in header.sketch
    return ("," in header.sketch) == ("," in record.sketch)


def _fits_only_swapped(page: Page, listing: Listing, otherwise: bool) -> bool:
    row, col = page.piece.reach(listing.pairs)
    agreement = (row - col) * (page.board.rows - page.board.cols) if page.board else 0
    return agreement < 0 if agreement else otherwise


def _marked(run: Run, notation: str, squares: Sequence[int], steps: Sequence[int]) -> Run:
    return run._replace(form=run.form._replace(notation=notation, squares=squares, steps=steps))


def _without_copies(run: Run) -> Run:
    """The run with each move once, if its lines give it twice, as in `e5 | c4 | e5 -> c4`."""
    places = run.form.squares
    if len(places) != 8 or run.height == 1 or run.pick(places[:4]) != run.pick(places[4:]):
        return run
    return _marked(run, run.form.notation, places[:4], ())


def _columns(page: Page, table: list[Run]) -> tuple[Sequence[int], Sequence[int]]:
    """The places of the squares and of the steps. Steps mostly differ, and rows and columns recur."""
    size = table[0].form.size
    numbers = array("i", b"".join(run.numbers for run in table))
    columns = [numbers[place::size] for place in range(size)]
    counters = [place for place in range(size) if are_mostly_distinct(columns[place])]
    counters.sort(key=lambda place: counts_up(columns[place]))  # The steps go before an index.
    others = [place for place in range(size) if place not in counters and len(set(columns[place])) > 1]
    whole = Run(table[0].form, 0, height_of(table), range(0), numbers)
    return _only_walk(page, whole, others), counters[:1]


def _only_walk(page: Page, table: Run, places: list[int]) -> Sequence[int]:
    """The two columns that are a walk. Nothing if no two are, or if several pairs are."""
    choices = list(combinations(places, 2))
    if len(choices) > 1:
        choices = [pair for pair in choices if page.piece.survey(Walk(table.pick(pair).tobytes())).is_near]
    return choices[0] if len(choices) == 1 else ()


def _flat_blocks(page: Page, runs: Sequence[Run]) -> Iterator[list[Run]]:
    """Each line that is long enough to fill the board, and each block of shorter lines."""
    long = len(page.board) if page.board else 3 * LEAST_TOUR
    wrapped = []
    for run in runs:
        if len(run.form.cells) >= long:
            yield from ([line] for line in run.line_by_line())
        elif run.form.cells and (len(run.form.cells) >= LEAST_TOUR or not run.form.words):
            wrapped.append(run)
    yield from evenly_spaced(wrapped)


def _likely_board(page: Page, block: list[Run], count: int) -> Board | None:
    """A guess at the board. It serves only to notice a flat list, and to ask for the real board."""
    rows = isqrt(count) if isqrt(count) ** 2 == count else height_of(block)
    return Board(rows, count // rows, piece=page.piece.leaps) if rows > 1 and count % rows == 0 else None
