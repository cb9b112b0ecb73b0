"""Has the core check a grid or a walk, and puts the first fault in the writer's own notation."""

from __future__ import annotations

from typing import NamedTuple

from knightcore import convert as check
from knighttour._board import MOST_SQUARES, Board
from knighttour._errors import InvalidTourError
from knighttour._reading.written import BLANK, HUGE, Grid, Walk
from knighttour._validate.naming import spelled
from knighttour._validate.squares import Square, file_name, is_move, square_name


class Traced(NamedTuple):
    """A path, which is a tour unless there is a fault."""

    board: Board
    path: bytes
    first: int
    named: bool  # Whether messages give squares by name.
    fault: InvalidTourError | None = None

    def square(self, index: int) -> str:
        square = divmod(index, self.board.cols)
        return square_name(square, self.board.rows) if self.named else f"{square[0]}, {square[1]}"

    def step(self, step: int) -> str:
        return f"step {step + self.first} ({self.square(memoryview(self.path).cast('i')[step])})"

    def failing(self, step: int, message: str) -> Traced:
        return self._replace(fault=InvalidTourError(message, step + self.first))


def _no_move(traced: Traced, step: int) -> str:
    return f"{traced.step(step - 1)} to {traced.step(step)} is not a knight's move"


def trace_grid(grid: Grid, board: Board | None, first: int | None) -> Traced:
    if board is None:
        if len(grid.holes) == grid.rows * grid.cols:
            raise ValueError("the grid has only holes and no numbers, so it holds no tour")
        board = Board(grid.rows, grid.cols, grid.holes)
    elif (grid.rows, grid.cols) != (board.rows, board.cols):
        raise InvalidTourError(
            f"the grid is {grid.rows}x{grid.cols}, but the board is {board.rows}x{board.cols}"
        )
    zeros, highest = check.survey_grid(board._core, grid.numbers)
    guessed = first is None and grid.first is None
    if first is None:
        # For a faulty grid this is the likelier numbering. No grid is a tour in both.
        from_zero = zeros > 0 and (highest == len(board) - 1 or (zeros == 1 and highest != len(board)))
        first = int(not from_zero) if grid.first is None else grid.first
    path, repeat, stray = check.trace_grid(board._core, grid.numbers, first)
    traced = Traced(board, path, first, named=True)
    step = check.first_bad_step(board._core, path)
    if step < 0 and repeat < 0 and stray < 0:
        return traced
    if grid.doubt and highest > len(board):
        raise ValueError(grid.doubt)
    step, message = _grid_fault(traced, grid, step, repeat, stray)
    if guessed and first == 0 and step <= 1:
        message += ". The grid was read as numbered from 0. If a 0 is a hole, mark it # or " + _give_board()
    if grid.rows == 1:
        message += f". The numbers stand in one row, so the board is 1x{grid.cols}"
    return traced.failing(step, message)


def _grid_fault(traced: Traced, grid: Grid, step: int, repeat: int, stray: int) -> tuple[int, str]:
    numbers, squares = memoryview(grid.numbers).cast("i"), memoryview(traced.path).cast("i")
    if repeat >= 0 and not 0 <= step < numbers[repeat] - traced.first:
        step = numbers[repeat] - traced.first
        places = f"{traced.square(squares[step])} and {traced.square(repeat)}"
        return step, f"the number {numbers[repeat]} appears twice, on {places}"
    if step < 0:
        return len(squares), _stray(traced, numbers[stray], stray)
    if squares[step] < 0:
        message = f"the number {step + traced.first} is missing"
        if stray >= 0:
            message += f", and {_stray(traced, numbers[stray], stray)}"
        elif repeat >= 0:
            message += f", and {numbers[repeat]} appears twice"
        return step, message
    if divmod(squares[step], traced.board.cols) in traced.board.holes:
        return step, f"{traced.step(step)} is on a hole"
    return step, _no_move(traced, step)


def _stray(traced: Traced, number: int, square: int) -> str:
    name = traced.square(square)
    if number > 0:
        holds = "a huge number" if number == HUGE else number
        return f"{name} holds {holds}, but the last step is {len(traced.board) - 1 + traced.first}"
    holds = "no number" if number == BLANK else "a negative number" if number == -HUGE else number
    return (
        f"{name} holds {holds}, so it is not visited. If it is a hole, mark it # or {_give_board()}, "
        "whose holes may hold 0"
    )


