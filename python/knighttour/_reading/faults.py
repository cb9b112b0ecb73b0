"""The verdict on a grid, a walk or a Tour: it is valid, or it has a fault, in the order of `Fault`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from knightcore.convert import places_of
from knighttour._errors import Fault, InvalidTourError
from knighttour._reading.judging.conditions import unmet_condition
from knighttour._reading.judging.demands import Demands
from knighttour._reading.judging.grid import check_grid
from knighttour._reading.judging.route import Finding, Route
from knighttour._reading.judging.walk import check_walk, squares_of
from knighttour._reading.written import HOLE, Grid, Walk
from knighttour._tour import Tour, new_tour
from knighttour._validate.naming import spelled
from knighttour._validate.squares import Square

__all__ = ["Demands", "Verdict", "judge"]


class Verdict(NamedTuple):
    result: Tour | ValueError  # An InvalidTourError, or a refusal.
    reading: str = ""  # How the input was read, in words.
    squares: Callable[[], list[Square]] = list

    @property
    def is_valid(self) -> bool:
        return isinstance(self.result, Tour)


def judge(written: Grid | Walk | Tour, demands: Demands) -> Verdict:
    if isinstance(written, Grid):
        return _judge_grid(written, demands)
    if isinstance(written, Walk):
        return _judge_walk(written, demands)
    return _judge_tour(written, demands)


def _judge_grid(grid: Grid, demands: Demands) -> Verdict:
    if len(places_of(grid.numbers, HOLE)) == grid.rows * grid.cols:
        return Verdict(ValueError("the grid has only holes and no numbers, so it holds no tour"))
    if grid.needs_board and demands.board is None:
        return Verdict(ValueError(_question_about_dots(grid)), "a grid")
    route, finding = check_grid(grid, demands)
    result = _result(route, finding, demands, route.squares)
    if isinstance(result, InvalidTourError):
        result._grid = grid.numbers
    return Verdict(result, f"a grid numbered from {route.first}", route.squares)


def _question_about_dots(grid: Grid) -> str:
    board = spelled(f"board=({grid.rows}, {grid.cols})", f"--board {grid.rows}x{grid.cols}")
    return (
        "a cell with '.', None or null may be a hole, or a square that was not visited. "
        f"Give {board} if every square must be visited, or mark the holes with '#'"
    )


def _judge_walk(walk: Walk, demands: Demands) -> Verdict:
    route, finding = check_walk(walk, demands)
    if walk.named:
        reading = "square names"
    else:
        reading = "(row, col) pairs counted from 1" if route.origin else "(row, col) pairs"
    squares = partial(squares_of, walk, route)
    return Verdict(_result(route, finding, demands, squares), reading, squares)


def _judge_tour(tour: Tour, demands: Demands) -> Verdict:
    route = Route(tour.board, tour._data, 1 if demands.first is None else demands.first)
    finding = None
    if demands.board not in (None, tour.board):
        message = f"the tour covers {tour.board!r}, but the board is {demands.board!r}"
        finding = Finding(Fault.BOARD, None, message)
    return Verdict(_result(route, finding, demands, route.squares), "a Tour", route.squares)


def _result(
    route: Route, finding: Finding | None, demands: Demands, squares: Callable[[], list[Square]]
) -> Tour | InvalidTourError:
    finding = finding or unmet_condition(route, demands)
    if finding is None:
        return new_tour(route.board, route.path)
    error = InvalidTourError(finding.message, None if finding.step is None else finding.step + route.first)
    error.board = route.board
    error._fault = finding.fault.value
    error._first = route.first
    error._list_path = squares
    return error
