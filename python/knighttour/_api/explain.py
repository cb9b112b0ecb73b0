"""Puts the core's proofs and limits into words."""

from __future__ import annotations

from knightcore.dispatch import exists_at_a_glance, working_start
from knightcore.model import KNIGHT, NAMED_SYMMETRIES, Problem
from knightcore.proofs import check_quickly
from knightcore.runtime import Budget
from knightcore.runtime.outcomes import Impossible, Limit, Proof, Stopped, Unsolved
from knighttour._api.explain_moves import MOVE_PROOFS, ONLY_IF_CLOSED
from knighttour._api.explain_piece import remark_on
from knighttour._errors import GaveUpError, KnightTourError, NoTourError, Reason
from knighttour._validate.naming import option, spelled
from knighttour._validate.pieces import Leaps, a_piece, for_piece, piece_name
from knighttour._validate.squares import describe_square

_ALTERNATES = "{a_piece} changes colour with every move"
_FOUR_LINES = (
    "on a board four squares wide, every move from the two outer lines lands in the two inner lines, which "
    "have just as many squares. A tour that went outer, inner, outer all the way would meet the outer "
    "squares of one colour only. So it must make one move from inner to inner"
)

# In a template, s holds the proof's squares, n its numbers, `squares` lists the squares,
# and `others` all but the first. `piece` is as in "king", and `a_piece` has its article.
_PROOFS = {
    **MOVE_PROOFS,
    Proof.STEP_ON_TWO_SQUARES: (Reason.CONSTRAINTS, "step {n[0]} cannot be both {s[0]} and {s[1]}"),
    Proof.SQUARE_WITH_TWO_STEPS: (Reason.CONSTRAINTS, "{s[0]} cannot be both step {n[0]} and step {n[1]}"),
    Proof.ENDS_APART: (Reason.CONSTRAINTS, "its ends, {s[0]} and {s[1]}, are not {a_piece}'s move apart"),
    Proof.ENDS_ADJACENT: (
        Reason.CONSTRAINTS,
        "its ends, {s[0]} and {s[1]}, are {a_piece}'s move apart, which would make it closed",
    ),
    Proof.OUT_OF_REACH: (
        Reason.CONSTRAINTS,
        "{a_piece} on {s[0]} at step {n[0]} cannot be on {s[1]} at step {n[1]}",
    ),
    Proof.COLOURS_UNBALANCED: (
        Reason.COLOURS,
        _ALTERNATES + ", so the two colours may differ by one square at most, "
        "but the board has {n[0]} squares of one colour and {n[1]} of the other",
    ),
    Proof.CLOSED_AND_ODD: (
        Reason.COLOURS,
        _ALTERNATES + ", so a round trip has an even number of squares, but the board has {n[0]}",
    ),
    Proof.COLOUR_OF_AN_END: (
        Reason.COLOURS,
        _ALTERNATES + ". The board has {n[0]} squares of one colour and {n[1]} of the other, so a tour "
        "must start and end on the colour that has {n[0]}, but {s[0]} has the other colour",
    ),
    Proof.COLOUR_OF_A_STEP: (
        Reason.COLOURS,
        _ALTERNATES + ". The board has {n[0]} squares of one colour and {n[1]} of the other, so the odd "
        "steps are on the colour that has {n[0]}, and {s[0]} has the wrong colour for step {n[2]}",
    ),
    Proof.COLOURS_OF_TWO_STEPS: (
        Reason.COLOURS,
        _ALTERNATES + ", so with step {n[0]} on {s[0]}, {s[1]} has the wrong colour for step {n[1]}",
    ),
    Proof.TOO_NARROW: (Reason.SHAPE, "on a board of width {n[0]}, a knight cannot reach every square"),
    Proof.TOO_SMALL: (Reason.SHAPE, "3x3, 3x5, 3x6 and 4x4 are too cramped for any tour"),
    Proof.TOO_SMALL_TO_CLOSE: (Reason.SHAPE, "3x4 and 3x8 have open tours only (Schwenk's theorem)"),
    Proof.TOO_SHORT_TO_CLOSE: (Reason.SHAPE, "a closed tour needs at least {n[0]} squares"),
    Proof.FOUR_LINES: (
        Reason.FOUR_BY_N,
        _FOUR_LINES + ", and start and end in the outer lines, but {s[0]} is in an inner one",
    ),
    Proof.FOUR_LINES_STEP: (
        Reason.FOUR_BY_N,
        _FOUR_LINES + ", halfway through. That fixes which steps are in the outer lines, "
        "and {s[0]} is in the wrong line for step {n[0]}",
    ),
    Proof.FOUR_LINES_CLOSED: (
        Reason.FOUR_BY_N,
        _FOUR_LINES + ", and then it has no inner square left for the way back to its start",
    ),
    Proof.ENDS_TRAPPED: (
        Reason.SHAPE,
        "the squares at that end of the board have so few neighbours that their moves are forced, "
        "and those moves lead from {s[0]} to {s[1]} before the other squares are visited",
    ),
    Proof.END_IS_NEEDED: (
        Reason.NEIGHBOURS,
        "the corners {s[1]} and {s[2]} have just two neighbours each, and {s[0]} is one of them for both. "
        "An end has only one move, so a tour with one end on {s[0]} has its other end on one "
        "of those corners, "
        "and is closed",
    ),
    Proof.NO_WAY_IN: (Reason.NEIGHBOURS, "no move is left that leads to {s[0]}"),
    Proof.NO_WAY_ON: (Reason.NEIGHBOURS, "{s[0]} has no neighbour left to go on to"),
    Proof.DEAD_END: (
        Reason.NEIGHBOURS,
        "{s[0]} has only one neighbour to use, so it would have to be an end of the tour, and "
        "it cannot be one",
    ),
    Proof.DEAD_ENDS: (
        Reason.NEIGHBOURS,
        "{squares} have only one neighbour to use, so each would have to be an end, "
        "but the number of free ends is {n[0]}",
    ),
    Proof.OVERUSED: (
        Reason.NEIGHBOURS,
        "{others} have so few neighbours that each needs a move to or from {s[0]}, which has "
        "only {n[0]} to give",
    ),
    Proof.PIECES: (
        Reason.DISCONNECTED,
        "the squares to be visited fall into separate pieces: no {piece}'s walk leads from {s[0]} to {s[1]}",
    ),
    Proof.NO_COVER: (
        Reason.NO_COVER,
        "every square needs a way in and a way out, but {squares} share too few neighbours for that "
        "(there is no cycle cover)",
    ),
    Proof.EXHAUSTED: (Reason.EXHAUSTED, "a complete search ruled out every possibility"),
}

