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
from knighttour._cli.grading import FORMATS, INVALID, UNREAD, VALID, Grade, format_for, grade, write_grades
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
    "verify class/*.txt --board 8 --start a8 --first 1 -o marks.csv",
)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a grid, squares, CSV or JSON; - is standard input")
    add("--board", metavar="ROWSxCOLS", help="the board that the tour must cover")
    add("--start", type=spellings.square, metavar="SQ", help="the square that it must start on")
    add("--end", type=spellings.square, metavar="SQ", help="the square that it must end on")
    add_closed(parser)
    add("--first", type=int, choices=(0, 1), help="the number that a grid must start at")
    add("--all", action="store_true", help="give a verdict on each tour in a file")
    add("--format", choices=tuple(FORMATS), help="a row for each file or tour (default for several: table)")
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="write the rows to this .csv, .json or .txt file, never over an input",
    )
    add_puzzle(parser)


def run(options: Namespace) -> None:
    names = [name for pattern in options.files for name in _expanded(pattern)]
    if len(names) > 1 or options.all or options.format or options.output is not None:
        _grade_all(names, options)
        return
    options.file = names[0]
    tour = given_tour(options, options.first)
    print_lines([f"valid tour of {describe_tour(tour.board, tour[0], tour[-1], tour.is_closed)}"])


def _grade_all(names: list[str], options: Namespace) -> None:
    path = None if options.output == "-" else options.output
    format = options.format or format_for(path)
    if path is not None:
        _check_is_no_input(path, [*names, options.puzzle])
    demands = given_demands(options, names, options.first)
    grades = [row for name in names for row in _grades(name, demands, options.all)]
    write_grades(grades, path, format)
    _report_worst(grades)


def _check_is_no_input(path: str, inputs: list[str | None]) -> None:
    """The marks must not take the place of somebody's work."""
    files = [name for name in inputs if name is not None and os.path.isfile(name)]
    if os.path.isfile(path) and any(os.path.samefile(path, name) for name in files):
        raise ValueError(f"{path} is one of the files to read, so give -o another name or folder")


def _report_worst(grades: list[Grade]) -> None:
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
