"""`knighttour verify`."""

from __future__ import annotations

import glob
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from knighttour._board import describe_tour
from knighttour._cli import spellings
from knighttour._cli.grading import FORMATS, INVALID, UNREAD, VALID, Grade, grade
from knighttour._cli.inputs import given_demands, given_tour, holes_taken, opened
from knighttour._cli.options import add_closed, add_puzzle
from knighttour._cli.terminal import print_lines
from knighttour._errors import InvalidTourError

if TYPE_CHECKING:
    from knighttour._reading.faults import Demands

NAME = "verify"
SUMMARY = "check tours, and name the first fault of each"
EXAMPLES = (
    "verify homework.txt",
    "verify tour.csv --puzzle board.txt --closed",
    "verify class/*.txt --board 8 --start a8 --first 1 --format csv",
)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a grid, squares, CSV or JSON; - is standard input")
    add("--board", metavar="ROWSxCOLS", help="the board that the tour must cover")
    add("--start", type=spellings.square, metavar="SQ", help="the square that it must start on")
    add("--end", type=spellings.square, metavar="SQ", help="the square that it must end on")
    add_closed(parser)
    add("--first", type=int, choices=(0, 1), help="insist on numbers from 0, or from 1")
    add("--all", action="store_true", help="give a verdict on each tour in a file")
    add("--format", choices=tuple(FORMATS), help="a row for each file or tour (default for several: table)")
    add_puzzle(parser)


def run(options: Namespace) -> None:
    names = [name for pattern in options.files for name in _expanded(pattern)]
    if len(names) == 1 and not options.all and options.format is None:
        options.file = names[0]
        tour = given_tour(options, options.first)
        print_lines([f"valid tour of {describe_tour(tour.board, tour[0], tour[-1], tour.is_closed)}"])
        return
    demands = given_demands(options, names, options.first)
    grades = [row for name in names for row in _grades(name, demands, options.all)]
    print_lines(FORMATS[options.format or "table"](grades))
    counts = Counter(row.verdict for row in grades)
    if counts[UNREAD]:
        raise ValueError(", ".join(f"{counts[verdict]:,} {verdict}" for verdict in (VALID, INVALID, UNREAD)))
    if counts[INVALID]:
        raise InvalidTourError(f"{counts[INVALID]:,} of the {len(grades):,} checked")


def _expanded(pattern: str) -> list[str]:
    """The shells of Windows leave `*.txt` to the program."""
    return [pattern] if os.path.lexists(pattern) else sorted(glob.glob(pattern)) or [pattern]


def _grades(name: str, demands: Demands, every: bool) -> Iterator[Grade]:
    from knighttour._reading.verify import verdicts_on

    try:
        with opened(name) as source:
            verdicts = verdicts_on(source, demands, every)
    except (ValueError, OSError, MemoryError) as error:
        yield grade(name, None, error)
        return
    for place, verdict in enumerate(verdicts, 1):
        row = grade(name, place, verdict.result, verdict.reading)
        holes = holes_taken(verdict.result, demands)
        yield row._replace(detail=f"{row.detail}; {holes}") if holes else row
