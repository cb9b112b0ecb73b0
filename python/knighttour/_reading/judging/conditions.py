"""The ways in which a tour may not be the one that was asked for."""

from knighttour._board import closes, is_on
from knighttour._errors import Fault
from knighttour._reading.judging.demands import Demands
from knighttour._reading.judging.route import Finding, Route, size_of
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import SquareLike, square_or_none


def unmet_condition(tour: Route, demands: Demands) -> Finding | None:
    return (
        _other_end(tour, Fault.START, 0, demands.start)
        or _other_end(tour, Fault.END, tour.length - 1, demands.end)
        or _other_closure(tour, demands.closed)
        or _broken_clue(tour, demands)
    )


def _other_end(tour: Route, fault: Fault, step: int, asked: SquareLike | None) -> Finding | None:
    """The fault's name, "start" or "end", is also the verb of the message."""
    row, col = tour.square_at(step)
    wanted = square_or_none(asked, tour.board.rows)
    if wanted is None or wanted == (row, col):
        return None
    if not is_on(tour.board, wanted):
        return Finding(fault, step, f"the tour cannot {fault} on {asked}: its board is {size_of(tour.board)}")
    message = f"the tour {fault}s on {tour.name((row, col))}, but must {fault} on {tour.name(wanted)}"
    if wanted == (col, row):
        message += ". Row and column may be swapped: the row comes first"
    return Finding(fault, step, message)


def _other_closure(tour: Route, closed: bool | None) -> Finding | None:
    board, last = tour.board, tour.length - 1
    if closed is None or closed == closes(board, tour.square_at(0), tour.square_at(last)):
        return None
    way_back = f"{tour.name_step(last)} back to {tour.name_step(0)}"
    move = f"{a_piece(board.leaps)}'s move"
    fewest = 4 if board._core.changes_colour else 3
    if not closed:
        message = f"the tour is closed, not open: {way_back} is {move}"
    elif tour.length < fewest:
        message = f"the tour is not closed: a closed tour has at least {fewest} squares"
    else:
        message = f"the tour is not closed: {way_back} is not {move}"
    return Finding(Fault.CLOSURE, last, message)


def _broken_clue(tour: Route, demands: Demands) -> Finding | None:
    for step, index in sorted(demands.clues):
        if tour.index_at(step) != index:
            clue = f"a clue, which puts that step on {tour.name_index(index)}"
            return Finding(Fault.CLUE, step, f"{tour.name_step(step)} breaks {clue}")
    return None
