"""The commands and their options."""

from __future__ import annotations

from argparse import ArgumentParser, BooleanOptionalAction, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import Any, NoReturn

from knighttour import __version__
from knighttour._cli import commands, compare, spellings
from knighttour._cli.terminal import printable
from knighttour._formats import TEXT_FORMATS
from knighttour._saving import FORMATS, PICTURE_FORMATS

_SQUARES = "A square is a name, with a1 at the bottom left, or ROW,COL, from 0,0 at the top left."
_STATUS = "Exit status: 0 done, 1 no tour or an invalid tour, 2 bad input, 3 gave up, 130 Ctrl-C."

_EXAMPLES = {
    "solve": (
        "solve 8x8 --start g3 --closed",
        "solve 8 --start 2,0 --method backtrack --stats",
        "solve --puzzle board.txt",
        "solve 1000 -o tour.csv",
    ),
    "count": ("count 6x6 --closed --undirected", "count 5x5 --start a1"),
    "list": ("list 5x5 --start a1 --limit 10", "list 3x4 --format grid"),
    "verify": ("verify homework.txt", "verify tour.csv --puzzle board.txt --closed"),
    "draw": ("draw homework.txt -o tour.svg", "draw tour.csv -o tour.svg --animate"),
    "compare": ("compare 8x8 --start 2,0", "compare 5x5 --all-starts --timeout 1"),
}


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation would break when a later release adds an option.
        super().__init__(allow_abbrev=False, formatter_class=RawDescriptionHelpFormatter, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def _epilog(examples: tuple[str, ...]) -> str:
    return "\n".join(["examples:", *(f"  knighttour {line}" for line in examples), "", _SQUARES, _STATUS])


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="knighttour",
        description="Find, count, list, check and draw knight's tours.",
        epilog=_epilog(tuple(examples[0] for examples in _EXAMPLES.values())),
    )
    parser.add_argument("--version", action="version", version=f"knighttour {__version__}")
    parser.set_defaults(run=lambda options: parser.print_help())
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, run: Callable[[Namespace], None], summary: str) -> ArgumentParser:
        description = f"{summary[0].upper()}{summary[1:]}."
        added = choices.add_parser(
            name, help=summary, description=description, epilog=_epilog(_EXAMPLES[name])
        )
        added.set_defaults(run=run)
        return added

    _solve(command("solve", commands.solve, "find a tour"))
    _count(command("count", commands.count, "count the tours"))
    _list(command("list", commands.list_tours, "print the tours, one after another"))
    _verify(command("verify", commands.verify, "check a tour, and name its first fault"))
    _draw(command("draw", commands.draw, "make a picture of a tour"))
    _compare(command("compare", compare.compare, "show the methods' work and time side by side"))
    return parser


def _puzzle(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("a board with holes or clues").add_argument
    add("--puzzle", metavar="FILE", help="a drawing of the board: . free, # hole, S start, numbers as clues")
    add("--free", metavar="CHARS", help="the drawing's marks for free squares")
    add("--hole", metavar="CHARS", help="the drawing's marks for holes")


def _closed(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--closed", action="store_const", const=True, help="the last square is a move from the first")
    add("--open", action="store_const", const=False, dest="closed", help="it is not")


def _board(parser: ArgumentParser) -> None:
    parser.add_argument("board", nargs="?", metavar="BOARD", help="a side, or ROWSxCOLS (default: 8)")
    _puzzle(parser)


def _problem(parser: ArgumentParser, waited_for: str = "") -> None:
    _board(parser)
    add = parser.add_argument
    add("--start", type=spellings.square, metavar="SQ", help="the first square")
    add("--end", type=spellings.square, metavar="SQ", help="the last square")
    add("--prefix", type=spellings.squares, metavar="SQ,SQ", help="the first squares, in order")
    _closed(parser)
    add("--timeout", type=spellings.seconds, metavar="S", help=f"give up after S seconds{waited_for}")
    add("--stats", action="store_true", help="print the work and the time to standard error")


def _output(parser: ArgumentParser, formats: tuple[str, ...], default: str) -> None:
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", metavar="FILE", help="write to this file")
    add("--format", choices=formats, help=f"default: by the file's suffix, or {default}")
    add("--first", type=int, choices=(0, 1), default=1, help="the number of the first step (default: 1)")


def _picture(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("pictures").add_argument
    add("--numbers", action=BooleanOptionalAction, help="number the steps (default: on small boards)")
    add("--animate", action="store_true", help="let the knight travel")
    add("--width", type=spellings.count, metavar="PIXELS", help="the width of the picture")


def _order(add: Callable[..., object]) -> None:
    add("--order", type=spellings.order, help="down-first (default), clockwise, or eight (DROW,DCOL) moves")


def _undirected(parser: ArgumentParser) -> None:
    parser.add_argument("--undirected", action="store_true", help="take a tour and its reverse as one")


def _tour_file(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a grid, squares, CSV or JSON; - is standard input")
    parser.add_argument("--board", metavar="ROWSxCOLS", help="the board that the tour must cover")
    _closed(parser)
    _puzzle(parser)


def _solve(parser: ArgumentParser) -> None:
    _problem(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--seed", type=int, metavar="N", help="vary the tour; the same seed gives the same tour")
    add("--random", action="store_true", help="draw a seed, and print it")
    add = parser.add_argument_group("methods").add_argument
    add("--method", choices=tuple(commands.METHOD_OPTIONS), default="auto", help="default: auto, the fastest")
    _order(add)
    add("--no-prune", action="store_true", help="backtrack literally, with no short cut")
    add("--max-placements", type=spellings.count, metavar="N", help="with --no-prune, give up after N")
    add("--max-backtracks", type=spellings.count, metavar="N", help="for warnsdorff; 0 is the greedy rule")
    _output(parser, FORMATS, "grid")
    _picture(parser)


def _count(parser: ArgumentParser) -> None:
    _problem(parser)
    _undirected(parser)
    add = parser.add_argument
    add("--threads", type=spellings.count, metavar="N", help="default: all usable cores")
    add("--max-memory", type=spellings.size_in_bytes, metavar="SIZE", help="such as 500M or 4G")


def _list(parser: ArgumentParser) -> None:
    _problem(parser, " without a new tour")
    _undirected(parser)
    parser.add_argument("--limit", type=spellings.count, metavar="N", help="stop after N tours")
    _output(parser, tuple(TEXT_FORMATS), "squares")


def _verify(parser: ArgumentParser) -> None:
    _tour_file(parser)
    parser.add_argument("--first", type=int, choices=(0, 1), help="insist on numbers from 0, or from 1")


def _draw(parser: ArgumentParser) -> None:
    _tour_file(parser)
    _output(parser, PICTURE_FORMATS, "svg")
    _picture(parser)


def _compare(parser: ArgumentParser) -> None:
    _board(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--start", type=spellings.square, metavar="SQ", help="default: the first free square")
    add("--all-starts", action="store_true", help="add up the work from every square")
    add = parser.add_argument
    _order(add)
    _closed(parser)
    add(
        "--timeout",
        type=spellings.seconds,
        metavar="S",
        help="for each run (default: 5, less with --all-starts)",
    )
