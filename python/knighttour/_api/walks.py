"""The frame around a square-by-square search, shared by the compiled searches and the baseline."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from knightcore.backtrack.ties import Ties
from knightcore.model import Problem
from knightcore.proofs import check_quickly
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Impossible, Stopped
from knighttour._api.explain import START_HAS_A_TOUR, public_error
from knighttour._api.problem import as_problem, with_start
from knighttour._board import Board
from knighttour._tour import Tour, new_tour
from knighttour._validate.arguments import Move, as_seconds, as_seed, wrong
from knighttour._validate.orders import as_order
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import ACCEPTED_SQUARES

_TIES = {ties.value: ties for ties in Ties}


class Request(NamedTuple):
    """The checked arguments of a search."""

    board: Board
    problem: Problem
    moves: tuple[Move, ...]
    timeout: float
    is_start_free: bool  # No clue fixes it, so an error may advise another.


def as_request(board: object, start: object, order: object, closed: object, timeout: object) -> Request:
    if start is None:
        raise wrong(TypeError, "start", ACCEPTED_SQUARES, start)
    checked, rest = as_problem(board, closed=closed)
    problem = with_start(rest, start, checked)
    check_no_clues(problem)
    moves = as_order(order, checked.leaps)
    return Request(checked, problem, moves, as_seconds(timeout), rest.start < 0)


def check_no_clues(problem: Problem) -> None:
    if len(problem.pins) > (problem.start >= 0):
        raise ValueError(
            "board must have no clues for this search, apart from a 1 on the start that is given; "
            "solve() and count() take any clues"
        )


def as_ties(ties: object, seed: object, request: Request) -> tuple[Ties, int]:
    """The rule, and its seed. Random ties with no seed get a fresh one."""
    if not (isinstance(ties, str) and ties in _TIES):
        kind = ValueError if isinstance(ties, str) else TypeError
        raise wrong(kind, "ties", "one of " + ", ".join(map(repr, _TIES)), ties)
    rule = _TIES[ties]
    if rule is Ties.SQUIRREL_CULL:
        _check_for_squirrel_and_cull(request.board, request.problem.start)
    return rule, as_seed_or_fresh(seed) if rule is Ties.RANDOM else as_seed(seed) or 0


def _check_for_squirrel_and_cull(board: Board, start: int) -> None:
    if not board._core.is_knight:
        raise ValueError(f"Squirrel and Cull's ties are for the knight alone, not for {a_piece(board.leaps)}")
    if board.rows != board.cols or board.holes or start != 0:
        raise ValueError(
            "Squirrel and Cull's ties are only for a square board with no holes, "
            "from the top left corner, (0, 0)"
        )


def as_seed_or_fresh(seed: object) -> int:
    number = as_seed(seed)
    return int.from_bytes(os.urandom(8), "little") if number is None else number


def run_walk(
    search: Callable[..., tuple[bytes, int]], request: Request, *settings: object, prove_first: bool = False
) -> Tour:
    """Call `search(request, *settings)`, and turn what it gives into a Tour or a public error."""
    problem = request.problem
    try:
        if prove_first:
            check_quickly(problem)
        return new_tour(request.board, *search(request, *settings))
    except Impossible as proof:
        advice = START_HAS_A_TOUR if request.is_start_free else ""
        raise public_error(_plainest(proof, problem), problem, Budget(request.timeout), advice) from None
    except Stopped as stopped:
        stopped.placements = stopped.placements or 0  # The time may run out before the first.
        raise public_error(stopped, problem) from None


def _plainest(proof: Impossible, problem: Problem) -> Impossible:
    """An exhausted search is a proof, but a quick proof also says why."""
    placements = proof.placements or 0
    try:
        check_quickly(problem)
    except Impossible as plainer:
        proof = plainer
    proof.placements = placements
    return proof
