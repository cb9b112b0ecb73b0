"""`knighttour puzzle`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack

from knighttour._api.make_puzzle import DIFFICULTIES, make_with_progress
from knighttour._board import Board
from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search, given_tour
from knighttour._cli.options import add_board, add_closed
from knighttour._cli.pictures import add_picture_options, picture_options
from knighttour._cli.results import destination, picture_style
from knighttour._cli.terminal import note, output, progress
from knighttour._output.playing import caption_of, check_size, no_solution_on_page
from knighttour._output.saving import PICTURE_FORMATS
from knighttour._puzzle import PUZZLE_FORMATS

NAME = "puzzle"
SUMMARY = "make a puzzle that has exactly one solution"
EXAMPLES = (
    "puzzle 8 --difficulty easy",
    "puzzle 8 --piece king --keep 1,64 -o hidato.svg",
    "puzzle 8 -o play.html",
    "puzzle --tour tour.json -o puzzle.json",
    "puzzle 10 --difficulty hard -o puzzle.pdf --solution answer.pdf",
)


def add_options(parser: ArgumentParser) -> None:
    add_board(parser)
    add = parser.add_argument
    add("--difficulty", choices=tuple(DIFFICULTIES), default="medium", help="default: medium")
    add("--keep", type=spellings.steps, action="extend", metavar="N,N", help="steps that stay as clues")
    add("--tour", dest="file", metavar="FILE", help="the solution, read as verify does; - is standard input")
    add_closed(parser)
    add(
        "--seed",
        type=int,
        metavar="N",
        help="the same seed gives the same puzzle (default: pick one, and print it)",
    )
    add("--timeout", type=spellings.seconds, metavar="S", help="give up after S seconds")
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="write the puzzle to this file")
    add("--solution", metavar="FILE", help="write its solution to this one")
    add("--format", choices=PUZZLE_FORMATS, help="for both files (default: by each one's suffix, or grid)")
    add_picture_options(parser)


def run(options: Namespace) -> None:
    pages = _pages(options)
    board = board_to_search(options) if options.file is None else given_tour(options, None)
    keep = options.keep or ()
    if pages[0][1] == "html":
        check_size(board if isinstance(board, Board) else board.board)
    if options.seed is None:
        options.seed = int.from_bytes(os.urandom(4), "little")
        note(f"seed: {options.seed}")
    with ExitStack() as stack:  # The files are opened first, so that a wrong path does not cost the work.
        files = [stack.enter_context(output(path)) for path, _ in pages]
        with progress("removing clues") as advance:
            puzzle, solution, warning = make_with_progress(
                board, options.difficulty, options.closed, keep, options.seed, options.timeout, advance
            )
        if warning:
            note(warning)
        for file, (_, format), numbers in zip(files, pages, (None, solution), strict=False):
            file.write(puzzle._encoded(format, numbers, _look(options, format)))
            file.flush()


def _pages(options: Namespace) -> list[tuple[str | None, str]]:
    """The file and the format of the puzzle, and then those of its solution."""
    pages = [destination(options, "grid", PUZZLE_FORMATS)]
    if options.solution is not None:
        answer = Namespace(output=options.solution, format=options.format)
        pages.append(destination(answer, "grid", PUZZLE_FORMATS))
        if len({path and os.path.normcase(os.path.realpath(path)) for path, _ in pages}) == 1:
            raise ValueError(
                "the puzzle and its solution need a file each, but -o and --solution are the same"
            )
    formats = [format for _, format in pages]
    if "html" in formats[1:]:
        raise no_solution_on_page()
    for format in [format for format in formats if format in PICTURE_FORMATS] or formats[:1]:
        if format == "html":
            caption_of(picture_options(options))
        else:
            picture_style(options, format)
    return pages


def _look(options: Namespace, format: str) -> dict[str, object]:
    """Each of the two files takes the options that suit it."""
    if format == "html":
        return {"caption": options.caption}
    return picture_options(options) if format in PICTURE_FORMATS else {}
