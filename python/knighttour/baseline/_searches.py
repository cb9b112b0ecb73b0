"""The baseline's searches. They use a table of neighbours, and a stack where recursion would overflow."""

from __future__ import annotations

import time
from array import array
from collections.abc import Iterator, Sequence

from knightcore.runtime.outcomes import Impossible, Limit, Proof, Stopped
from knightcore.runtime.system import free_memory
from knighttour._api.walks import Request
from knighttour._board import Board
from knighttour._validate.arguments import NO_LIMIT, ORDERS, Move
from knighttour._validate.squares import is_move

_CLOCK_INTERVAL = 2048  # Placements or squares between looks at the clock.
_BYTES_PER_SQUARE = 600
_ALWAYS_FITS = 100_000  # Squares.


class Deadline:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._end = time.monotonic() + timeout

    def check(self, path: list[int] | None = None) -> None:
        if time.monotonic() >= self._end:
            raise Stopped(Limit.TIMEOUT, (self._timeout,), None if path is None else _packed(path))


def _accepts(path: list[int], cols: int, closed: bool | None) -> bool:
    """Whether a whole tour is open or closed as asked."""
    return closed is None or closed == (
        len(path) >= 4 and is_move(divmod(path[0], cols), divmod(path[-1], cols))
    )


def _packed(path: list[int]) -> bytes:
    return array("i", path).tobytes()


def _neighbour_table(board: Board, moves: Sequence[Move], deadline: Deadline) -> list[list[int]]:
    rows, cols, holes = board.rows, board.cols, board.holes
    if rows * cols > _ALWAYS_FITS and rows * cols * _BYTES_PER_SQUARE > free_memory():
        raise MemoryError(f"the baseline's tables for {rows}x{cols} do not fit in memory")
    table = []
    for square in range(rows * cols):
        row, col = divmod(square, cols)
        table.append(
            [
                square + down * cols + right
                for down, right in moves
                if 0 <= row + down < rows
                and 0 <= col + right < cols
                and not (holes and (row + down, col + right) in holes)
            ]
        )
        if square % _CLOCK_INTERVAL == _CLOCK_INTERVAL - 1:
            deadline.check()
    return table


def _walks(
    board: Board,
    neighbours: list[list[int]],
    start: int,
    closed: bool | None,
    max_placements: int,
    deadline: Deadline,
) -> Iterator[tuple[list[int] | None, int]]:
    """Yield each tour in move order with the placements so far, and last None with all placements."""
    length = len(board)
    free = [True] * len(neighbours)
    free[start] = False
    path = [start]
    untried = iter(neighbours[start])
    stack = []
    placements, checkpoint = 1, min(_CLOCK_INTERVAL, max_placements)
    if length == 1 and _accepts(path, board.cols, closed):
        yield path, placements
    while True:
        for square in untried:
            if free[square]:
                if placements == checkpoint:
                    if placements == max_placements:
                        raise Stopped(Limit.MAX_PLACEMENTS, path=_packed(path))
                    checkpoint = min(placements + _CLOCK_INTERVAL, max_placements)
                    deadline.check(path)
                placements += 1
                free[square] = False
                path.append(square)
                if len(path) == length and _accepts(path, board.cols, closed):
                    yield path, placements
                stack.append(untried)
                untried = iter(neighbours[square])
                break
        else:
            if not stack:
                yield None, placements
                return
            free[path.pop()] = True
            untried = stack.pop()


def literal(request: Request, max_placements: int) -> tuple[bytes, int]:
    deadline = Deadline(request.timeout)
    neighbours = _neighbour_table(request.board, request.moves, deadline)
    start, closed = request.problem.start, request.problem.closed
    path, placements = next(_walks(request.board, neighbours, start, closed, max_placements, deadline))
    if path is None:
        raise Impossible(Proof.EXHAUSTED, placements=placements)
    return _packed(path), placements


def warnsdorff(request: Request, max_backtracks: int) -> tuple[bytes, int]:
    deadline = Deadline(request.timeout)
    neighbours = _neighbour_table(request.board, request.moves, deadline)
    length = len(request.board)
    free = [True] * len(neighbours)
    onward = [len(squares) for squares in neighbours]
    path: list[int] = []
    stack = [iter([request.problem.start])]
    placements = 0
    while True:
        square = next(stack[-1], None)
        if square is not None:
            placements += 1
            free[square] = False
            path.append(square)
            if len(path) == length and _accepts(path, request.board.cols, request.problem.closed):
                return _packed(path), placements
            for neighbour in neighbours[square]:
                onward[neighbour] -= 1
            candidates = [neighbour for neighbour in neighbours[square] if free[neighbour]]
            candidates.sort(key=onward.__getitem__)  # Stable, so ties stay in move order.
            stack.append(iter(candidates))
            if placements % _CLOCK_INTERVAL == 0:
                deadline.check(path)
        elif len(path) == 1:
            raise Impossible(Proof.EXHAUSTED, placements=placements)
        elif placements - len(path) == max_backtracks:
            raise Stopped(Limit.MAX_BACKTRACKS, path=_packed(path))
        else:
            stack.pop()
            square = path.pop()
            free[square] = True
            for neighbour in neighbours[square]:
                onward[neighbour] += 1


def count(board: Board, start: int | None, closed: bool | None, timeout: float) -> int:
    deadline = Deadline(timeout)
    neighbours = _neighbour_table(board, ORDERS["down-first"], deadline)
    if start is None:
        free = [square for square in range(len(neighbours)) if divmod(square, board.cols) not in board.holes]
        starts = free[:1] if closed else free
    else:
        starts = [start]
    total = 0
    for first in starts:
        deadline.check()
        total += sum(
            path is not None for path, _ in _walks(board, neighbours, first, closed, NO_LIMIT, deadline)
        )
    return total
