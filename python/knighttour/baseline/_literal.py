"""The literal search in plain Python, as fast as it could be written.

Of a dozen ways that were timed, this was the fastest on CPython 3.11: squares as objects, and linked pairs
in place of lists and iterators. It is ahead of the usual recursion, and works at any depth.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from knightcore.runtime.outcomes import Impossible, Limit, Proof, Stopped
from knighttour._api.walks import Request
from knighttour._board import Board
from knighttour._validate.arguments import NO_LIMIT, Move
from knighttour.baseline._shared import CLOCK_INTERVAL, Deadline, ends_agree, packed, require_room

_BYTES_PER_SQUARE = 700


class _Square:
    __slots__ = ("index", "neighbours", "vacant")

    def __init__(self, index: int) -> None:
        self.index = index
        self.vacant = True
        self.neighbours: Any = None  # In move order: (first, (second, ... None)).


def _linked_squares(board: Board, moves: Sequence[Move], deadline: Deadline) -> dict[int, _Square]:
    """The free squares, by their index."""
    rows, cols, holes = board.rows, board.cols, board.holes
    require_room(board, _BYTES_PER_SQUARE)
    squares = {}
    for index in deadline.watching(range(rows * cols)):
        if not holes or divmod(index, cols) not in holes:
            squares[index] = _Square(index)
    backwards = [(right, down * cols + right) for down, right in reversed(moves)]
    for index, square in deadline.watching(squares.items()):
        col = index % cols
        for right, jump in backwards:
            if 0 <= col + right < cols and index + jump in squares:
                square.neighbours = squares[index + jump], square.neighbours
    return squares


def _path_to(here: _Square, behind: Any) -> list[int]:
    path = [here.index]
    while behind is not None:
        here, _, behind = behind
        path.append(here.index)
    return path[::-1]


def _tours(
    board: Board, start: _Square, closed: bool | None, max_placements: int, deadline: Deadline
) -> Iterator[tuple[list[int] | None, int]]:
    """Yield each tour in move order with the placements so far, and last None with all the placements."""
    here, untried = start, start.neighbours
    behind: Any = None  # The earlier steps, latest first: (square, its untried moves, the steps before it).
    here.vacant = False
    left = len(board) - 1
    placements, checkpoint = 1, min(CLOCK_INTERVAL, max_placements)
    if not left and not closed:
        yield [start.index], placements
    while True:
        while untried is not None:
            target, untried = untried
            if target.vacant:
                if placements == checkpoint:
                    if placements == max_placements:
                        path = packed(_path_to(here, behind))
                        raise Stopped(Limit.MAX_PLACEMENTS, path=path, placements=placements)
                    if deadline.has_passed():
                        raise deadline.stopped(_path_to(here, behind), placements)
                    checkpoint = min(placements + CLOCK_INTERVAL, max_placements)
                placements += 1
                left -= 1
                target.vacant = False
                behind = here, untried, behind
                here, untried = target, target.neighbours
                if not left and ends_agree(board, start.index, here.index, closed):
                    yield _path_to(here, behind), placements
        here.vacant = True
        if behind is None:
            yield None, placements
            return
        left += 1
        here, untried, behind = behind


def literal(request: Request, max_placements: int) -> tuple[bytes, int]:
    deadline = Deadline(request.timeout)
    start = _linked_squares(request.board, request.moves, deadline)[request.problem.start]
    path, placements = next(_tours(request.board, start, request.problem.closed, max_placements, deadline))
    if path is None:
        raise Impossible(Proof.EXHAUSTED, placements=placements)
    return packed(path), placements


def count(board: Board, start: int | None, closed: bool | None, timeout: float) -> int:
    deadline = Deadline(timeout)
    squares = _linked_squares(board, board._core.moves, deadline)
    starts = list(squares) if start is None else [start]
    total = 0
    for first in starts[:1] if closed else starts:  # A closed tour is the same from any of its squares.
        if deadline.has_passed():
            raise deadline.stopped()
        try:
            total += sum(
                path is not None for path, _ in _tours(board, squares[first], closed, NO_LIMIT, deadline)
            )
        except Stopped as stopped:
            stopped.placements = None  # They are those of one start only.
            raise
    return total
