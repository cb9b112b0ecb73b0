"""`knighttour list`."""

from __future__ import annotations

import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain, islice

import knighttour as kt
from knightcore.proofs import check_quickly
from knightcore.runtime.outcomes import Impossible
from knighttour._api.explain import public_error
from knighttour._api.problem import BoardOrPuzzle, as_problem
from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search
from knighttour._cli.options import (
    add_output,
    add_problem,
    add_undirected,
    constraints,
)
from knighttour._cli.results import destination, note_stats
from knighttour._cli.terminal import note, output, progress
from knighttour._output import text
from knighttour._output.saving import PICTURE_FORMATS
from knighttour._output.text import TEXT_FORMATS
from knighttour._validate.pieces import for_piece

NAME = "list"
SUMMARY = "print the tours, one after another"
EXAMPLES = (
    "list 5x5 --start a1 --limit 10",
    "list 3x4 --format grid",
    "list 6x6 --closed --random --limit 10",
)
_NOTES = """\
The formats squares and json give one tour on each line. The formats grid and
csv put an empty line between tours.
After a timeout, the tours found so far are kept, and the exit status is 3.
If there is no tour at all, the status is 1."""


def add_options(parser: ArgumentParser) -> None:
    add_problem(parser, " without a new tour")
    add_undirected(parser)
    add = parser.add_argument
    add("--distinct", action="store_true", help="take tours that differ by a symmetry of the board as one")
    add("--limit", type=spellings.count, metavar="N", help="stop after N tours")
    add = parser.add_argument_group("uniform draws").add_argument
    add("--random", action="store_true", help="draw without end, each tour with exactly the same chance")
    add(
        "--seed",
        type=int,
        metavar="N",
        help="the same seed gives the same draws (default: pick one, and print it)",
    )
    add(
        "--max-memory",
        type=spellings.size_in_bytes,
        metavar="SIZE",
        help="the most memory to use, such as 500M or 4G",
    )
    add_output(parser, tuple(TEXT_FORMATS), "squares")
    parser.add_argument_group("notes", _NOTES)


def run(options: Namespace) -> None:
    path, format = destination(options, "squares")
    if format in PICTURE_FORMATS:
        raise ValueError("list writes text; for a picture of one tour, use solve or draw")
    board = board_to_search(options)
    tours = _draws(board, options) if options.random else _all_tours(board, options)
    started = time.perf_counter()
    limit = None if options.limit is None else min(options.limit, sys.maxsize)
    listed, stopped = 0, None
    with (
        output(path) as file,
        progress("listing", "tours", wanted=file.seekable() and not file.isatty()) as advance,
    ):
        flushed = started
        try:
            for tour in islice(tours, limit):
                file.writelines(map(str.encode, _entry(tour, format, options.first, listed)))
                listed += 1
                advance(listed, limit)
                now = time.perf_counter()
                if listed <= 100 or now - flushed > 0.05:  # A reader sees slow tours as they come.
                    file.flush()
                    flushed = now
        except kt.GaveUpError as error:
            if not listed:
                raise
            stopped = error  # The tours found so far are kept.
        file.flush()
        if not listed and limit != 0:
            raise _why_none(board, options)
    note_stats(options, time.perf_counter() - started, listed, "tours")
    if stopped is not None:
        raise stopped


def _why_none(board: BoardOrPuzzle, options: Namespace) -> kt.KnightTourError:
    """Only the quick proofs are asked, since a search would repeat the listing's work."""
    given = constraints(options)
    del given["timeout"]
    _, problem = as_problem(board, **given)
    try:
        check_quickly(problem)
    except Impossible as proof:
        return public_error(proof, problem)
    return kt.NoTourError(f"there is no such tour{for_piece(problem.board.leaps)}")


def _all_tours(board: BoardOrPuzzle, options: Namespace) -> Iterator[kt.Tour]:
    if options.seed is not None or options.max_memory is not None:
        raise ValueError("--seed and --max-memory go with --random only")
    return kt.tours(
        board,
        directed=not options.undirected,
        distinct=options.distinct,
        **constraints(options),
    )


def _draws(board: BoardOrPuzzle, options: Namespace) -> Iterator[kt.Tour]:
    if options.undirected or options.distinct:
        raise ValueError("--random draws among all tours, so it cannot go with --undirected or --distinct")
    seed = int.from_bytes(os.urandom(4), "little") if options.seed is None else options.seed
    draws = kt.sample(board, seed=seed, max_memory=options.max_memory, **constraints(options))
    if options.seed is None:
        note(f"seed: {seed}")
    return draws


def _entry(tour: kt.Tour, format: str, first: int, listed: int) -> Iterator[str]:
    """Names and JSON take a line for each tour. Grids have an empty line between them."""
    if format == "json":
        return text.json(tour.board, tour._data, first, newline="")
    gap = "\n" if listed and format != "squares" else ""
    return chain(gap, text.TEXT_FORMATS[format](tour.board, tour._data, first))
