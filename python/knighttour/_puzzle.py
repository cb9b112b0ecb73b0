"""The Puzzle value."""

from __future__ import annotations

from dataclasses import dataclass, field

from knighttour._board import Board
from knighttour._validate.squares import Square


@dataclass(frozen=True)
class Puzzle:
    """A board with numbered squares. Functions that take a board take a Puzzle, with its clues.

    >>> Puzzle(Board(5), {(0, 0): 1}).clues
    {(0, 0): 1}
    """

    __module__ = "knighttour"

    board: Board
    clues: dict[Square, int] = field(default_factory=dict, hash=False)
