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

    `fault` is None for a right log, or else the likely bug: "counter", "unmarking", "bounds", "marking",
    "move-table" or "skipped". `placements` is the number of the first wrong placement, or how many there are.
    `order` is an order of moves that gives a right log's placements, if there is one.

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

    The program prints `place STEP ROW COL` wherever it puts the piece on a square, with rows and columns
    from 0. `log` is that text, as a string, bytes, a Path or an open file, or else (step, row, col) triples.
    It is read lazily, up to `limit` placements, so it may be a pipe from a program that never ends.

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