# The argument that sets each limit, and what to say when it runs out. b holds the numbers as sizes.
_LIMITS = {
    Limit.TIMEOUT: ("timeout", "gave up at the timeout of {n[0]:g} s"),
    Limit.MAX_PLACEMENTS: ("max_placements", "gave up at {argument}; there may still be a tour"),
    Limit.MAX_BACKTRACKS: (
        "max_backtracks",
        "gave up at {argument}; there may still be a tour, which {solve} would find",
    ),
    Limit.MEMORY_RAN_OUT: (
        "max_memory",
        "this count needs roughly {b[0]}, and used up the {b[1]} that {argument} and the free memory allow",
    ),
    Limit.NEEDS_MORE_MEMORY: (
        "max_memory",
        "this count would need roughly {b[0]}, but {argument} and the free memory allow {b[1]}; "
        "passes need at least 256 MB",
    ),
    Limit.TOO_MANY_PASSES: (
        "max_memory",
        "this count would need roughly {b[0]} for one pass, and more than a day for passes "
        "in the {b[1]} that {argument} and the free memory allow",
    ),
    Limit.TOO_WIDE: (
        "max_memory",
        "this count is out of reach at any {argument}: the board is too wide to sweep{for_piece}, "
        "and has too many tours to list",
    ),
    Limit.DRAWS_NEED_MEMORY: (
        "max_memory",
        "exactly uniform draws need more than the {b[0]} of memory allowed here: raise {argument}, "
        "or add constraints. For varied tours that are not equally likely, use {seeded}",
    ),
    Limit.DRAWS_OUT_OF_REACH: (
        "max_memory",
        "exactly uniform draws are out of reach at any {argument}: the board is too wide to sweep"
        "{for_piece}, and has too many tours to list. For varied tours that are not equally likely, "
        "use {seeded}",
    ),
    Limit.TOO_MANY_TO_LIST: (
        "timeout",
        "this count is out of reach at any timeout: tours with clues are counted one by one, "
        "and there are roughly {n[0]:.0e}",
    ),
}

_MOST_SQUARES_NAMED = 6

