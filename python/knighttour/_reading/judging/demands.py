"""What a caller asks of a tour."""

from collections.abc import Sequence
from typing import NamedTuple

from knighttour._board import Board
from knighttour._validate.pieces import Leaps
from knighttour._validate.squares import SquareLike


class Demands(NamedTuple):
    board: Board | None = None
    clues: Sequence[tuple[int, int]] = ()  # Each is a step from 0, and the index of its square.
    start: SquareLike | None = None
    end: SquareLike | None = None
    closed: bool | None = None
    first: int | None = None
    leaps: Leaps | None = None  # Those of the board, if there is one. None leaves the piece to the input.
