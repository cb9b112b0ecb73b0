"""The faults of a list of squares."""

from collections.abc import Iterator

from knightcore import convert
from knightcore.model import KNIGHT
from knighttour._board import MOST_SQUARES, Board
from knighttour._errors import Fault
from knighttour._reading.judging.demands import Demands
from knighttour._reading.judging.route import HUGE, NOWHERE, Finding, Route, bad_move, size_of, unfinished
from knighttour._reading.written import Walk
from knighttour._validate.naming import spelled
from knighttour._validate.pieces import Leaps
from knighttour._validate.squares import Square, file_name

_SIDE_FOR_STRAYS = 1000  # Of the board of a walk that reaches beyond any board.


def check_walk(walk: Walk, demands: Demands) -> tuple[Route, Finding | None]:
    """The walk's route, and why it is no tour of the board."""
    route = _route_of(walk, demands)
    if (demands.closed or walk.may_return) and _returns_to_start(route):
        route = route.up_to(route.length - 1)
    finding = _step_off_board(route, walk) or min(_slips(route, walk), key=_earliest, default=None)
    if finding is None and route.length < len(route.board):
        finding = unfinished(route)
        if demands.board is None:
            advice = f"If that is the wrong board, give {spelled('the board', '--board or --puzzle')}"
            finding = finding._replace(message=f"{finding.message}. {advice}")
    return route, finding


def squares_of(walk: Walk, route: Route) -> list[Square]:
    """Every square as it was written, on the board or not."""
    return [_square_at(walk, route, step) for step in range(len(walk.pairs) // 8)]


def _square_at(walk: Walk, route: Route, step: int) -> Square:
    row, col = _written_pair(walk, step)
    if walk.named:
        return route.board.rows - row, col
    return row - route.origin, col - route.origin


def _written_pair(walk: Walk, step: int) -> tuple[int, int]:
    numbers = memoryview(walk.pairs).cast("i")
    return numbers[2 * step], numbers[2 * step + 1]


def _route_of(walk: Walk, demands: Demands) -> Route:
    origin = _origin(walk, demands.board)
    board = demands.board or _board_around(walk, origin, demands.leaps or KNIGHT)
    path = convert.trace_pairs(board._core, walk.pairs, walk.named, origin)
    first = demands.first if walk.first is None else walk.first
    return Route(board, path, 1 if first is None else first, origin)


def _origin(walk: Walk, board: Board | None) -> int:
    """Whether rows and columns count from 0 or from 1. One slip does not change the answer."""
    if walk.named or walk.origin is not None:
        return walk.origin or 0
    if board is None:
        zeros = len(convert.places_of(walk.pairs, 0))
        ones = len(convert.places_of(walk.pairs, 1))
        return 1 if ones > 3 * zeros + 1 else 0

    def steps_off_board(origin: int) -> int:
        return len(convert.places_of(convert.trace_pairs(board._core, walk.pairs, False, origin), NOWHERE))

    return min((0, 1), key=steps_off_board)


def _board_around(walk: Walk, origin: int, leaps: Leaps) -> Board:
    """The rectangle that reaches the furthest squares."""
    _, last_row, last_col = convert.survey_pairs(walk.pairs, Board(1, piece=leaps)._core)
    rows = max(1, last_row if walk.named else last_row + 1 - origin)
    cols = max(1, last_col + 1 - origin)
    if rows * cols > MOST_SQUARES or max(rows, cols) >= HUGE:
        rows, cols = min(rows, _SIDE_FOR_STRAYS), min(cols, _SIDE_FOR_STRAYS)
    return Board(rows, cols, piece=leaps)


def _returns_to_start(route: Route) -> bool:
    """Whether a whole tour is followed by its first square."""
    if route.length != len(route.board) + 1 or route.index_at(0) != route.index_at(-1):
        return False
    return convert.first_bad_step(route.board._core, route.path) == len(route.board)


def _step_off_board(route: Route, walk: Walk) -> Finding | None:
    step = min(convert.places_of(route.path, NOWHERE), default=None)
    if step is None:
        return None
    square = _square_at(walk, route, step)
    if square in route.board.holes:
        place = f"{route.name(square)}, which is a hole"
    else:
        place = f"{_as_written(walk, step)}, which is off the {size_of(route.board)} board"
    return Finding(Fault.BOARD, step, f"step {step + route.first} is on {place}")


def _as_written(walk: Walk, step: int) -> str:
    row, col = _written_pair(walk, step)
    if max(abs(row), abs(col)) >= HUGE:
        return "a square with a huge number"
    return f"{file_name(col)}{row}" if walk.named else f"({row}, {col})"


def _slips(route: Route, walk: Walk) -> Iterator[Finding]:
    """The flaws that the reader saw in the list, and the first square that is a repeat or no move."""
    for step, flaw in walk.flaws:
        fault = Fault.REPEAT if flaw.endswith("twice") else Fault.MOVE
        yield Finding(fault, step, flaw.format(step + route.first - 1, step + route.first))
    step = convert.first_bad_step(route.board._core, route.path)
    if step >= 0:
        earlier = convert.places_of(route.path, route.index_at(step))[0]
        yield _repeated_square(route, step, earlier) if earlier < step else bad_move(route, step)


def _earliest(finding: Finding) -> tuple[int | None, bool]:
    """At one step, a repeat goes before a bad move."""
    return finding.step, finding.fault is not Fault.REPEAT


def _repeated_square(route: Route, step: int, earlier: int) -> Finding:
    message = f"{route.name_step(step)} repeats the square of step {earlier + route.first}"
    if _returns_to_start(route):
        message += (
            f". A closed tour may repeat its start if checked with {spelled('closed=True', '--closed')}"
        )
    return Finding(Fault.REPEAT, step, message)
