"""The public function: feed the log to the core's replay, and put the outcome into words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex

from knightcore.replay import Replay
from knightcore.replay.orders import fitting_order
from knighttour._api.problem import BoardOrPuzzle, as_problem
from knighttour._auditing.log import Reading, feed
from knighttour._auditing.right import describe_search
from knighttour._auditing.wrong import describe_bug, describe_empty
from knighttour._board import Board
from knighttour._reading.source import TextSource
from knighttour._validate.arguments import Move, as_limit
from knighttour._validate.orders import ORDERS, as_order


class Audit(NamedTuple):
    """The verdict on a search's log.

    `placements` is the number of the first wrong placement, from 1. For a right log, it is how many were
    read. `order` is an order of moves with which `backtrack` makes a right log's placements, or None if there
    is none. `message` says what happened and what to look at.

    `fault` is None for a right log. Otherwise it is the first of these that applies to the first wrong
    placement. To choose, the audit reads up to 100,000 placements further. A square is "skipped" if it was
    vacant and a move away, and was not tried before the program went back.

    - "counter": the step jumps. Or the steps never fall, the last square has no move left, and the new square
      is a move from an earlier square of the walk but not from the last.
    - "unmarking": a skipped square was taken back earlier, in a log that uses no square twice.
    - "bounds": the square is off the board or on a hole. Or a skipped square lies in an outer row or column
      that the log never moves into.
    - "marking": the square is already in the walk.
    - "move-table": the piece has no such move, a move or a start is tried twice, or a skipped move is one
      that the log never makes.
    - "skipped": any other legal move is left untried.

    >>> audit([(1, 0, 0), (2, 1, 2), (3, 0, 0)], 5)
    Audit(fault='marking', placements=3, order=None, message='Placement 3 is wrong...')
    """

    fault: str | None
    placements: int
    order: tuple[Move, ...] | None
    message: str


Audit.__module__ = "knighttour"


def audit(
    log: TextSource | Iterable[Iterable[SupportsIndex]],
    board: BoardOrPuzzle = 8,
    *,
    limit: int | None = 1_000_000,
) -> Audit:
    r"""Find the first wrong placement of a backtracking program, and the likely bug.

    The program prints `place STEP ROW COL` wherever it puts the piece on a square, with rows and columns from
    0. `log` is that text, as a string, bytes, a Path or an open file, or else (step, row, col) triples. A log
    with no placement is a ValueError. `board` may have holes and any piece, but no clue other than 1.

    Other lines are passed over. So are colour codes, a logger's prefix, and commas or brackets between the
    numbers. A line with a word in small letters just before `place`, as in `cannot place 3 4 5`, is passed
    over unless the first placement has that word too. A last line with no line end is left out if it is wrong
    and could have lost a digit. Bytes may be UTF-16, or begin with a byte order mark.

    The log is read lazily, and memory depends only on the board, so it may be a pipe from a program that
    never ends. The verdict is about what was read. Reading stops:

    - after `limit` placements, where None is no limit;
    - after 64 MiB of text with no placement;
    - on a pipe, after 30 s with no first placement, 10 s after the first, or 2 s after a wrong one. Each
      placement adds 0.1 ms, so a program that prints 10,000 a second is never cut short. This function looks
      at the time only when text arrives, but the command also stops waiting for a silent program.

    For a right log, it spends up to about 2 s on whether a tour exists and how long the search takes. The
    times suppose 4 million placements a second in Python, and 100 million in C.

    >>> result = audit("place 1 0 0\nplace 2 2 1\nplace 3 4 2\nplace 4 6 3\n", 5)
    >>> result.fault, result.placements
    ('bounds', 4)
    >>> print(result.message)
    Placement 4 is wrong: it puts step 4 on (6, 3), which is off the 5x5 board. ...
    """
    checked, replay = new_replay(board, limit)
    return verdict(checked, replay, feed(replay, log, checked.cols))


def new_replay(board: object, limit: object) -> tuple[Board, Replay]:
    checked, problem = as_problem(board)
    if any(step for step, _ in problem.pins):
        raise ValueError("an audit follows a plain search, so the board may have holes, but no clues")
    return checked, Replay(checked._core, as_limit(limit, "limit", 1))


def verdict(board: Board, replay: Replay, reading: Reading) -> Audit:
    if replay.survey.count == 0:
        raise ValueError(describe_empty(reading))
    if replay.is_wrong:
        fault, message = describe_bug(board, replay, reading)
        return Audit(fault, replay.placements + 1, None, message)
    order = fitting_order(replay.precedences(), [as_order(name, board.leaps) for name in ORDERS])
    return Audit(None, replay.placements, order, describe_search(board, replay, order, reading))
