"""`knighttour compare`: each method on the same problem, under the same time limit."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import knighttour as kt
from knighttour._board import as_free_square
from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search, default_start, free_squares
from knighttour._cli.options import (
    add_board,
    add_closed,
    add_order,
)
from knighttour._cli.terminal import note, print_lines, progress
from knighttour._validate.arguments import as_order
from knighttour._validate.squares import describe_square

NAME = "compare"
SUMMARY = "show the methods' work and time side by side"
EXAMPLES = ("compare 8x8 --start 2,0", "compare 5x5 --all-starts --timeout 1")

_SECONDS_FOR_ONE_START = 5.0
_SECONDS_FOR_ALL_STARTS = 30.0
_LEAST_SECONDS = 0.1
_OUTCOMES = ("tour", "no tour", "gave up")


class Run(NamedTuple):
    outcome: str
    placements: int | None
    seconds: float


def _methods(order: Any) -> dict[str, Callable[..., kt.Tour]]:
    from knighttour import baseline

    return {
        "pure Python": partial(baseline.backtrack, order=order),
        "literal": partial(kt.backtrack, order=order, prune=False),
        "pruned": partial(kt.backtrack, order=order),
        "Warnsdorff": partial(kt.warnsdorff, order=order, max_backtracks=None),
        "solve": kt.solve,
    }


def add_options(parser: ArgumentParser) -> None:
    add_board(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--start", type=spellings.square, metavar="SQ", help="default: the first free square")
    add("--all-starts", action="store_true", help="add up the work from every square")
    add = parser.add_argument
    add_order(add)
    add_closed(parser)
    add(
        "--timeout",
        type=spellings.seconds,
        metavar="S",
        help="for each run (default: 5, less with --all-starts)",
    )


def run(options: Namespace) -> None:
    methods = _methods(as_order("down-first" if options.order is None else options.order))
    given = board_to_search(options)
    board = given if isinstance(given, kt.Board) else given.board
    if not isinstance(given, kt.Board) and any(
        options.all_starts or step > 1 for step in given.clues.values()
    ):
        raise ValueError(
            "compare takes a puzzle's holes, and its start unless with --all-starts, but no clues"
        )
    start = divmod(as_free_square(options.start or default_start(given), board, "start"), board.cols)
    starts = len(board) if options.all_starts else 1
    timeout = options.timeout
    if timeout is None:
        timeout = min(_SECONDS_FOR_ONE_START, max(_LEAST_SECONDS, round(_SECONDS_FOR_ALL_STARTS / starts, 1)))
    origin = f"each of {starts:,} squares" if options.all_starts else describe_square(start, board.rows)
    note(f"{board.rows}x{board.cols} from {origin}, with at most {timeout:g} s for each run")

    runs: dict[str, list[Run]] = {name: [] for name in methods}
    with progress("comparing") as advance:
        for done, square in enumerate(free_squares(board) if options.all_starts else [start]):
            for index, (name, method) in enumerate(methods.items()):
                advance(done * len(methods) + index, starts * len(methods))
                runs[name].append(
                    _timed(partial(method, given, square, closed=options.closed, timeout=timeout))
                )
    print_lines(_aligned(list(_totals(runs) if options.all_starts else _results(runs))))


def _timed(search: Callable[[], kt.Tour]) -> Run:
    started = time.perf_counter()
    try:
        outcome, placements = "tour", search().placements
    except kt.NoTourError as error:
        outcome, placements = "no tour", error.placements
    except kt.GaveUpError:
        outcome, placements = "gave up", None
    return Run(outcome, placements, time.perf_counter() - started)


def _work(runs: list[Run]) -> list[str]:
    """A run that gave up leaves its placements untold, so a sum with one in it is a lower bound."""
    known = [run.placements for run in runs if run.placements is not None]
    placements = f"{'>' * (len(known) < len(runs))}{sum(known):,}" if known else "-"
    return [placements, f"{sum(run.seconds for run in runs):.6f}"]


def _results(runs: dict[str, list[Run]]) -> Iterator[list[str]]:
    yield ["method", "result", "placements", "seconds"]
    for name, own in runs.items():
        yield [name, own[0].outcome, *_work(own)]


def _totals(runs: dict[str, list[Run]]) -> Iterator[list[str]]:
    yield ["method", *_OUTCOMES, "placements", "seconds"]
    for name, own in runs.items():
        outcomes = Counter(run.outcome for run in own)
        yield [name, *(f"{outcomes[outcome]:,}" for outcome in _OUTCOMES), *_work(own)]


def _aligned(table: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for name, *cells in table:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
