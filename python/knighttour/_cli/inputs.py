"""The boards and tours that options name. Each says on standard error how it was read."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from knightcore.model import KNIGHT
from knighttour._board import Board, as_board, with_leaps
from knighttour._cli.shapes import shaped
from knighttour._cli.terminal import is_terminal, note, progress
from knighttour._clues import Pin, as_pin
from knighttour._errors import InvalidTourError
from knighttour._tour import Tour

if TYPE_CHECKING:
    from knighttour._puzzle import Puzzle
    from knighttour._reading.faults import Demands


@contextmanager
def opened(name: str) -> Iterator[Path | BinaryIO]:
    """The source for a reader."""
    if name == "-" and sys.stdin is None:
        raise ValueError("standard input is closed")
    if name == "-" and is_terminal(sys.stdin):
        note("reading standard input; end it with " + ("Ctrl-Z" if sys.platform == "win32" else "Ctrl-D"))
    with progress("reading", wanted=name != "-"):
        yield sys.stdin.buffer if name == "-" else Path(name)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """A reader's complaints get the file's name."""
    try:
        yield
    except InvalidTourError:
        raise
    except ValueError as error:
        raise ValueError(f"{'standard input' if name == '-' else name}: {error}") from None


def given_board(options: Namespace) -> Board | Puzzle | None:
    board = shaped(_size_or_puzzle(options), options)
    return with_leaps(board, options.piece or KNIGHT) if isinstance(board, Board) else board


def _size_or_puzzle(options: Namespace) -> Board | Puzzle | None:
    if options.puzzle is None:
        if options.free is not None or options.hole is not None:
            raise ValueError("--free and --hole name the marks in a drawing, so they need --puzzle FILE")
        if options.board is not None and not options.board.strip()[:1].isdigit():
            raise ValueError(
                f"a board is a size such as 8 or 5x6, not {options.board!r}; a file needs --puzzle"
            )
        return None if options.board is None else as_board(options.board)
    from knighttour._reading.puzzles.puzzle import read_and_describe

    with _naming(options.puzzle), opened(options.puzzle) as source:
        puzzle, reading = read_and_describe(source, options.free, options.hole, options.piece)
    note(f"read {reading}")
    if options.board is not None:
        size = as_board(options.board)
        if (size.rows, size.cols) != (puzzle.board.rows, puzzle.board.cols):
            raise ValueError(f"the puzzle is not {size.rows}x{size.cols}; leave the size out")
    return puzzle


def board_to_search(options: Namespace) -> Board | Puzzle:
    return given_board(options) or Board(8, piece=options.piece or KNIGHT)


def given_demands(options: Namespace, files: list[str], first: int | None) -> Demands:
    from knighttour._reading.verify import as_demands

    if [*files, options.puzzle].count("-") > 1:
        raise ValueError("only one of the tours and the puzzle can come from standard input")
    start, end = getattr(options, "start", None), getattr(options, "end", None)
    demands = as_demands(given_board(options), start, end, options.closed, first)
    return demands._replace(leaps=demands.leaps or options.piece)


def given_tour(options: Namespace, first: int | None) -> Tour:
    from knighttour._reading.verify import verdicts_on

    demands = given_demands(options, [options.file], first)
    with _naming(options.file):
        with opened(options.file) as source:
            [verdict] = verdicts_on(source, demands, every=False)
        if type(verdict.result) is not ValueError:
            note(f"read {verdict.reading}")
        if holes := holes_taken(verdict.result, demands):
            note(holes)
        if not isinstance(verdict.result, Tour):
            raise verdict.result
    return verdict.result


def given_entries(options: Namespace, board: Board) -> list[Pin]:
    from knighttour._reading.progress import read_progress

    with _naming(options.file):
        with opened(options.file) as source:
            entries, reading = read_progress(source, board, options.free, options.hole)
        note(f"read {reading}")
        return [as_pin(square, step, board, "the entries") for square, step in entries]


def holes_taken(result: Tour | ValueError, demands: Demands) -> str:
    """A warning if the text itself chose the holes: an unfinished walk may mark its empty squares so."""
    board = getattr(result, "board", None)
    if demands.board is not None or board is None or not board.holes:
        return ""
    cells = "1 cell as a hole" if len(board.holes) == 1 else f"{len(board.holes):,} cells as holes"
    return f"took {cells}. If every square must be visited, give --board {board.rows}x{board.cols}"


def default_start(board: Board | Puzzle) -> tuple[int, int]:
    """For a method that needs a start: a puzzle's 1, or else the first free square."""
    if not isinstance(board, Board):
        return next((square for square, step in board.clues.items() if step == 1), default_start(board.board))
    return next(free_squares(board))


def free_squares(board: Board) -> Iterator[tuple[int, int]]:
    squares = (divmod(index, board.cols) for index in range(board.rows * board.cols))
    return (square for square in squares if square not in board.holes)
