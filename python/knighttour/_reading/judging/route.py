"""Steps laid on a board, and the faults that grids and lists have in common."""

from typing import NamedTuple

from knightcore import convert
from knighttour._board import Board, with_leaps
from knighttour._errors import Fault
from knighttour._validate.naming import spelled
from knighttour._validate.pieces import PIECES, a_piece
from knighttour._validate.squares import Square, square_name

NOWHERE = -1  # In a path, a step that has no square.
HUGE = 10**9  # The readers do not keep the value of a number this far from 0.


class Finding(NamedTuple):
    fault: Fault
    step: int | None  # From 0.
    message: str


class Route(NamedTuple):
    """Its words are the writer's: steps count from `first`, and rows and columns from `origin`."""

    board: Board
    path: bytes  # int32: the index of each step's square.
    first: int
    origin: int = 0

    @property
    def length(self) -> int:
        return len(self.path) // 4

    def index_at(self, step: int) -> int:
        return memoryview(self.path).cast("i")[step]

    def square_at(self, step: int) -> Square:
        return divmod(self.index_at(step), self.board.cols)

    def up_to(self, length: int) -> "Route":
        return self._replace(path=self.path[: 4 * length])

    def squares(self) -> list[Square]:
        """As far as the first step that has no square."""
        length = min(convert.places_of(self.path, NOWHERE), default=self.length)
        return convert.list_pairs(self.board.cols, self.up_to(length).path)

    def name(self, square: Square) -> str:
        """As in "c5 (0, 2)"."""
        row, col = square
        return f"{square_name(square, self.board.rows)} ({row + self.origin}, {col + self.origin})"

    def name_index(self, index: int) -> str:
        return self.name(divmod(index, self.board.cols))

    def name_step(self, step: int) -> str:
        return f"step {step + self.first} on {self.name(self.square_at(step))}"


def size_of(board: Board) -> str:
    return f"{board.rows}x{board.cols}"


def bad_move(route: Route, step: int) -> Finding:
    move = f"{route.name_step(step - 1)} to {route.name_step(step)}"
    message = f"{move} is not {a_piece(route.board.leaps)}'s move"
    if piece := _piece_that_fits(route):
        advice = spelled(f"a Board with piece={piece!r}", f"--piece {piece}")
        message += f". It is {a_piece(PIECES[piece])}'s tour: if that is meant, give {advice}"
    return Finding(Fault.MOVE, step, message)


def _piece_that_fits(route: Route) -> str | None:
    """The knight is the default, so another piece may have been meant. A wazir's tour is also a king's."""
    if not route.board._core.is_knight or route.length != len(route.board):
        return None
    for piece in sorted(PIECES, key=lambda name: len(PIECES[name])):
        if convert.first_bad_step(with_leaps(route.board, PIECES[piece])._core, route.path) < 0:
            return piece
    return None


def unfinished(route: Route) -> Finding:
    """Of a legal walk that is too short. A dead end and a program that quits early are different bugs."""
    board, last = route.board, route.length - 1
    share = f"{route.length:,} of the {len(board):,} squares of the {size_of(board)} board"
    message = f"the walk stops at {route.name_step(last)}, after {share}"
    for row, col in board.neighbours(route.square_at(last)):
        if not convert.places_of(route.path, row * board.cols + col):
            message += f", though it could go on to {route.name((row, col))}"
            break
    else:
        missed = route.name_index(convert.first_unvisited(board._core, route.path))
        message += f". It has no move left, and never visits {missed}"
    return Finding(Fault.UNFINISHED, route.length, message)
