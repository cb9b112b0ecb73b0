"""The numbers that are written so far, and the words for them."""

from __future__ import annotations

from collections.abc import Iterable

from knighttour._board import Board
from knighttour._clues import Pin
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import describe_square


class Sheet:
    """Steps count from 0 and squares are the core's numbers, as in a pin. The words count from 1."""

    def __init__(self, board: Board, pins: Iterable[Pin]) -> None:
        self.board = board
        self.square_at = dict(pins)
        self.a_move = f"{a_piece(board.leaps)}'s move"

    def is_full(self) -> bool:
        return len(self.square_at) == len(self.board)

    def sides(self, step: int) -> tuple[int | None, int | None]:
        """The nearest known steps before and after this one."""
        earlier, later = range(step - 1, -1, -1), range(step + 1, len(self.board))
        before = next((other for other in earlier if other in self.square_at), None)
        after = next((other for other in later if other in self.square_at), None)
        return before, after

    def square(self, square: int) -> str:
        """As in "b3 (5, 1)"."""
        return describe_square(divmod(square, self.board.cols), self.board.rows)

    def number(self, step: int) -> str:
        """As in "7 on b3 (5, 1)"."""
        return f"{step + 1} on {self.square(self.square_at[step])}"

    def gap(self, step: int) -> str:
        """The gap of an unknown step, as in "from 7 on b3 (5, 1) to 10 on a1 (7, 0)"."""
        before, after = self.sides(step)
        if before is None and after is not None:
            return f"from {self.number(after)} back to 1"
        start = "1" if before is None else self.number(before)
        end = str(len(self.board)) if after is None else self.number(after)
        return f"from {start} to {end}"
