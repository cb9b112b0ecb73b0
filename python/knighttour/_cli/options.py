"""The options that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any

from knightcore.model import NAMED_SYMMETRIES
from knighttour._cli import spellings
from knighttour._cli.shapes import add_shape
from knighttour._validate.pieces import PIECES


def add_puzzle(parser: ArgumentParser) -> None:
    """All that makes a board, but for its size."""
    pieces = ", ".join(PIECES) + ', or leaps such as "0,3 2,2" (default: knight)'
    parser.add_argument("--piece", type=spellings.piece, help=pieces)
    add = parser.add_argument_group("a board with holes or clues").add_argument
    add(
        "--puzzle", metavar="FILE", help="saved JSON, or a drawing: . free, # hole, S start, numbers as clues"
    )
    add("--free", metavar="CHARS", help="the drawing's marks for free squares")
    add("--hole", metavar="CHARS", help="the drawing's marks for holes")
    add_shape(parser)


def add_closed(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--closed", action="store_const", const=True, help="the last square is a move from the first")
    add(
        "--open",
        action="store_const",
        const=False,
        dest="closed",
        help="the last square is not a move from the first",
    )


def add_board(parser: ArgumentParser) -> None:
    parser.add_argument("board", nargs="?", metavar="BOARD", help="a side, or ROWSxCOLS (default: 8)")
    add_puzzle(parser)


def add_problem(parser: ArgumentParser, waited_for: str = "") -> None:
    add_board(parser)
    add = parser.add_argument
    add("--start", type=spellings.square, metavar="SQ", help="the first square")
    add("--end", type=spellings.square, metavar="SQ", help="the last square")
    add(
        "--prefix",
        type=spellings.squares,
        metavar="SQ,SQ",
        help='the first squares, as in a1,b3 or "0,0 1,2"',
    )
    add_closed(parser)
    add("--symmetry", choices=tuple(NAMED_SYMMETRIES), help="the tour must look the same after this")
    for name, rule in ("--using", "must"), ("--avoiding", "must not"):
        add(
            name,
            type=spellings.moves,
            action="extend",
            metavar="SQ-SQ,SQ-SQ",
            help=f"moves that the tour {rule} have, as in a1-b3 or 0,0-1,2; may be repeated",
        )
    add("--timeout", type=spellings.seconds, metavar="S", help=f"give up after S seconds{waited_for}")
    add("--stats", action="store_true", help="print the work and the time to standard error")


def add_output(parser: ArgumentParser, formats: tuple[str, ...], default: str) -> None:
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="write to this file; - is standard output")
    add("--format", choices=formats, help=f"default: by the file's suffix, or {default}")
    add("--first", type=int, choices=(0, 1), default=1, help="the number of the first step (default: 1)")


def add_order(add: Callable[..., object]) -> None:
    add("--order", type=spellings.order, help="down-first (default), clockwise, or all (DROW,DCOL) moves")


def add_undirected(parser: ArgumentParser) -> None:
    parser.add_argument("--undirected", action="store_true", help="take a tour and its reverse as one")


def constraints(options: Namespace) -> dict[str, Any]:
    names = "start", "end", "closed", "prefix", "symmetry", "using", "avoiding", "timeout"
    return {name: getattr(options, name) for name in names}
