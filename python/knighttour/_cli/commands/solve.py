"""`knighttour solve`."""

from __future__ import annotations

import os
import time
from argparse import ArgumentParser, Namespace
from itertools import chain

import knighttour as kt
from knightcore.backtrack.ties import Ties
from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search, default_start
from knighttour._cli.options import (
    add_order,
    add_output,
    add_problem,
    constraints,
)
from knighttour._cli.pictures import add_picture_options
from knighttour._cli.results import destination, note_stats, picture_style, write_tour
from knighttour._cli.terminal import note, output, progress
from knighttour._output.saving import FORMATS

NAME = "solve"
SUMMARY = "find a tour"
EXAMPLES = (
    "solve 8x8 --start g3 --closed",
    "solve 8 --start 2,0 --method backtrack --stats",
    "solve 8 --start 2,0 --method backtrack --no-prune --no-batches --stats",
    "solve 50 --method warnsdorff --ties pohl",
    "solve --puzzle board.txt",
    "solve 20 --piece zebra --closed",
    "solve 1000 -o tour.csv",
)
_NOTES = """\
Only --method auto takes --end, --prefix, --symmetry, --using, --avoiding or
a puzzle's clues. The other two methods take --order. Without --start, they
begin on a puzzle's S, or else on the first free square.
With --method warnsdorff, --seed and --random need --ties random.
--no-batches and --threads change only the time that the search takes."""

# The options that only some methods take.
METHOD_OPTIONS = {
    "auto": ("end", "prefix", "symmetry", "using", "avoiding", "seed", "random"),
    "backtrack": ("order", "no_prune", "no_batches", "threads", "max_placements"),
    "warnsdorff": ("order", "ties", "seed", "random", "max_backtracks"),
}


def add_options(parser: ArgumentParser) -> None:
    add_problem(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--seed", type=int, metavar="N", help="vary the tour; the same seed gives the same tour")
    add("--random", action="store_true", help="pick a seed at random, and print it")
    add = parser.add_argument_group("methods").add_argument
    add("--method", choices=tuple(METHOD_OPTIONS), default="auto", help="default: auto, the fastest")
    add_order(add)
    add("--no-prune", action="store_true", help="for backtrack: make every placement, with no short cut")
    add("--no-batches", action="store_true", help="with --no-prune, make one placement at a time")
    add("--threads", type=spellings.count, metavar="N", help="with --no-prune, run on N threads")
    add(
        "--max-placements",
        type=spellings.count,
        metavar="N",
        help="with --no-prune, give up after N placements",
    )
    add("--ties", choices=[ties.value for ties in Ties], help="for warnsdorff: how to choose among equals")
    add(
        "--max-backtracks",
        type=spellings.count,
        metavar="N",
        help="for warnsdorff: take back at most N moves; 0 is the classic rule",
    )
    add_output(parser, FORMATS, "grid")
    add_picture_options(parser)
    parser.add_argument_group("notes", _NOTES)


def run(options: Namespace) -> None:
    _check_method(options)
    path, format = destination(options, "grid")
    style = picture_style(options, format)
    board = board_to_search(options)
    if options.random or (options.ties == "random" and options.seed is None):
        options.seed = int.from_bytes(os.urandom(4), "little")
        note(f"seed: {options.seed}")
    with output(path) as file:  # Opened first, so that a wrong path does not cost a search.
        started = time.perf_counter()
        try:
            with progress("searching"):
                tour = _search(board, options)
        except (kt.NoTourError, kt.GaveUpError) as error:
            note_stats(options, time.perf_counter() - started, error.placements)
            raise
        seconds = time.perf_counter() - started
        write_tour(tour, file, format, style)
    note_stats(options, seconds, tour.placements)


def _check_method(options: Namespace) -> None:
    for name in chain.from_iterable(METHOD_OPTIONS.values()):
        value = getattr(options, name)
        if value is not None and value is not False and name not in METHOD_OPTIONS[options.method]:
            takers = " or ".join(method for method, names in METHOD_OPTIONS.items() if name in names)
            raise ValueError(f"--{name.replace('_', '-')} needs --method {takers}")
    if (
        options.method == "warnsdorff"
        and options.ties != "random"
        and (options.random or options.seed is not None)
    ):
        raise ValueError("with --method warnsdorff, --seed and --random need --ties random")


def _search(board: kt.Board | kt.Puzzle, options: Namespace) -> kt.Tour:
    if options.method == "auto":
        return kt.solve(board, seed=options.seed, **constraints(options))
    names = "order", "closed", "timeout", "ties", "seed", "threads", "max_placements", "max_backtracks"
    given = {name: getattr(options, name) for name in names if getattr(options, name) is not None}
    start = options.start or default_start(board)
    if options.method == "backtrack":
        return kt.backtrack(board, start, prune=not options.no_prune, batched=not options.no_batches, **given)
    return kt.warnsdorff(board, start, **given)
