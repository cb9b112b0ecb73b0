"""Warnsdorff's rule in plain Python, as fast as it could be written.

The board is one list with a margin, so it needs no table of neighbours. Each cell holds its number of vacant
neighbours, plus TAKEN if it is not vacant itself. One pass over the moves lowers those numbers and
finds the least.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from knightcore.backtrack.ties import Ties, squirrel_cull_stages
from knightcore.runtime.outcomes import Impossible, Limit, Proof, Stopped
from knighttour._api.walks import Request
from knighttour._board import Board
from knighttour._validate.arguments import Move
from knighttour.baseline._shared import CLOCK_INTERVAL, Deadline, ends_agree, packed, require_room

_TAKEN = 128
_CROWDED = 64  # More than any vacant cell holds, and less than any other.
_BYTES_PER_SQUARE = 160

# Given the tied cells in move order, and the walk, it returns one of those cells.
_TieBreak = Callable[[list[int], list[int]], int]


class _Grid:
    def __init__(self, board: Board, moves: Sequence[Move], deadline: Deadline) -> None:
        require_room(board, _BYTES_PER_SQUARE)
        self.rows, self.cols = board.rows, board.cols
        self.top = min(board._core.reach, self.rows - 1)  # The margin, in rows
        self.side = min(board._core.reach, self.cols - 1)  # and in columns. No longer move fits the board.
        self.width = self.cols + 2 * self.side
        self.moves = [move for move in moves if abs(move[0]) <= self.top and abs(move[1]) <= self.side]
        self.jumps = [down * self.width + right for down, right in self.moves]
        self.onward = [_TAKEN] * (self.top * self.width)
        rows: dict[tuple[int, int], list[int]] = {}  # Rows as far from the top and bottom are alike.
        for row in deadline.watching(range(self.rows)):
            room = min(row, self.top), min(self.rows - 1 - row, self.top)
            if room not in rows:
                rows[room] = self._row(*room)
            self.onward += rows[room]
        self.onward += [_TAKEN] * (self.top * self.width)
        for hole in deadline.watching(board.holes):
            cell = self.cell_at(*hole)
            self.onward[cell] += _TAKEN
            for jump in self.jumps:
                self.onward[cell + jump] -= 1

    def _row(self, above: int, below: int) -> list[int]:
        across = [right for down, right in self.moves if -above <= down <= below]
        row = [len(across)] * self.cols
        for right in across:
            for distance in range(abs(right)):  # From these, the move leaves the board.
                row[distance if right < 0 else -1 - distance] -= 1
        return [_TAKEN] * self.side + row + [_TAKEN] * self.side

    def cell_at(self, row: int, col: int) -> int:
        return (row + self.top) * self.width + col + self.side

    def squares_of(self, cells: list[int]) -> list[int]:
        width, origin, top, sides = self.width, self.cell_at(0, 0), self.top, 2 * self.side
        return [cell - origin - (cell // width - top) * sides for cell in cells]


def warnsdorff(request: Request, max_backtracks: int, ties: Ties, seed: int) -> tuple[bytes, int]:
    deadline = Deadline(request.timeout)
    board, start, closed = request.board, request.problem.start, request.problem.closed
    grid = _Grid(board, request.moves, deadline)
    onward, jumps, length = grid.onward, grid.jumps, len(board)
    break_tie = None if ties is Ties.ORDER else _tie_break(ties, grid, seed)
    walk: list[int] = []
    tried: dict[int, list[int]] = {}  # By cell of the walk: the moves from it that were taken back.
    best = grid.cell_at(*divmod(start, board.cols))
    placements, checkpoint = 0, CLOCK_INTERVAL
    while True:
        if placements == checkpoint:
            checkpoint += CLOCK_INTERVAL
            if deadline.has_passed():
                raise deadline.stopped(grid.squares_of(walk), placements)
        placements += 1
        here = best
        walk.append(here)
        onward[here] += _TAKEN
        fewest = _CROWDED
        for jump in jumps:
            cell = here + jump
            onward[cell] = count = onward[cell] - 1
            if count < fewest:
                fewest, best = count, cell
        if fewest != _CROWDED:
            if break_tie is not None:
                tied = [here + jump for jump in jumps if onward[here + jump] == fewest]
                best = break_tie(tied, walk)
            continue

        if len(walk) == length and ends_agree(board, start, grid.squares_of([here])[0], closed):
            return packed(grid.squares_of(walk)), placements
        while fewest == _CROWDED:
            if len(walk) == 1:
                raise Impossible(Proof.EXHAUSTED, placements=placements)
            if placements - len(walk) == max_backtracks:
                raise Stopped(Limit.MAX_BACKTRACKS, path=packed(grid.squares_of(walk)), placements=placements)
            left = walk.pop()
            tried.pop(left, None)
            onward[left] -= _TAKEN
            for jump in jumps:
                onward[left + jump] += 1
            here = walk[-1]
            done = tried.setdefault(here, [])
            done.append(left)
            for jump in jumps:
                cell = here + jump
                if onward[cell] < fewest and cell not in done:
                    fewest, best = onward[cell], cell
        if break_tie is not None:
            tied = [
                here + jump for jump in jumps if onward[here + jump] == fewest and here + jump not in done
            ]
            best = break_tie(tied, walk)


def _tie_break(ties: Ties, grid: _Grid, seed: int) -> _TieBreak:
    if ties is Ties.RANDOM:
        return _by_chance(seed)
    if ties is Ties.SQUIRREL_CULL:
        return _by_stage(grid)
    onward, jumps, width = grid.onward, grid.jumps, grid.width
    doubled_centre = grid.rows - 1 + 2 * grid.top, grid.cols - 1 + 2 * grid.side

    def pohl(cell: int) -> int:
        return sum([count for jump in jumps if (count := onward[cell + jump]) < _CROWDED])

    def roth(cell: int) -> int:
        down, across = 2 * (cell // width) - doubled_centre[0], 2 * (cell % width) - doubled_centre[1]
        return -(down * down + across * across)

    cost = pohl if ties is Ties.POHL else roth
    return lambda tied, walk: tied[0] if len(tied) == 1 else min(tied, key=cost)


def _by_chance(state: int) -> _TieBreak:
    """It draws from SplitMix64 as the core does, so that a seed gives the same tour."""
    word = 2**64 - 1

    def choose(tied: list[int], walk: list[int]) -> int:
        nonlocal state
        if len(tied) == 1:
            return tied[0]
        bits = state = state + 0x9E3779B97F4A7C15 & word
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & word
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & word
        return tied[((bits ^ bits >> 31) >> 32) * len(tied) >> 32]

    return choose


def _by_stage(grid: _Grid) -> _TieBreak:
    """Squirrel and Cull's orders. A stage that began on a square since taken back is over."""
    stages = squirrel_cull_stages(grid.rows)
    orders = [[down * grid.width + right for down, right in order] for order, _ in stages]
    switches = [None if square is None else grid.cell_at(*square) for _, square in stages]
    first_depths = [0]  # Of each stage so far.

    def choose(tied: list[int], walk: list[int]) -> int:
        here = walk[-1]
        while first_depths[-1] >= len(walk):
            first_depths.pop()
        if here == switches[len(first_depths) - 1]:
            first_depths.append(len(walk))
        if len(tied) == 1:
            return tied[0]
        return next(here + jump for jump in orders[len(first_depths) - 1] if here + jump in tied)

    return choose
