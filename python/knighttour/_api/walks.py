"""The frame around a square-by-square search, shared by the compiled searches and the baseline."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from knightcore.model import Problem
from knightcore.proofs import check_quickly
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Impossible, Unsolved
from knighttour._api.explain import public_error
from knighttour._api.problem import as_problem
from knighttour._board import Board
from knighttour._tour import Tour, new_tour
from knighttour._validate.arguments import Move, as_order, as_seconds, wrong
from knighttour._validate.squares import ACCEPTED_SQUARES


class Request(NamedTuple):
    """The checked arguments of a search."""

    board: Board
    problem: Problem
    moves: tuple[Move, ...]
    timeout: float


def as_request(board: object, start: object, order: object, closed: object, timeout: object) -> Request:
    if start is None:
        raise wrong(TypeError, "start", ACCEPTED_SQUARES, start)
    checked, problem = as_problem(board, start, closed=closed)
    check_no_clues(problem)
    return Request(checked, problem, as_order(order), as_seconds(timeout))


def check_no_clues(problem: Problem) -> None:
    if len(problem.pins) > (problem.start >= 0):
        raise ValueError(
            "board must have no clues for this search, apart from a 1 on the start that is given; "
            "solve() and count() take any clues"
        )


def run_walk(
    search: Callable[[Request, int], tuple[bytes, int]],
    request: Request,
    limit: int,
    prove_first: bool = False,
) -> Tour:
    problem = request.problem
    try:
        if prove_first:
            check_quickly(problem)
        return new_tour(request.board, *search(request, limit))
    except Impossible as proof:
        raise public_error(_plainest(proof, problem), problem, Budget(request.timeout)) from None
    except Unsolved as outcome:
        raise public_error(outcome, problem) from None


def _plainest(proof: Impossible, problem: Problem) -> Impossible:
    """An exhausted search is a proof, but a quick proof also says why."""
    placements = proof.placements or 0
    try:
        check_quickly(problem)
    except Impossible as plainer:
        proof = plainer
    proof.placements = placements
    return proof
