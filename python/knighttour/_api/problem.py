"""Turns a board and its constraints, however spelled, into the core's one Problem value."""

from __future__ import annotations

from collections.abc import Iterable

from knightcore.model import Problem
from knightcore.runtime import Budget
from knighttour._api.moves import as_moves, as_symmetry
from knighttour._api.pins import Pin, prefix_pins, timed_clue_pins
from knighttour._board import Board, BoardLike, as_board, as_free_square
from knighttour._clues import Clues as Clues
from knighttour._puzzle import Puzzle
from knighttour._validate.arguments import as_closed, as_flag
from knighttour._validate.naming import option, spelled
from knighttour._validate.squares import SquareLike

BoardOrPuzzle = BoardLike | Puzzle
Prefix = Iterable[SquareLike]


def as_problem(
    board: object,
    start: object = None,
    end: object = None,
    closed: object = None,
    prefix: object = None,
    clues: object = None,
    budget: Budget | None = None,
    *,
    symmetry: object = None,
    using: object = None,
    avoiding: object = None,
) -> tuple[Board, Problem]:
    checked, pins = _board_and_pins(board, budget)
    if start is not None:
        pins.append((0, as_free_square(start, checked, "start")))
    if end is not None:
        pins.append((len(checked) - 1, as_free_square(end, checked, "end")))
    if prefix is not None:
        pins += prefix_pins(prefix, checked, budget or Budget())
    if clues is not None:
        pins += timed_clue_pins(clues, checked, budget or Budget())
    used = () if using is None else as_moves(using, checked, "using", budget or Budget())
    avoided = () if avoiding is None else as_moves(avoiding, checked, "avoiding", budget or Budget())
    return checked, Problem(checked._core, pins, as_closed(closed), as_symmetry(symmetry), used, avoided)


def with_start(problem: Problem, start: object, board: Board) -> Problem:
    """For a caller that must tell `start` from a clue or a prefix, which can fix the first step too."""
    if start is None:
        return problem
    first: list[Pin] = [(0, as_free_square(start, board, "start"))]
    return problem.repinned(first + problem.pins)


def _board_and_pins(value: object, budget: Budget | None = None) -> tuple[Board, list[Pin]]:
    if isinstance(value, Puzzle):
        board = as_board(value.board)
        return board, timed_clue_pins(value.clues, board, budget or Budget())
    return as_board(value), []


def as_directed(directed: object, problem: Problem) -> bool:
    is_directed = as_flag(directed, "directed")
    if not is_directed and problem.pins:
        rule = spelled("directed must be True", "--undirected cannot go")
        raise ValueError(f"{rule} with start, end, prefix or clues, which give a tour its direction")
    return is_directed


def as_distinct(distinct: object, problem: Problem) -> bool:
    is_distinct = as_flag(distinct, "distinct")
    if is_distinct and (problem.pins or problem.using or problem.avoiding):
        raise ValueError(
            f"{option('distinct')} goes with {option('closed')} and {option('symmetry')} only: start, end, "
            "prefix, clues, using and avoiding name squares, and so tell a tour from its mirror image"
        )
    return is_distinct
