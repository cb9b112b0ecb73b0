"""Picks the attempts at a tour from the readings of a page.

Where readings share lines, the one with the most moves takes them. So a part of a faulty tour never passes
for a good one. Attempts that are too short or too wrong to be sure of count only in a text with no other.
"""

from collections.abc import Iterator
from functools import cached_property

from knightcore.convert import places_of
from knighttour._errors import Fault
from knighttour._reading.faults import Demands, Verdict, judge
from knighttour._reading.tours.layouts import LAYOUTS
from knighttour._reading.tours.layouts.reading import FLAT, Reading
from knighttour._reading.tours.measures import LEAST_LIST, LEAST_TOUR
from knighttour._reading.tours.scanning.forms import BARE
from knighttour._reading.tours.scanning.page import Page, Run
from knighttour._reading.written import Grid
from knighttour._validate.squares import square_or_none

_LEAST_SURE_WALK = 5
_FAULTS_OF_NO_TOUR = (Fault.BOARD, Fault.REPEAT, Fault.MOVE, Fault.UNFINISHED)


class Attempt:
    def __init__(self, reading: Reading, page: Page, demands: Demands) -> None:
        self.reading = reading
        self.page = page
        self.demands = demands
        self.survey = page.piece.survey(reading.written)

    @cached_property
    def judged(self) -> Verdict:
        return judge(self.reading.written, self.demands)

    @property
    def is_tour(self) -> bool:
        """Whether it is a whole tour, if perhaps not the one that was asked for."""
        fault = getattr(self.judged.result, "fault", None)
        return self.judged.is_valid or fault not in (None, *_FAULTS_OF_NO_TOUR)

    @cached_property
    def is_sure(self) -> bool:
        """Whether it is mostly moves, or numbers most of a board."""
        written = self.reading.written
        _, length, distinct = self.survey
        if 3 * distinct <= 2 * length:
            return False
        if self.survey.is_near and length >= _LEAST_SURE_WALK:
            return True
        if not isinstance(written, Grid) or self.reading.notation == FLAT:
            return False
        return distinct >= max(3 * written.rows * written.cols / 4, LEAST_TOUR)

    @property
    def settles_its_lines(self) -> bool:
        return self.is_sure and self.survey.is_legal and self.is_tour

    @property
    def is_possible(self) -> bool:
        """Whether it may be an attempt, should the text have no better one."""
        written, notation = self.reading.written, self.reading.notation
        if notation == FLAT:
            return False
        if isinstance(written, Grid):
            return self._is_possible_grid()
        if self.survey.is_near and self.survey.length >= LEAST_LIST:
            return True
        return notation != BARE and self._is_whole_text and self.survey.length < LEAST_TOUR

    def _is_possible_grid(self) -> bool:
        """Whether its numbers mostly differ. Those in a table of flags, or of onward moves, do not."""
        _, length, distinct = self.survey
        if not length:
            return self._is_whole_text
        return 4 * distinct > 3 * length

    @property
    def _is_whole_text(self) -> bool:
        runs = self.reading.runs
        return self.page.is_all(runs) and not any(run.form.words for run in runs)

    @cached_property
    def doubt(self) -> str:
        """Why it can have no verdict, if so."""
        if self.reading.ambiguity or self.is_tour:
            return self.reading.ambiguity
        return self.reading.doubt() or self._unprinted_start()

    def _unprinted_start(self) -> str:
        """A doubt about a legal list that lacks only the start, which a program may not print."""
        board = self.page.board
        start = board and square_or_none(self.demands.start, board.rows)
        if not start or isinstance(self.reading.written, Grid) or not self.survey.is_legal:
            return ""
        squares = self.judged.squares()
        if self.survey.length + 1 != len(board or ()) or start in squares:
            return ""
        line = self.page.quote(self.reading.runs[0])
        doubt = f"{line} starts a list that may leave out its start. Print the start as its first square"
        return doubt if self.page.piece.is_move(start, squares[0]) else ""

    def fits_the_board(self) -> bool:
        """False for a grid of another size, and for a list that nearly fills another rectangle."""
        written = self.reading.written
        if isinstance(written, Grid):
            return self.page.fits(written.rows, written.cols)
        row, col = self.page.piece.reach(written.pairs)
        from_zero = int(bool(places_of(written.pairs, 0)))
        rows, cols = (row, col + 1) if written.named else (row + from_zero, col + from_zero)
        fills = 10 * abs(rows * cols - self.survey.length) <= self.survey.length
        return not fills or self.page.fits(rows, cols) or self.is_tour

    def verdict(self) -> Verdict:
        top, bottom = self.reading.runs[0].lines[0], self.reading.runs[-1].lines[-1]
        place = f"line {top}" if top == bottom else f"lines {top} to {bottom}"
        notation = "a flat list" if self.reading.notation == FLAT else self.judged.reading
        result = ValueError(self.doubt) if self.doubt else self.judged.result
        return self.judged._replace(result=result, reading=f"{place} as {notation}")


def attempts_in(page: Page, demands: Demands) -> list[Attempt]:
    """In the order of the text, with their copies and earlier stages."""
    offers = list(_offers(page, demands))
    owners = bytearray(page.runs[-1].bottom if page.runs else 0)  # The layout that has taken each line.
    taken = set()
    for layout, attempt in sorted(offers, key=lambda offer: -offer[1].survey.moves):
        runs = attempt.reading.runs
        if all({0, layout}.issuperset(owners[run.top : run.bottom]) for run in runs):
            taken.add(attempt)
            for run in runs:
                owners[run.top : run.bottom] = bytes([layout]) * run.height
    attempts = [attempt for _, attempt in offers if attempt in taken]
    return sorted(attempts, key=lambda attempt: attempt.reading.runs[-1].top)


def _offers(page: Page, demands: Demands) -> Iterator[tuple[int, Attempt]]:
    """Every attempt, with the number of its layout from 1. Later layouts skip the lines of a whole tour."""
    runs = page.runs
    for number, layout in enumerate(LAYOUTS, 1):
        settled: set[int] = set()
        for reading in layout(page, runs):
            attempt = Attempt(reading, page, demands)
            if attempt.is_sure or attempt.is_possible:
                yield number, attempt
            if attempt.settles_its_lines:
                settled.update(run.top for run in reading.runs)
        runs = [run for run in runs if run.top not in settled]


def unread_runs(page: Page, attempts: list[Attempt]) -> list[Run]:
    """The runs with numbers that belong to no attempt."""
    read = {run.top for attempt in attempts for run in attempt.reading.runs}
    return [run for run in page.runs if run.numbers and run.top not in read]
