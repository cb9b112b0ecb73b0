"""How near some numbers come to a tour."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import knightcore.model
from knightcore.convert import survey_numbers, survey_pairs
from knighttour._reading.tours.cells import Ints
from knighttour._reading.written import Grid, Walk
from knighttour._validate.pieces import Leaps

LEAST_SIDE = 3  # A narrower board has a knight's tour only if most of its cells are holes.
LEAST_LIST = 3  # Squares. A title may name a start and an end.
LEAST_TOUR = 8  # The ring around the centre of 3x3.


class Survey(NamedTuple):
    moves: int  # The steps that are a legal move from the one before.
    length: int  # The squares of a list, or the positive numbers of a grid.
    distinct: int  # Of a grid, how many different numbers could be steps. Of a list, its length.

    @property
    def is_near(self) -> bool:
        return 2 * self.moves > self.length - 1 > 0

    @property
    def is_legal(self) -> bool:
        return self.moves == self.length - 1


class Piece:
    """Measures walks before the size of their board is known."""

    def __init__(self, leaps: Leaps) -> None:
        self.leaps = leaps
        self._mover = knightcore.model.Board(1, 1, (), leaps)

    def survey(self, written: Grid | Walk) -> Survey:
        if isinstance(written, Grid):
            return self.survey_cells(written.numbers, written.cols)
        length = len(written.pairs) // 8
        return Survey(survey_pairs(written.pairs, self._mover)[0], length, length)

    def survey_cells(self, cells: Ints | bytes, cols: int) -> Survey:
        return Survey(*survey_numbers(bytes(cells), cols, self._mover))

    def reach(self, pairs: Ints | bytes) -> tuple[int, int]:
        """The highest row and the highest column."""
        return survey_pairs(bytes(pairs), self._mover)[1:]

    def is_move(self, one: Sequence[int], other: Sequence[int]) -> bool:
        return self.survey(Walk(array("i", [*one, *other]).tobytes())).is_legal


def squares_in(pairs: Ints | bytes) -> Ints:
    """Each pair as one int64, to compare and to count."""
    return array("q", bytes(pairs))


def counts_up(numbers: Sequence[int]) -> bool:
    return all(after == before + 1 for before, after in pairwise(numbers))


def are_mostly_distinct(numbers: Sequence[int]) -> bool:
    return 4 * len(set(numbers)) > 3 * len(numbers)
