"""`knighttour audit`."""

from __future__ import annotations

import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from knighttour._cli.inputs import board_to_search, opened
from knighttour._cli.options import add_puzzle
from knighttour._cli.terminal import is_terminal, print_lines, progress

NAME = "audit"
SUMMARY = "find the bug in a search, from a line `place STEP ROW COL` for each placement"
EXAMPLES = ("audit search.log --board 5", "audit - --board 6x7 --piece king --limit 10000")
_NOTES = """\
A placement puts the piece on a square. Count rows and columns from 0.
The exit status is 0 for a right log, 1 for a wrong one, and 2 for a log with
no placement. After Ctrl-C, it prints the verdict on what it has read.
It stops waiting for a pipe that is slow or silent. In Python,
help(knighttour.audit) says when, and how the lines are read."""

_WRONG = 1
_TICK_SECONDS = 0.2


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="the log; - is standard input, for a pipe from the program")
    add("--board", metavar="ROWSxCOLS", help="the board that the program searches (default: 8)")
    add(
        "--limit",
        type=int,
        default=1_000_000,
        metavar="N",
        help="read at most N placements (default: 1000000)",
    )
    add_puzzle(parser)
    parser.add_argument_group("notes", _NOTES)


def run(options: Namespace) -> int | None:
    from knighttour._auditing.audit import new_replay, verdict
    from knighttour._auditing.log import Reading, Stop, feed

    if options.file == options.puzzle == "-":
        raise ValueError("only one of the log and the puzzle can come from standard input")
    board, replay = new_replay(board_to_search(options), options.limit)
    is_piped = options.file == "-" and not is_terminal(sys.stdin)
    try:
        with opened(options.file) as source, progress("auditing", "placements", is_piped) as advance:
            log = _Pipe(source, lambda: advance(replay.survey.count, None)) if is_piped else source
            reading = feed(replay, log, board.cols)
    except KeyboardInterrupt:
        if replay.survey.count:
            print_lines([verdict(board, replay, Reading(Stop.INTERRUPT)).message])
        raise
    result = verdict(board, replay, reading)
    print_lines([result.message])
    return _WRONG if result.fault else None


class _Pipe:
    """Reads as a non-blocking file does, so that a program that falls silent cannot hold up the verdict."""

    def __init__(self, file: Any, tick: Callable[[], None]) -> None:
        # A thread that waits in a buffered file holds its lock, and Python could not exit.
        self._file = getattr(file, "raw", file)
        self._tick = tick
        self._piece: Future[bytes] | None = None

    def fileno(self) -> int:
        return int(self._file.fileno())

    def read(self, size: int) -> bytes | None:
        """None if nothing has come yet."""
        self._tick()
        if self._piece is None:
            self._piece = Future()
            threading.Thread(target=self._fetch, args=(size, self._piece), daemon=True).start()
        if not wait([self._piece], _TICK_SECONDS).done:
            return None
        piece, self._piece = self._piece, None
        return piece.result()

    def _fetch(self, size: int, piece: Future[bytes]) -> None:
        try:
            piece.set_result(self._file.read(size))
        except Exception as error:
            piece.set_exception(error)
