"""Gathers lines with squares into lists.

Lines with the same words and notation are a stream, whatever stands between them. A stream falls into
pieces at each long line and each uneven gap, and a piece goes on from the one before unless it starts again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from knighttour._reading.tours.measures import LEAST_LIST, LEAST_TOUR, Piece, squares_in
from knighttour._reading.tours.scanning.forms import NAMES, PAIRS, WORDED, Form, words_of
from knighttour._reading.tours.scanning.page import Page, Run, evenly_spaced, picked
from knighttour._reading.tours.sequences import are_moves

_MOST_LINES_TO_A_HEADING = 3


class Listing:
    def __init__(self, runs: list[Run]) -> None:
        self.runs = runs
        self.pairs = picked(runs, "squares")
        self.steps = picked(runs, "steps")
        self.has_short_lines = all(run.form.length < LEAST_LIST for run in runs)  # A square or a move each.
        self.break_after: Run | None = None  # Where other lines first interrupt it.

    @property
    def length(self) -> int:
        return len(self.pairs) // 2

    @property
    def form(self) -> Form:
        """That of its usual line."""
        middle = self.runs[len(self.runs) // 2]
        return max((middle, *self.runs), key=lambda run: run.height).form

    @cached_property
    def seen(self) -> set[int]:
        return set(squares_in(self.pairs))

    @property
    def repeats(self) -> int:
        visits = self.length // 2 + 1 if are_moves(self.pairs) else self.length
        return visits - len(self.seen)

    @property
    def is_log(self) -> bool:
        """Whether it looks like a search: it returns to squares, takes steps back, or is interrupted."""
        if not self.has_short_lines:
            return False
        goes_back = self.repeats > 0 and list(self.steps) != sorted(self.steps)
        return goes_back or self.repeats >= LEAST_TOUR or self.break_after is not None

    def extend(self, other: "Listing") -> None:
        if self.break_after is None and other.runs[0].top > self.runs[-1].bottom:
            self.break_after = self.runs[-1]
        self.seen |= other.seen
        self.runs += other.runs
        self.pairs += other.pairs
        self.steps += other.steps
        self.has_short_lines &= other.has_short_lines


def listings_in(page: Page, runs: Sequence[Run]) -> Iterator[Listing]:
    streams = defaultdict(list)
    for run in runs:
        streams[run.form.notation, _own_words(run.form)].append(run)
    for stream in streams.values():
        listings = _joined(_pieces(stream), page.piece)
        if len(listings) > 1 and any(listing.is_log for listing in listings):
            listings = [Listing(stream)]
            listings[0].break_after = stream[0]
        yield from (_with_ends(page, listing) for listing in listings)


def _own_words(form: Form) -> frozenset[str]:
    """The words that each line of a list repeats: those between its squares, or before its only one."""
    if not form.words:
        return form.words
    role = "Y" if form.notation == NAMES else "R"
    start = form.sketch.find(role) if form.length > 1 else 0
    return words_of(form.sketch[start : form.sketch.rfind(role)])


def _pieces(stream: list[Run]) -> Iterator[Listing]:
    for is_short, runs in groupby(stream, lambda run: run.form.length < LEAST_LIST):
        if is_short:
            yield from map(Listing, evenly_spaced(list(runs)))
        else:
            yield from (Listing([line]) for run in runs for line in run.line_by_line())


def _joined(pieces: Iterator[Listing], piece: Piece) -> list[Listing]:
    listings: list[Listing] = []
    for later in pieces:
        if listings and _goes_on(listings[-1], later, piece):
            listings[-1].extend(later)
        else:
            listings.append(later)
    return listings


def _goes_on(earlier: Listing, later: Listing, piece: Piece) -> bool:
    """Whether two pieces are one list: they touch, or a move joins them, or both have a square to a line."""
    if _starts_again(earlier, later):
        return False
    above, below = earlier.runs[-1], later.runs[0]
    if below.top == above.bottom or piece.is_move(earlier.pairs[-2:], later.pairs[:2]):
        return True
    is_heading = earlier.length < LEAST_LIST
    are_alike = earlier.has_short_lines and later.has_short_lines
    return not is_heading and (are_alike or below.lines == above.lines)


def _starts_again(earlier: Listing, later: Listing) -> bool:
    """Whether the later piece has the same start, or is long and has mostly the same squares."""
    if later.length >= LEAST_LIST and later.pairs[:2] == earlier.pairs[:2]:
        return True
    are_long = later.length >= LEAST_TOUR and earlier.length >= LEAST_LIST
    return are_long and 2 * len(earlier.seen & later.seen) > min(len(earlier.seen), len(later.seen))


def _with_ends(page: Page, listing: Listing) -> Listing:
    """Where each square has its line, the first and the last may have other words, as in "Start: b1"."""
    if listing.length < LEAST_LIST or any(run.form.length != 1 for run in listing.runs):
        return listing
    first, last = listing.pairs[:2], listing.pairs[-2:]
    before = _next_square(page, page.above(listing.runs[0]), listing.runs[0], first, last)
    after = _next_square(page, page.below(listing.runs[-1]), listing.runs[-1], last, first)
    if not before and not after:
        return listing
    whole = Listing(before + listing.runs + after)
    whole.break_after = listing.break_after
    return whole


def _next_square(
    page: Page, runs: list[Run], own: Run, end: Sequence[int], other: Sequence[int]
) -> list[Run]:
    """The nearest line with squares, if its only one is a move from this end, and is not the other end."""
    for run in [run for run in runs[:_MOST_LINES_TO_A_HEADING] if run.form.squares][:1]:
        notations = {run.form.notation, own.form.notation}
        is_alike = len(notations) == 1 or notations == {PAIRS, WORDED}
        is_heading = is_alike and _own_words(run.form) != _own_words(own.form)
        square = run.pick(run.form.squares)
        if is_heading and len(square) == 2 and square != other and page.piece.is_move(square, end):
            return [run]
    return []
