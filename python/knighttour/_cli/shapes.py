"""The options that give a board its shape: --without, and --mask with those that go with it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from knightcore.model import KNIGHT
from knighttour._board import Board, without
from knighttour._cli import spellings
from knighttour._cli.terminal import note, progress
from knighttour._puzzle import Puzzle
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import as_square


def add_shape(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("a board of another shape").add_argument
    add("--without", type=spellings.squares, action="extend", metavar="SQ,SQ", help="leave these squares out")
    add(
        "--mask",
        metavar="FILE",
        help="a picture that Pillow reads. The board is its opaque part, or if nothing is clear, its dark or "
        "coloured part. It is trimmed so that it has a closed tour, before any --timeout begins",
    )
    add(
        "--size",
        type=spellings.count,
        metavar="N",
        help="the squares along the picture's longer side, up to 2000 (default: one a pixel, up to 100)",
    )
    add("--invert", action="store_true", help="take the rest of the picture instead")
    add(
        "--no-trim",
        action="store_true",
        help="keep all the picture's squares; any piece but the knight needs this",
    )


def shaped(board: Board | Puzzle | None, options: Namespace) -> Board | Puzzle | None:
    """The board that the other options gave, if any, with these options applied."""
    if options.mask is not None:
        if board is not None:
            raise ValueError("--mask gives the whole board: leave out the other one, and give --size N")
        return _from_picture(options)
    if options.size is not None or options.invert or options.no_trim:
        raise ValueError("--size, --invert and --no-trim are about a picture, so they need --mask FILE")
    if options.without is None:
        return board
    if isinstance(board, Puzzle):
        return Puzzle(_without(board.board, options), board.clues)
    return _without(board or Board(8), options)


def _without(board: Board, options: Namespace) -> Board:
    holes = {
        as_square(square, board.rows, board.cols, "each of --without") for square in options.without or ()
    }
    return without(board, holes)


def _from_picture(options: Namespace) -> Board:
    from knighttour._cli.masks import read_picture
    from knighttour._masks import squares_to_trim

    if options.piece not in (None, KNIGHT) and not options.no_trim:
        raise ValueError(f"trimming is for the knight alone, so with {a_piece(options.piece)} give --no-trim")
    mask, part = read_picture(options.mask, options.size, options.invert)
    board = _without(Board.from_mask(mask), options)
    note(f"read the {part} part of {options.mask} as {len(board):,} squares of {board.rows}x{board.cols}")
    if options.no_trim:
        return board
    with progress("trimming"):
        lost = squares_to_trim(board._core, board.holes)
    if lost:
        note(f"trimmed {len(lost):,} of them, so that there is a closed tour")
    return without(board, lost)
