"""The faults of a numbered grid."""

from array import array

from knightcore import convert
from knightcore.model import KNIGHT
from knighttour._board import Board, is_move
from knighttour._errors import Fault
from knighttour._reading.judging.demands import Demands
from knighttour._reading.judging.route import HUGE, NOWHERE, Finding, Route, bad_move, size_of, unfinished
from knighttour._reading.written import BLANK, HOLE, Grid
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import Square, square_or_none


def check_grid(grid: Grid, demands: Demands) -> tuple[Route, Finding | None]:
    """The grid's route, and why it is no tour of the board in the numbering that was asked for."""
    board = _board_of(grid, demands)
    first = _numbering(grid, board, demands) if grid.first is None else grid.first
    path, repeat, stray = convert.trace_grid(board._core, grid.numbers, first)
    route = Route(board, path, first)
    if repeat != NOWHERE:
        route = _through_likelier_square(route, grid, repeat)
    finding = (
        _other_board(board, demands)
        or _number_on_hole(route, grid)
        or _broken_chain(route, grid, repeat, stray)
        or _other_numbering(route, demands)
    )
    return route, finding


def _board_of(grid: Grid, demands: Demands) -> Board:
    """The board that was asked for if the grid fits it, and else the grid's own."""
    asked, leaps = demands.board, grid.leaps or demands.leaps or KNIGHT
    if asked is not None and (asked.rows, asked.cols, asked.leaps) == (grid.rows, grid.cols, leaps):
        return asked
    return Board(grid.rows, grid.cols, _squares_with(grid, HOLE), piece=leaps)


def _squares_with(grid: Grid, number: int) -> list[Square]:
    return [divmod(index, grid.cols) for index in convert.places_of(grid.numbers, number)]


def _number_at(grid: Grid, index: int) -> int:
    return memoryview(grid.numbers).cast("i")[index]


def _numbering(grid: Grid, board: Board, demands: Demands) -> int:
    """What the writer counts from. A 0 is either the first step, or a square that was not visited."""
    zeros = [square for square in _squares_with(grid, 0) if square not in board.holes]
    if not zeros or _squares_with(grid, len(board)):
        return 1
    start = square_or_none(demands.start, board.rows)
    ones = _squares_with(grid, 1)
    if start in ones:
        return 1
    if len(zeros) == 1:
        return 0 if _is_first_step(zeros[0], start, grid, board, demands) else 1
    reaches_the_end = bool(_squares_with(grid, len(board) - 1))
    return 0 if reaches_the_end and demands.first != 1 else 1


def _is_first_step(zero: Square, start: Square | None, grid: Grid, board: Board, demands: Demands) -> bool:
    """Of a grid's only 0, which may instead be the one square that a walk from 1 did not reach."""
    if zero == start or all(is_move(board, zero, one) for one in _squares_with(grid, 1)):
        return True
    if demands.first is not None:
        return demands.first == 0
    from_one = convert.trace_grid(board._core, grid.numbers, 1)[0]
    return convert.first_bad_step(board._core, from_one) != len(board) - 1


def _through_likelier_square(route: Route, grid: Grid, repeat: int) -> Route:
    """Of two squares with one number, the route takes the second if that is a move from the step before."""
    step = _number_at(grid, repeat) - route.first
    if step == 0 or not is_move(route.board, route.square_at(step - 1), divmod(repeat, grid.cols)):
        return route
    path = array("i", route.path)
    path[step] = repeat
    return route._replace(path=path.tobytes())


def _other_board(board: Board, demands: Demands) -> Finding | None:
    asked = demands.board
    if demands.leaps is not None and demands.leaps != board.leaps:
        saved, wanted = a_piece(board.leaps), a_piece(demands.leaps)
        return Finding(Fault.BOARD, None, f"the JSON holds {saved}'s tour, but the board is for {wanted}")
    if asked is None or asked is board:
        return None
    message = f"the grid is {size_of(board)}, but the board is {size_of(asked)}"
    if (board.cols, board.rows) == (asked.rows, asked.cols):
        message += ". Rows and columns may be swapped"
    return Finding(Fault.BOARD, None, message)


def _number_on_hole(route: Route, grid: Grid) -> Finding | None:
    numbers = memoryview(grid.numbers).cast("i")
    holes = (row * grid.cols + col for row, col in route.board.holes)
    visited = [(numbers[index], index) for index in holes if numbers[index] > 0]
    if not visited:
        return None
    number, index = min(visited)
    message = f"{route.name_index(index)} is a hole, but holds {_in_words(number)}"
    return Finding(Fault.BOARD, number - route.first, message)


def _broken_chain(route: Route, grid: Grid, repeat: int, stray: int) -> Finding | None:
    """The earliest number that stands twice, is missing, or is no move from the one before."""
    step = convert.first_bad_step(route.board._core, route.path)
    if step < 0:
        return None
    if repeat != NOWHERE and _number_at(grid, repeat) - route.first <= step:
        number = _number_at(grid, repeat)
        return Finding(Fault.REPEAT, number - route.first, f"the number {_twice(route, grid, number)}")
    if route.index_at(step) != NOWHERE:
        return bad_move(route, step)
    if step > 0 and max(memoryview(grid.numbers).cast("i")) < step + route.first:
        return unfinished(route.up_to(step))
    return _missing_number(route, grid, step, repeat, stray)


def _missing_number(route: Route, grid: Grid, step: int, repeat: int, stray: int) -> Finding:
    """Some square holds something else instead, and that is the place to look."""
    message = f"the number {step + route.first} is missing"
    if step > 0:
        message += f" after {route.name_step(step - 1)}"
    if repeat != NOWHERE:
        message += f", and {_twice(route, grid, _number_at(grid, repeat))}"
    elif stray != NOWHERE:
        message += f", and {route.name_index(stray)} holds {_in_words(_number_at(grid, stray))}"
    return Finding(Fault.MOVE, step, message)


def _twice(route: Route, grid: Grid, number: int) -> str:
    squares = [square for square in _squares_with(grid, number) if square not in route.board.holes]
    places = f"{route.name(squares[0])} and {route.name(squares[1])}"
    if len(squares) > 2:
        return f"{number} appears {len(squares):,} times, first on {places}"
    return f"{number} appears twice, on {places}"


def _in_words(number: int) -> str:
    if number in (HOLE, BLANK):
        return "no number"
    return str(number) if abs(number) < HUGE else "a huge number"


def _other_numbering(route: Route, demands: Demands) -> Finding | None:
    if demands.first in (None, route.first):
        return None
    message = f"the grid is a tour, but it is numbered from {route.first}, and must be from {demands.first}"
    return Finding(Fault.NUMBERING, 0, message)