START_WORKS = " Starting from {} works."
START_HAS_A_TOUR = " Starting from {}, there is a tour."  # For a search that may not find it.


def public_error(
    outcome: Unsolved, problem: Problem, budget: Budget | None = None, start_advice: str = ""
) -> KnightTourError:
    """A proof may come with advice, which is tried first, within the budget.

    `start_advice` is the wording for another start. Give it only where `start` alone fixes the first step.
    """
    if isinstance(outcome, Impossible):
        advice = _advice(outcome, problem, budget or Budget(), start_advice)
        reason, _ = _PROOFS[outcome.proof]
        message = f"{_request(problem)}: {why(outcome, problem)}.{advice}"
        return NoTourError(message, reason, outcome.placements)
    assert isinstance(outcome, Stopped)
    error = gave_up(outcome, problem.board.leaps)
    if outcome.path is not None:
        error._packed_walk = problem.board.cols, outcome.path
    return error


def gave_up(stopped: Stopped, leaps: Leaps = KNIGHT) -> GaveUpError:
    limit, template = _LIMITS[stopped.limit]
    message = template.format(
        n=stopped.numbers,
        b=[*map(_as_size, stopped.numbers)],
        argument=limit if limit == "timeout" else option(limit),
        for_piece=for_piece(leaps),
        seeded=spelled("solve(seed=...)", "solve --seed"),
        solve=spelled("solve()", "--method auto"),
    )
    return GaveUpError(message, limit, placements=stopped.placements)


def _as_size(size: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB", "TB"):
        if size < 1000:
            return f"{size:.4g} {unit}"
        size /= 1000
    return f"{size:.4g} PB"


def _advice(proof: Impossible, problem: Problem, budget: Budget, start_advice: str) -> str:
    if proof.proof in ONLY_IF_CLOSED:
        return _advice_to_close(ONLY_IF_CLOSED[proof.proof], problem, budget)
    start = working_start(problem, budget) if start_advice else None
    return "" if start is None else start_advice.format(_describe(start, problem))


def _advice_to_close(wanted: str, problem: Problem, budget: Budget) -> str:
    closed, closed_problem = spelled("closed=True", "--closed"), problem.with_closed(True)
    try:
        check_quickly(closed_problem)
    except Impossible as proof:
        return f" With {closed} there is none either: {why(proof, closed_problem)}."
    exists = exists_at_a_glance(closed_problem, budget)
    if exists is None:
        return f" Only a closed tour could have {wanted}, but there may be none of those either."
    if not exists:
        return f" With {closed} there is none either."
    instead = spelled("", " in place of --open") if problem.closed is False else ""
    return f" Only a closed tour could have {wanted}: pass {closed}{instead}."


def why(proof: Impossible, problem: Problem) -> str:
    names = [_describe(square, problem) for square in proof.squares[:_MOST_SQUARES_NAMED]]
    if len(proof.squares) > len(names):
        names.append(f"{len(proof.squares) - len(names):,} more")
    _, template = _PROOFS[proof.proof]
    words = template.format(
        piece=piece_name(problem.board.leaps),
        a_piece=a_piece(problem.board.leaps),
        s=names,
        n=proof.numbers,
        squares=_listed(names),
        others=_listed(names[1:]),
        required="the required moves and their images" if problem.symmetry else "the required moves",
    )
    return words + remark_on(proof, problem.board)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _describe(square: int, problem: Problem) -> str:
    return describe_square(divmod(square, problem.board.cols), problem.board.rows)


def _request(problem: Problem) -> str:
    board = problem.board
    kind = {None: "", True: "closed ", False: "open "}[problem.closed]
    whose = "" if board.is_knight else f"{piece_name(board.leaps)}'s "
    words = f"no {kind}{whose}tour of {board.rows}x{board.cols}"
    if board.length < board.area:
        words += " with these holes"
    if problem.start >= 0:
        words += f" from {_describe(problem.start, problem)}"
    if problem.end >= 0 and board.length > 1:
        words += f" to {_describe(problem.end, problem)}"
    if any(0 < step < board.length - 1 for step, _ in problem.pins):
        words += " through the given squares"
    for name, symmetry in NAMED_SYMMETRIES.items():
        if symmetry == problem.symmetry:
            words += f" with {name} symmetry"
    verbs = [verb for verb, moves in (("uses", problem.using), ("avoids", problem.avoiding)) if moves]
    if verbs:
        words += f" that {_listed(verbs)} the given moves"
    return words
