"""The verdicts on the tours of a text."""

from knightcore.model import KNIGHT
from knighttour._errors import Fault, InvalidTourError
from knighttour._reading.faults import Demands, Verdict, judge
from knighttour._reading.nothing_found import nothing_found
from knighttour._reading.tours.attempts import Attempt, attempts_in, unread_runs
from knighttour._reading.tours.copies import without_copies, without_stages
from knighttour._reading.tours.layouts.reading import GRID
from knighttour._reading.tours.measures import LEAST_TOUR, Piece
from knighttour._reading.tours.saved import saved_grids
from knighttour._reading.tours.scanning.page import Page, Run


def verdicts_on_text(text: str, demands: Demands, every: bool) -> list[Verdict]:
    """One for each different tour. Without `every`, tours of another size than the board are left out."""
    if grids := saved_grids(text):
        verdicts = [judge(grid, demands) for grid in dict.fromkeys(grids)]
        return [verdict._replace(reading=f"JSON as {verdict.reading}") for verdict in verdicts]
    page = Page(text, demands.board, Piece(demands.leaps or KNIGHT))
    attempts = attempts_in(page, demands)
    if not attempts:
        raise ValueError(nothing_found(text, demands))
    finals = _sure_or_best(without_stages(attempts))
    tours = _without_logs(without_copies(finals))
    tours = tours if every else _of_the_board(tours)
    verdicts = [tour.verdict() for tour in tours]
    if run := _unread_tour(tours[-1], unread_runs(page, attempts)):
        doubt = f"{page.quote(run)} starts numbers that were not read, and may be the tour. Print it alone"
        verdicts[-1] = verdicts[-1]._replace(result=ValueError(doubt))
    return verdicts


def _of_the_board(tours: list[Attempt]) -> list[Attempt]:
    """Tours of other sizes are passed over, if any may be of the board."""
    if len(tours) == 1 or tours[0].page.board is None:
        return tours
    return [tour for tour in tours if tour.fits_the_board() or tour.doubt] or tours


def _sure_or_best(attempts: list[Attempt]) -> list[Attempt]:
    sure = [attempt for attempt in attempts if attempt.is_sure]
    return sure or sorted(attempts, key=lambda attempt: attempt.survey)[-1:]


def _without_logs(attempts: list[Attempt]) -> list[Attempt]:
    """The log of a search is passed over where its result is printed too."""
    results = [attempt for attempt in attempts if attempt.is_tour or not attempt.reading.is_log]
    return results if any(each.is_tour or each.reading.notation == GRID for each in results) else attempts


def _unread_tour(last: Attempt, unread: list[Run]) -> Run | None:
    """Where the real tour may stand, in a layout that is not read, if the last attempt is no tour.

    It may follow an unfinished walk, or stand on either side of an attempt that is hardly a walk.
    """
    error = last.judged.result
    if last.doubt or last.is_tour or not isinstance(error, InvalidTourError):
        return None
    if last.is_sure and last.survey.is_near:
        unread = _below(last, unread) if error.fault == Fault.UNFINISHED else []
    enough = max(len(error.board or ()), 2 * LEAST_TOUR)
    return unread[0] if sum(len(run.numbers) for run in unread) >= enough else None


def _below(attempt: Attempt, runs: list[Run]) -> list[Run]:
    return [run for run in runs if run.top > attempt.reading.runs[-1].top]
