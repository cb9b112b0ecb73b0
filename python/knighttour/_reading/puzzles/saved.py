"""Reads a puzzle from the JSON that `save` writes. A tour's JSON is a puzzle with every number filled in."""

from collections.abc import Mapping
from typing import Any

from knighttour._board import Board
from knighttour._output.text import JSON_FORMAT, PUZZLE_JSON
from knighttour._puzzle import Puzzle
from knighttour._reading.faults import Demands, judge
from knighttour._reading.tours.saved import check_version, damaged, read_saved, saved_leaps
from knighttour._tour import Tour
from knighttour._validate.arguments import shown, wrong
from knighttour._validate.naming import option
from knighttour._validate.pieces import Leaps, a_piece


def saved_puzzle(documents: list[Mapping[str, Any]], leaps: Leaps | None) -> Puzzle:
    """`leaps` are those that the caller asked for, if any."""
    if len(documents) > 1:
        raise ValueError(f"the JSON holds {len(documents):,} puzzles or tours, but only one can be read")
    [document] = documents
    puzzle = _filled_in(document) if document["format"] == JSON_FORMAT else _puzzle(document)
    if leaps not in (None, puzzle.board.leaps):
        own = a_piece(puzzle.board.leaps)
        raise ValueError(f"the JSON is for {own}, but {option('piece=')} names another piece: leave it out")
    return puzzle


def _filled_in(document: Mapping[str, Any]) -> Puzzle:
    try:
        tour = judge(read_saved(document), Demands()).result
    except TypeError as error:
        raise damaged(error) from None
    if not isinstance(tour, Tour):
        raise ValueError(f"the JSON was saved from a tour, and no longer holds one: {tour}")
    return Puzzle(tour.board, tour.grid)


def _puzzle(document: Mapping[str, Any]) -> Puzzle:
    check_version(document, PUZZLE_JSON)
    try:
        grid = _grid(document)
        holes = [
            (row, col) for row, cells in enumerate(grid) for col, cell in enumerate(cells) if cell is None
        ]
        return Puzzle(Board(len(grid), len(grid[0]), holes, piece=saved_leaps(document.get("leaps"))), grid)
    except (TypeError, ValueError) as error:
        raise damaged(error) from None


def _grid(document: Mapping[str, Any]) -> list[list[Any]]:
    grid, rows, cols = (document.get(key) for key in ("grid", "rows", "cols"))
    if not isinstance(grid, list) or not grid or not all(isinstance(row, list) for row in grid):
        raise wrong(ValueError, '"grid"', "a list of rows", grid)
    if len(grid) != rows or any(len(row) != cols for row in grid):
        raise ValueError(f'"grid" does not have the size that "rows" and "cols" give, {shown((rows, cols))}')
    return grid
