"""`knighttour draw`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from knighttour._board import Board
from knighttour._cli.inputs import given_board, given_tour
from knighttour._cli.options import add_closed, add_output, add_puzzle
from knighttour._cli.pictures import add_picture_options, picture_options
from knighttour._cli.results import destination, picture_style
from knighttour._cli.terminal import output, progress
from knighttour._errors import InvalidTourError
from knighttour._output.saving import PICTURE_FORMATS
from knighttour._puzzle import Puzzle
from knighttour._tour import Tour

NAME = "draw"
SUMMARY = "make a picture of a tour, of its fault, or of a board"
EXAMPLES = (
    "draw homework.txt -o marked.png",
    "draw tour.csv -o tour.svg --animate",
    "draw tour.csv -o figure.pdf --theme print",
    "draw --puzzle board.txt -o puzzle.pdf",
)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="a tour, checked as verify does; - is standard input. A faulty one is drawn too, with status 1. "
        "Without FILE, the board is drawn alone",
    )
    add("--board", metavar="ROWSxCOLS", help="the board that the tour must cover")
    add_closed(parser)
    add_puzzle(parser)
    add_output(parser, PICTURE_FORMATS, "svg")
    add_picture_options(parser)
    parser.set_defaults(first=None)  # So that a faulty tour keeps the numbers that its message uses.


def run(options: Namespace) -> None:
    path, format = destination(options, "svg")
    if format not in PICTURE_FORMATS:
        raise ValueError("draw writes pictures: end the file's name in .svg, .png, .gif or .pdf")
    picture_style(options, format)  # A wrong option should not cost the reading.
    try:
        subject = _board_alone(options) if options.file is None else given_tour(options, None)
    except InvalidTourError as error:
        if error.board is not None:
            _write(error, options, path, format)
        raise
    _write(subject, options, path, format)


def _board_alone(options: Namespace) -> Board | Puzzle:
    board = given_board(options)
    if board is None:
        raise ValueError("draw needs the FILE of a tour, or else --board, --puzzle or --mask")
    return board


def _write(
    subject: Tour | Board | Puzzle | InvalidTourError, options: Namespace, path: str | None, format: str
) -> None:
    from knighttour._api.draw import draw

    with output(path) as file, progress("drawing", wanted=file.seekable() and not file.isatty()):
        file.write(draw(subject, **picture_options(options))._encoded(format))
        file.flush()
