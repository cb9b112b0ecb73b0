"""`knighttour trace`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import knighttour as kt
from knightcore.backtrack.ties import Ties
from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search, default_start
from knighttour._cli.options import add_board, add_closed, add_order
from knighttour._cli.results import destination
from knighttour._cli.terminal import note, output, print_lines, progress
from knighttour._output.saving import TRACE_FORMATS
from knighttour._output.watching.search import METHODS
from knighttour._validate.squares import square_name

NAME = "trace"
SUMMARY = "watch a search place the piece and take it back"
EXAMPLES = (
    "trace 5 --start a5 -o search.html",
    "trace 8 --method pruned -o skips.html",
    "trace 3x4 --start a1 -o search.gif",
    "trace 5 --max-placements 30",
)
_NOTES = """\
Without --start, it begins on a puzzle's S, or else on the first free square.
The exit status is 0 even if the search finds no tour."""

_FORMATS = (*TRACE_FORMATS, "text")


def add_options(parser: ArgumentParser) -> None:
    add_board(parser)
    add = parser.add_argument
    add("--start", type=spellings.square, metavar="SQ", help="the first square")
    add_closed(parser)
    add("--method", choices=tuple(METHODS), default="literal", help="default: literal")
    add_order(add)
    add("--ties", choices=[ties.value for ties in Ties], help="for warnsdorff: how to choose among equals")
    add("--seed", type=int, metavar="N", help="for --ties random")
    add(
        "--max-placements", type=spellings.count, metavar="N", help="stop after N placements (default: 10000)"
    )
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="write to this file: a player as .html, or a .gif")
    add("--format", choices=_FORMATS, help="default: by the file's suffix, or text, an event to a line")
    add("--width", type=spellings.count, metavar="PIXELS", help="the width of a GIF")
    parser.add_argument_group("notes", _NOTES)


def run(options: Namespace) -> None:
    path, format = destination(options, "text", _FORMATS)
    if format == "text" and options.width is not None:
        raise ValueError("--width is for a GIF")
    trace = _given_trace(options)
    if format == "text" and path is None:
        print_lines(_lines(trace))
        return
    with output(path) as file, progress("tracing", wanted=not file.isatty()):
        if format == "text":
            file.writelines(f"{line}\n".encode() for line in _lines(trace))
        else:
            file.write(trace._encoded(format, options.width))


def _given_trace(options: Namespace) -> kt.Trace:
    if options.ties != "random" and options.seed is not None:
        raise ValueError("--seed needs --ties random")
    if options.ties == "random" and options.seed is None:
        options.seed = int.from_bytes(os.urandom(4), "little")
        note(f"seed: {options.seed}")
    board = board_to_search(options)
    names = "method", "order", "closed", "ties", "seed", "max_placements"
    given = {name: getattr(options, name) for name in names if getattr(options, name) is not None}
    return kt.trace(board, options.start or default_start(board), **given)


def _lines(trace: kt.Trace) -> Iterator[str]:
    search, placements = trace._search, 0
    for action, square, step in trace:
        placements += action == "place"
        yield f"{action} {square_name(square, search.board.rows)} {step}"
    if action == "place" and not search.is_tour(step, square):
        note(f"the trace was cut off at {placements:,} placements; --max-placements raises that")
