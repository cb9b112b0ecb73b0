"""`knighttour count`."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace

import knighttour as kt
from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search
from knighttour._cli.options import (
    add_problem,
    add_undirected,
    constraints,
)
from knighttour._cli.results import note_stats
from knighttour._cli.terminal import print_lines, progress

NAME = "count"
SUMMARY = "count the tours"
EXAMPLES = (
    "count 6x6 --closed --undirected",
    "count 5x5 --start a1",
    "count 6x6 --closed --symmetry half-turn --distinct",
)


def add_options(parser: ArgumentParser) -> None:
    add_problem(parser)
    add_undirected(parser)
    add = parser.add_argument
    add("--distinct", action="store_true", help="take tours that differ by a symmetry of the board as one")
    add(
        "--threads",
        type=spellings.count,
        metavar="N",
        help="the number of threads (default: all usable cores)",
    )
    add(
        "--max-memory",
        type=spellings.size_in_bytes,
        metavar="SIZE",
        help="such as 500M or 4G, in powers of 1024 (default: three quarters of what is free). "
        "A count that needs more runs in passes",
    )


def run(options: Namespace) -> None:
    board = board_to_search(options)
    started = time.perf_counter()
    with progress("counting") as advance:
        total = kt.count(
            board,
            directed=not options.undirected,
            distinct=options.distinct,
            threads=options.threads,
            max_memory=options.max_memory,
            progress=advance,
            **constraints(options),
        )
    seconds = time.perf_counter() - started
    print_lines([_digits(total)])
    note_stats(options, seconds)


def _digits(number: int) -> str:
    """A long strip's count has more digits than str() agrees to write."""
    from decimal import Decimal

    return str(Decimal(number))