def trace_walk(walk: Walk, board: Board | None, first: int, closed: bool | None) -> Traced:
    walk = _without_joints(walk, first)
    board = board or walk.board
    if board is None:
        board = _rectangle(walk, first)
    path = check.trace_pairs(board._core, walk.pairs, walk.named)
    squares = memoryview(path).cast("i")
    step = check.first_bad_step(board._core, path)
    returns = step == len(board) == len(squares) - 1 and squares[0] == squares[-1]
    if returns and closed:
        return Traced(board, path[:-4], first, walk.named)
    traced = Traced(board, path, first, walk.named)
    if step >= 0:
        hint = ". A closed tour may repeat its start at the end if it is checked with " + spelled(
            "closed=True", "--closed"
        )
        return traced.failing(step, _walk_fault(traced, walk, step) + hint * returns)
    return traced.failing(len(squares), _too_short(traced)) if len(squares) < len(board) else traced


def _pair(walk: Walk, step: int) -> Square:
    numbers = memoryview(walk.pairs).cast("i")
    return numbers[2 * step], numbers[2 * step + 1]


def _spelled(walk: Walk, step: int) -> str:
    row, col = _pair(walk, step)
    if HUGE in (abs(row), abs(col)):
        return "a huge number"
    return f"{file_name(col)}{row}" if walk.named else f"{row}, {col}"


def _without_joints(walk: Walk, first: int) -> Walk:
    """A list of moves, such as b1-a3 a3-c4, has each inner square twice."""
    squares = memoryview(walk.pairs).cast("q")
    if len(squares) % 2 or len(squares) < 4:
        return walk
    ends, starts = squares[1:-1:2], squares[2::2]
    sample = [end == start for end, start in zip(ends[:9], starts[:9], strict=True)]
    if 2 * sum(sample) <= len(sample):
        return walk
    if ends != starts:
        move = next(move for move in range(len(ends)) if ends[move] != starts[move]) + 1
        raise InvalidTourError(
            f"step {move + first} is on ({_spelled(walk, 2 * move - 1)}), "
            f"but the next move starts from ({_spelled(walk, 2 * move)})",
            move + 1 + first,
        )
    return walk._replace(pairs=squares[:1].tobytes() + squares[1::2].tobytes())


def _rectangle(walk: Walk, first: int) -> Board:
    row, col = check.furthest(walk.pairs)
    rows, cols = max(row, 1) if walk.named else row + 1, col + 1
    if rows * cols <= MOST_SQUARES and HUGE not in (row, col):
        return Board(rows, cols)
    steps = range(1, len(walk.pairs) // 8)
    step = next((step for step in steps if not is_move(_pair(walk, step - 1), _pair(walk, step))), 0)
    here = f"step {step + first} ({_spelled(walk, step)})"
    if step:
        message = f"step {step - 1 + first} ({_spelled(walk, step - 1)}) to {here} is not a knight's move"
    else:
        message = f"the walk from {here} reaches beyond the largest board, of {MOST_SQUARES:,} squares"
    raise InvalidTourError(message, step + first)


def _walk_fault(traced: Traced, walk: Walk, step: int) -> str:
    board, squares = traced.board, memoryview(traced.path).cast("i")
    if squares[step] < 0:
        row, col = _pair(walk, step)
        here = f"step {step + traced.first} ({_spelled(walk, step)})"
        if (board.rows - row if walk.named else row, col) in board.holes:
            return f"{here} is on a hole"
        hint = "" if walk.named else "; rows and columns count from 0"
        return f"{here} is off the {board.rows}x{board.cols} board{hint}"
    wanted, position = squares[step : step + 1].tobytes(), -1
    while position % 4:  # The bytes may also match across two squares.
        position = traced.path.index(wanted, position + 1)
    if position // 4 < step:
        return f"{traced.step(step)} repeats the square of step {position // 4 + traced.first}"
    return _no_move(traced, step)


def _too_short(traced: Traced) -> str:
    board, length = traced.board, len(traced.path) // 4
    message = (
        f"the walk ends at {traced.step(length - 1)}, after {length:,} of the {len(board):,} squares of the "
        f"{board.rows}x{board.cols} board, and never visits "
    )
    missed = traced.square(check.first_unvisited(board._core, traced.path))
    message += missed if traced.named else f"({missed})"
    if not traced.named and length == (board.rows - 1) * (board.cols - 1):
        return message + ". Rows and columns count from 0; these may count from 1"
    return message if board.holes else message + ". If the board has holes, " + _give_board()


def _give_board() -> str:
    return spelled("give the board", "give the board with --puzzle")
