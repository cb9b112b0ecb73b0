"""Puts a puzzle, its answer and the files beside this one into a page that needs nothing else."""

from __future__ import annotations

import re
from collections.abc import Mapping
from hashlib import sha256

from knighttour._board import Board
from knighttour._output.browser.inlining import App, board_data, page
from knighttour._output.drawing.style import as_style, given_options
from knighttour._output.playing.answer import answer_to
from knighttour._validate.naming import option
from knighttour._validate.pieces import a_piece, piece_rule
from knighttour._validate.squares import Square

MOST_SQUARES = 2500  # With the holes, since each is an element of the page.

_MODEL = ("game.js", "storage.js", "hand.js", "words.js", "play.js")
_VIEW = ("marks.js", "cells.js", "tray.js", "zoom.js", "screen.js", "controls.js")
_APP = App("knighttour._output.playing", "puzzle", _MODEL + _VIEW)

_LONGEST_TITLE = 30  # More may be cut short on a phone.
_PAIR_AFTER_NAME = re.compile(r"(?<=\d) \(\d+, \d+\)")  # The page labels its squares by name alone.


def caption_of(options: Mapping[str, object]) -> str:
    """The other options of a picture mean nothing here, and are refused."""
    for name, value in given_options(options).items():
        if name != "caption" and (name, value) != ("animate", False):
            raise ValueError(
                f"{option(f'{name}=')} is for pictures: a page to play on takes only {option('caption=')}"
            )
    return as_style(options).caption.strip()


def no_solution_on_page() -> ValueError:
    return ValueError("a page to play on does not show the solution: save that as a picture or as text")


def check_size(board: Board) -> None:
    if board.rows * board.cols > MOST_SQUARES:
        raise ValueError(
            f"a page to play on has at most {MOST_SQUARES:,} squares, with the holes, "
            f"not {board.rows} by {board.cols}"
        )


def puzzle_html(board: Board, clues: Mapping[Square, int], options: Mapping[str, object]) -> str:
    check_size(board)
    caption = caption_of(options)
    title = caption.partition("\n")[0] or f"{a_piece(board.leaps).capitalize()}'s tour"
    rule = piece_rule(board.leaps)
    texts = {
        "rule": f"Fill in 1 to {len(board)}, each a move from the one before. {rule[0].upper()}{rule[1:]}.",
        "caption": "" if caption == title and len(title) <= _LONGEST_TITLE else caption,
    }
    return page(title, _APP.fragment(title, _data(board, clues), texts))


def _data(board: Board, clues: Mapping[Square, int]) -> dict[str, object]:
    solution, hints = answer_to(board, clues)
    puzzle = {
        "board": board_data(board),
        "moves": board._core.moves,
        "clues": sorted(clues.values()),
        "solution": solution,
    }
    return {
        **puzzle,
        "key": f"knighttour-puzzle-{sha256(repr(puzzle).encode()).hexdigest()[:32]}",
        "aMove": f"{a_piece(board.leaps)}'s move",
        "deductions": [
            {"step": hint.step, "message": _PAIR_AFTER_NAME.sub("", hint.message)} for hint in hints
        ],
    }
