"""Has the core check a grid or a walk, and puts the first fault in the writer's own notation."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from knightcore import convert
from knightcore.model import KNIGHT
from knighttour._board import MOST_SQUARES, Board, closes
from knighttour._errors import InvalidTourError
from knighttour._reading.written import HOLE, HUGE, LOWEST, Grid, Walk, mover_of
from knighttour._tour import Tour, new_tour
from knighttour._validate.naming import spelled
from knighttour._validate.pieces import Leaps, a_piece
from knighttour._validate.squares import Square, SquareLike, as_square, square_name

Fault = tuple[int | None, str]  # A step counted from 0, and a message.
_SIDE_FOR_STRAYS = 1000  # The board of a walk that reaches beyond any board.


class Demands(NamedTuple):
    board: Board | None = None
    clues: Sequence[tuple[int, int]] = ()  # Each is a step from 0, and the index of its square.
    start: SquareLike | None = None
    end: SquareLike | None = None
    closed: bool | None = None
    first: int | None = None
    leaps: Leaps | None = None  # Those of the board, if there is one. None leaves the piece to the input.


class Verdict(NamedTuple):
    result: Tour | ValueError  # An InvalidTourError, or a refusal.
    reading: str = ""  # How the input was read, in words.
    squares: Callable[[], list[Square]] = list

    @property
    def is_valid(self) -> bool:
        return isinstance(self.result, Tour)


class _Traced:
    """Something written, laid on its board. Its path has -1 for a step that is on no free square."""

    def __init__(self, board: Board, path: bytes, first: int, walk: Walk | None = None) -> None:
        self.board, self.path, self.first, self.walk = board, path, first, walk
        self.origin = (walk and walk.origin) or 0

    def at(self, step: int) -> int:
        return memoryview(self.path).cast("i")[step]

    def square(self, index: int) -> str:
        row, col = divmod(index, self.board.cols)
        pair = f"{row + self.origin}, {col + self.origin}"
        return pair if self.walk and not self.walk.named else square_name((row, col), self.board.rows)

    def step(self, step: int) -> str:
        square = self.walk.spelled(step) if self.walk else self.square(self.at(step))
        return f"step {step + self.first} ({square})"

    def squares(self) -> list[Square]:
        if self.walk is None:
            length = min(convert.places_of(self.path, -1), default=len(self.path) // 4)
            return convert.list_pairs(self.board.cols, self.path[: 4 * length])
        numbers, rows, origin = memoryview(self.walk.pairs).cast("i"), self.board.rows, self.origin
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return [(rows - row, col) if self.walk.named else (row - origin, col - origin) for row, col in pairs]

    def fault_at(self, step: int) -> Fault:
        if self.at(step) < 0 or divmod(self.at(step), self.board.cols) in self.board.holes:
            is_hole, size = self.squares()[step] in self.board.holes, f"{self.board.rows}x{self.board.cols}"
            return step, f"{self.step(step)} is {'on a hole' if is_hole else f'off the {size} board'}"
        if (earlier := convert.places_of(self.path, self.at(step))[0]) < step:
            return step, f"{self.step(step)} repeats the square of step {earlier + self.first}"
        move = f"{self.step(step - 1)} to {self.step(step)}"
        return step, f"{move} is not {a_piece(self.board.leaps)}'s move"


def judge(written: Grid | Walk | Tour, demands: Demands) -> Verdict:
    if isinstance(written, Tour):
        traced, reading = _Traced(written.board, written._data, int(demands.first != 0)), "a Tour"
        other: Fault = None, f"the tour covers {written.board!r}, but the board is {demands.board!r}"
        faults = [] if demands.board in (None, written.board) else [other]
    elif isinstance(written, Grid):
        if len(convert.places_of(written.numbers, HOLE)) == written.rows * written.cols:
            return Verdict(ValueError("the grid has only holes and no numbers, so it holds no tour"))
        traced, faults = _trace_grid(written, demands)
        reading = f"a grid numbered from {traced.first}"
    else:
        traced, faults = _trace_walk(written, demands)
        reading = "square names" if written.named else "(row, col) pairs" + " counted from 1" * traced.origin
    if all(step is not None for step, _ in faults):
        faults += list(_unmet(traced, demands, is_whole=not faults))
    if not faults:
        return Verdict(new_tour(traced.board, traced.path), reading, traced.squares)
    step, message = min(faults, key=lambda fault: fault[0] or 0)
    error = InvalidTourError(message, None if step is None else step + traced.first)
    error.board, error._first, error._list_path = traced.board, traced.first, traced.squares
    return Verdict(error, reading, traced.squares)


def _unmet(traced: _Traced, demands: Demands, is_whole: bool) -> Iterator[Fault]:
    board, last = traced.board, len(traced.path) // 4 - 1
    broken = ((step, at) for step, at in demands.clues if step <= last and traced.at(step) not in (at, -1))
    for step, at in sorted(broken)[:1]:
        yield step, f"{traced.step(step)} breaks a clue, which puts that step on ({traced.square(at)})"
    for name, wanted, step in (("start", demands.start, 0), ("end", demands.end if is_whole else None, last)):
        if wanted is not None and traced.at(step) >= 0:
            try:
                row, col = as_square(wanted, board.rows, board.cols, name)
            except ValueError:
                yield step, f"the tour cannot {name} on {wanted}: its board is {board.rows}x{board.cols}"
                continue
            here, there = traced.square(traced.at(step)), traced.square(row * board.cols + col)
            if here != there:
                yield step, f"the tour {name}s on ({here}), but must {name} on ({there})"
    is_closed = closes(board, divmod(traced.at(0), board.cols), divmod(traced.at(last), board.cols))
    if is_whole and demands.closed not in (None, is_closed):
        move = f"{'' if is_closed else 'not '}{a_piece(board.leaps)}'s move"
        ends = f"{traced.step(last)} back to {traced.step(0)} is {move}"
        least = 4 if board._core.changes_colour else 3
        reason = f"a closed tour has at least {least} squares" if last + 1 < least else ends
        yield last, f"the tour is {'closed, not open' if is_closed else 'not closed'}: {reason}"


def _other_piece(saved: Leaps, asked: Leaps) -> str:
    return f"the JSON holds {a_piece(saved)}'s tour, but the board is for {a_piece(asked)}"


def _give_board() -> str:
    return spelled("give the board", "give the board with --puzzle")


def _trace_grid(grid: Grid, demands: Demands) -> tuple[_Traced, list[Fault]]:
    board, given = demands.board, demands.board
    leaps = grid.leaps or demands.leaps or KNIGHT
    if board is None or (grid.rows, grid.cols, leaps) != (board.rows, board.cols, board.leaps):
        holes = convert.places_of(grid.numbers, HOLE)
        board = Board(grid.rows, grid.cols, [divmod(at, grid.cols) for at in holes], piece=leaps)
    zeros = sum(divmod(at, grid.cols) not in board.holes for at in convert.places_of(grid.numbers, 0))
    has_last, has_one_less = (convert.places_of(grid.numbers, len(board) - less) for less in (0, 1))
    # For a faulty grid this is the likelier numbering. No grid is a tour in both.
    guess = int(bool(has_last) or not (zeros == 1 or (zeros and has_one_less)))
    first = next(first for first in (demands.first, grid.first, guess) if first is not None)
    path, repeat, stray = convert.trace_grid(board._core, grid.numbers, first)
    traced, numbers = _Traced(board, path, first), memoryview(grid.numbers).cast("i")
    step = convert.first_bad_step(board._core, path)
    if demands.leaps not in (None, leaps):
        return traced, [(None, _other_piece(leaps, demands.leaps or KNIGHT))]
    if given is not None and given is not board:
        message = f"the grid is {grid.rows}x{grid.cols}, but the board is {given.rows}x{given.cols}"
        return traced, [(None, message)]
    other = _stray(traced, numbers[stray], stray) if stray >= 0 else f"{numbers[repeat]} appears twice"
    if repeat >= 0 and not 0 <= step < numbers[repeat] - first:
        step = numbers[repeat] - first
        places = f"{traced.square(traced.at(step))} and {traced.square(repeat)}"
        message = f"the number {numbers[repeat]} appears twice, on {places}"
    elif step < 0:
        return traced, [(len(board), other)] * (stray >= 0)
    elif traced.at(step) < 0:
        message = f"the number {step + first} is missing" + f", and {other}" * (max(stray, repeat) >= 0)
    else:
        message = traced.fault_at(step)[1]
    hint = f". The grid was read as numbered from 0. If a 0 is a hole, mark it # or {_give_board()}"
    return traced, [(step, message + hint * (demands.first is None and first == 0 and step <= 1))]


def _stray(traced: _Traced, number: int, square: int) -> str:
    held = "a huge number" if number in (HUGE, LOWEST) else "no number" if number < LOWEST else number
    holds, hint = f"{traced.square(square)} holds {held}", f". If it is a hole, mark it # or {_give_board()}"
    if number > 0:
        return f"{holds}, but the last step is {len(traced.board) - 1 + traced.first}"
    return f"{holds}, so it is not visited" + hint * (number != HOLE)


def _trace_walk(walk: Walk, demands: Demands) -> tuple[_Traced, list[Fault]]:
    board, first = demands.board, next(first for first in (walk.first, demands.first, 1) if first is not None)
    origin = walk.origin if walk.origin is not None else 0 if walk.named else _origin(walk.pairs, board)
    if board is None:
        leaps = demands.leaps or KNIGHT
        _, row, col = convert.survey_pairs(walk.pairs, mover_of(leaps))
        rows, cols = max(row + (not walk.named) - origin, 1), max(col + 1 - origin, 1)
        most = _SIDE_FOR_STRAYS if rows * cols > MOST_SQUARES or HUGE in (row, col) else HUGE
        board = Board(min(rows, most), min(cols, most), piece=leaps)
    path = convert.trace_pairs(board._core, walk.pairs, walk.named, origin)
    traced, length = _Traced(board, path, first, walk._replace(origin=origin)), len(path) // 4
    step = convert.first_bad_step(board._core, path)
    faults: list[Fault] = [(at, flaw.format(at + first - 1, at + first)) for at, flaw in walk.flaws]
    returns = step == len(board) == length - 1 and traced.at(0) == traced.at(-1)
    if returns and (demands.closed or walk.may_return):
        traced.path = path[:-4]
    elif step >= 0:
        hint = f". A closed tour may repeat its start if checked with {spelled('closed=True', '--closed')}"
        faults += [(step, traced.fault_at(step)[1] + hint * returns)]
    elif length < len(board):
        missed = traced.square(convert.first_unvisited(board._core, path)).replace(" ", "")
        short = f"after {length:,} of the {len(board):,} squares of the {board.rows}x{board.cols} board"
        message = f"the walk ends at {traced.step(length - 1)}, {short}, and never visits {missed}"
        faults += [(length, message + f". If the board has holes, {_give_board()}" * (not board.holes))]
    return traced, faults


def _origin(pairs: bytes, board: Board | None) -> int:
    """Whether pairs count from 0 or from 1. A slip does not change the answer."""
    if board is None:
        return int(len(convert.places_of(pairs, 1)) > 3 * len(convert.places_of(pairs, 0)) + 1)
    off = [convert.places_of(convert.trace_pairs(board._core, pairs, False, origin), -1) for origin in (0, 1)]
    return int(len(off[1]) < len(off[0]))
