"""`knighttour hint`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from knighttour._cli import spellings
from knighttour._cli.inputs import board_to_search, given_entries
from knighttour._cli.options import add_puzzle
from knighttour._cli.terminal import print_lines, progress
from knighttour._validate.arguments import as_budget

NAME = "hint"
SUMMARY = "name the first mistake in a half-solved puzzle or a walk, or else the next number"
EXAMPLES = ("hint progress.txt --puzzle puzzle.txt", "hint walk.txt --board 8", "hint --puzzle puzzle.txt")

_MISTAKE = 1


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        metavar="FILE",
        help="a half-filled grid, or a list of squares with or without their numbers; - is standard input "
        "(default: no entries yet)",
    )
    add("--board", metavar="ROWSxCOLS", help="the board, where there is no puzzle (default: 8)")
    add("--timeout", type=spellings.seconds, metavar="S", help="give up after S seconds")
    add_puzzle(parser)


def run(options: Namespace) -> int | None:
    from knighttour._api.hint import hint_for_pins
    from knighttour._api.problem import as_problem

    if options.file == options.puzzle == "-":
        raise ValueError("only one of the progress and the puzzle can come from standard input")
    board, puzzle = as_problem(board_to_search(options))
    entries = [] if options.file is None else given_entries(options, board)
    with progress("searching"):
        hint = hint_for_pins(board, puzzle, entries, as_budget(options.timeout))
    print_lines(["Solved: every square has its right number." if hint is None else hint.message])
    return _MISTAKE if hint is not None and hint.reason == "mistake" else None
