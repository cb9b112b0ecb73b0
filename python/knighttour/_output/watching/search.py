"""A search to be traced, as plain data."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from knightcore.backtrack import CODES_PER_ACTION, Tracer
from knightcore.backtrack.ties import Ties
from knightcore.model import Problem
from knightcore.runtime import Budget
from knighttour._board import Board, closes, describe_board
from knighttour._validate.arguments import NO_LIMIT, Move
from knighttour._validate.pieces import piece_rule
from knighttour._validate.squares import Square, square_name

METHODS = {"literal": "Backtracking", "warnsdorff": "Warnsdorff's rule", "pruned": "Pruned backtracking"}
# By an event's code.
ACTIONS = tuple(action for action in ("place", "undo", "skip") for _move in range(CODES_PER_ACTION))

_MOST_TURNS = 4096


class Search(NamedTuple):
    board: Board
    start: Square
    closed: bool | None
    moves: tuple[Move, ...]
    method: str
    ties: Ties
    seed: int
    max_placements: int | None

    @property
    def title(self) -> str:
        goal = {None: "", True: ", for a closed tour", False: ", for an open tour"}[self.closed]
        start = square_name(self.start, self.board.rows)
        return f"{METHODS[self.method]} on {describe_board(self.board)} from {start}{goal}"

    @property
    def no_tour(self) -> str:
        kind = {None: "", True: "closed ", False: "open "}[self.closed]
        return f"There is no {kind}tour from {square_name(self.start, self.board.rows)}"

    @property
    def rule(self) -> str:
        """A sentence on how the piece moves. The knight needs none."""
        return "" if self.board._core.is_knight else f"{piece_rule(self.board.leaps).capitalize()}."

    def problem(self) -> Problem:
        return Problem(self.board._core, [(0, self.start[0] * self.board.cols + self.start[1])], self.closed)

    def is_tour(self, length: int, last: Square) -> bool:
        """Whether a walk of the search that is so long, and ends there, is what it looks for."""
        return length == len(self.board) and self.closed in (None, closes(self.board, self.start, last))

    def batches(self) -> Iterator[memoryview]:
        """The events, as the code, row, column and step of each. The first few cost little."""
        ties = self.ties if self.method == "warnsdorff" else None
        limit = self.max_placements or NO_LIMIT
        tracer = Tracer(self.problem(), self.moves, Budget(), limit, self.method == "pruned", ties, self.seed)
        turns = 1
        while batch := tracer.read(turns):
            yield memoryview(batch).cast("i")
            turns = min(4 * turns, _MOST_TURNS)
