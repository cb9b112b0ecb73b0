"""What `estimate` and `compare` share: the starts that they are asked for, and a timed run from one."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

import knighttour as kt
from knighttour._board import as_free_square
from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search, default_start, free_squares
from knighttour._cli.options import add_board, add_closed, add_order
from knighttour._validate.arguments import Move
from knighttour._validate.orders import as_order
from knighttour._validate.pieces import for_piece
from knighttour._validate.squares import Square, describe_square

TOUR, NO_TOUR, GAVE_UP = OUTCOMES = "tour", "no tour", "gave up"


class Task(NamedTuple):
    board: kt.Board
    starts: list[Square]
    order: tuple[Move, ...]
    closed: bool | None

    def __str__(self) -> str:
        rows, count = self.board.rows, len(self.starts)
        origin = describe_square(self.starts[0], rows) if count == 1 else f"each of {count:,} squares"
        return f"{rows}x{self.board.cols}{for_piece(self.board.leaps)} from {origin}"


class Run(NamedTuple):
    outcome: str
    placements: int | None
    seconds: Decimal


def add_task(parser: ArgumentParser, all_starts: str) -> None:
    add_board(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--start", type=spellings.square, metavar="SQ", help="default: the first free square")
    add("--all-starts", action="store_true", help=all_starts)
    add_order(parser.add_argument)
    add_closed(parser)


def given_task(options: Namespace, command: str, most_starts: int | None = None) -> Task:
    given = board_to_search(options)
    board, clues = (given, {}) if isinstance(given, kt.Board) else (given.board, given.clues)
    order = as_order("down-first" if options.order is None else options.order, board.leaps)
    start = divmod(as_free_square(options.start or default_start(given), board, "start"), board.cols)
    if clues and (options.all_starts or dict(clues) != {start: 1}):
        raise ValueError(
            f"{command} takes a puzzle's holes, and its start unless another is asked for, but no clues"
        )
    if options.all_starts and most_starts is not None and len(board) > most_starts:
        raise ValueError(f"{command} takes at most {most_starts:,} starts, not {len(board):,}: give --start")
    return Task(board, list(free_squares(board)) if options.all_starts else [start], order, options.closed)


def timed(search: Callable[[], kt.Tour]) -> Run:
    started = time.perf_counter()
    try:
        outcome, placements = TOUR, search().placements
    except kt.NoTourError as error:
        outcome, placements = NO_TOUR, error.placements
    except kt.GaveUpError as error:
        outcome, placements = GAVE_UP, error.placements
    seconds = max(time.perf_counter() - started, time.get_clock_info("perf_counter").resolution)
    return Run(outcome, placements, Decimal(seconds))
