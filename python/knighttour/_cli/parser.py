"""Puts the commands together."""

from __future__ import annotations

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import Any, NoReturn

from knighttour import __version__
from knighttour._cli.commands import (
    audit,
    compare,
    count,
    draw,
    estimate,
    hint,
    listing,
    puzzle,
    solve,
    trace,
    verify,
)
from knighttour._cli.terminal import printable

COMMANDS = (
    solve,
    count,
    listing,
    verify,
    audit,
    draw,
    puzzle,
    hint,
    trace,
    estimate,
    compare,
)

_SQUARES = "A square is a name, with a1 at the bottom left, or ROW,COL, from 0,0 at the top left."
_STATUS = "Exit status: 0 done, 1 no tour or a fault found, 2 bad input, 3 gave up, 130 Ctrl-C."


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
        description="Find, count, list, check and draw the tours of a knight, or of any piece that leaps.",
        epilog=_epilog(tuple(command.EXAMPLES[0] for command in COMMANDS)),
    )
    parser.add_argument("--version", action="version", version=f"knighttour {__version__}")
    parser.set_defaults(run=lambda options: parser.print_help())
    choices = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in COMMANDS:
        description = f"{command.SUMMARY[0].upper()}{command.SUMMARY[1:]}."
        added = choices.add_parser(
            command.NAME, help=command.SUMMARY, description=description, epilog=_epilog(command.EXAMPLES)
        )
        added.set_defaults(run=command.run)
        command.add_options(added)
    return parser
