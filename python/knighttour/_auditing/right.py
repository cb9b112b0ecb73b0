"""The words for a right log: how it ends, its order, whether a tour exists, and how long it will take."""

from __future__ import annotations

from collections.abc import Iterator

from knightcore.replay import Replay
from knightcore.replay.orders import is_only_order
from knighttour._api.estimate import estimate
from knighttour._api.solve import exists, solve
from knighttour._auditing.log import MOST_OTHER_TEXT, Reading, Stop
from knighttour._board import Board, describe_board
from knighttour._errors import GaveUpError, NoTourError
from knighttour._output.figures import USUAL_RATES, rounded, usual_times
from knighttour._validate.arguments import Move
from knighttour._validate.naming import option
from knighttour._validate.orders import ORDERS, as_order
from knighttour._validate.squares import Square, describe_square

_SECONDS_TO_DECIDE = 0.5
_SECONDS_TO_ESTIMATE = 1.5

Order = tuple[Move, ...]


def describe_search(board: Board, replay: Replay, order: Order | None, reading: Reading) -> str:
    count = (
        "Its one placement follows"
        if replay.placements == 1
        else f"All {replay.placements:,} placements follow"
    )
    is_over = replay.open_depth() == 0 or replay.depth == len(board)
    lines = [
        f"The log is right. {count} a depth-first search of {describe_board(board)}.",
        " ".join([*_why_reading_stopped(reading), *_ending(board, replay, reading)]),
        *_doubt_about_start(board, replay),
        _order(board, replay, order),
        *_prospects(board, replay, None if is_over else order),
    ]
    return "\n".join(lines)


def _why_reading_stopped(reading: Reading) -> Iterator[str]:
    if reading.stop is not Stop.END:
        yield {
            Stop.CUT: "Its last line seems to be cut off, and was left out.",
            Stop.LIMIT: f"The audit stopped at its limit, which {option('limit')} sets.",
            Stop.SLOW: "The audit stopped waiting, since placements came slowly or not at all. Look for a "
            "pause, a loop that never ends, or output that is not flushed.",
            Stop.OTHER_TEXT: f"The audit stopped after {MOST_OTHER_TEXT >> 20} MiB of text with no "
            "placement. Look for a loop that never ends.",
            Stop.INTERRUPT: "The audit was interrupted.",
        }[reading.stop]


def _ending(board: Board, replay: Replay, reading: Reading) -> Iterator[str]:
    start, last = (describe_square(replay.square(index), board.rows) for index in (0, replay.depth - 1))
    if replay.starts > 1:
        yield f"It tries {replay.starts:,} starts in turn."
    if replay.depth == len(board):
        yield f"It ends with a tour, from {start} to {last}."
    elif replay.open_depth() == 0:
        yield f"It ends when every walk from {start} has been tried."
    else:
        filled = f"{replay.depth:,} of {len(board):,} squares filled"
        yield f"It ends in the middle of the search, on {last}, with {filled}."
        if reading.stop is Stop.END and not replay.tours:
            yield f"If the program ended there by itself, {_why_so_early(board, replay)}"
    if replay.tours and replay.first_tour_at < replay.placements:
        yield (
            f"It completes a tour at placement {replay.first_tour_at:,} and goes on, to "
            f"{replay.tours:,} in all, with {replay.closed_tours:,} closed. That is right if it lists all "
            "tours, or wants a closed one. If it should stop, look at its test for a full board, and see "
            "that each call passes the success on."
        )


def _doubt_about_start(board: Board, replay: Replay) -> Iterator[str]:
    """A start that is not printed shows as a square that the log never enters, a move from its first."""
    first = replay.square(0)
    unseen = [square for square in board.neighbours(first) if not replay.survey.enters(*square)]
    is_telling = replay.first_step > 1 or (replay.first_step == 1 and replay.placements >= len(board) - 1)
    if unseen and is_telling:
        begins, avoids = describe_square(first, board.rows), describe_square(unseen[0], board.rows)
        yield (
            f"The log begins with step {replay.first_step} on {begins}, and never enters {avoids}, a move "
            "away. If your program does not print its start, print that too, or what follows is about the "
            "wrong start."
        )


def _why_so_early(board: Board, replay: Replay) -> str:
    if replay.depth == len(board) - 1:
        return "either it does not print its first or its last placement, or it stops a square too soon."
    if replay.open_depth() == replay.depth:
        return "it had a move left. Look at its test for a full board and at its moves, or for a crash."
    if not replay.survey.has_gone_back:
        return "it gave up at its first dead end. When a move fails, take it back and try the next."
    if not replay.survey.reuses_a_square:
        return "it gave up too soon. It uses no square twice, so see that it unmarks what it takes back."
    return "it gave up too soon. Look for a return in the loop over the moves, or for a crash."


def _order(board: Board, replay: Replay, order: Order | None) -> str:
    if order is None and replay.follows_warnsdorff:
        return "It follows Warnsdorff's rule: it always tries a square with the fewest onward moves first."
    if order is None:
        return "It tries the moves in no fixed order, as when a program sorts or shuffles them."
    moves = " ".join(f"({down},{right})" for down, right in order)
    name = next((f', which is "{name}"' for name in ORDERS if as_order(name, board.leaps) == order), "")
    if is_only_order(replay.precedences(), order):
        return f"It tries the moves, as (row, col), in the order {moves}{name}."
    return (
        f"The log leaves the order of the moves partly open. One that fits, as (row, col), is {moves}{name}."
    )


def _prospects(board: Board, replay: Replay, order: Order | None) -> Iterator[str]:
    """A program that has passed over only open tours may want a closed one."""
    if replay.closed_tours or (replay.tours and replay.depth == len(board)):
        yield "A tour exists, as the log shows."
        return
    start, closed = replay.square(0), True if replay.tours else None
    has_tour, answer = _existence(board, start, closed)
    yield answer
    if order is not None:
        yield _time(board, start, order, closed, has_tour)


def _existence(board: Board, start: Square, closed: bool | None) -> tuple[bool | None, str]:
    tour = f"{'closed ' if closed else ''}tour from {describe_square(start, board.rows)}"
    try:
        if not exists(board, start, closed=closed, timeout=_SECONDS_TO_DECIDE):
            solve(board, start, closed=closed, timeout=_SECONDS_TO_DECIDE)  # For the proof.
    except NoTourError as proof:
        return False, f"Even a right program finds nothing here, for there is {proof}"
    except (GaveUpError, MemoryError):
        return None, f"Whether there is a {tour} was not decided in {_SECONDS_TO_DECIDE:g} s."
    return True, f"A {tour} exists."


def _time(board: Board, start: Square, order: Order, closed: bool | None, has_tour: bool | None) -> str:
    try:
        placements, error = estimate(board, start, order=order, closed=closed, timeout=_SECONDS_TO_ESTIMATE)
    except (GaveUpError, MemoryError):
        return "The board is too large for a quick estimate of how long the search takes."
    figure = f"{'at least' if error > 1 else 'about'} {rounded(placements)}" if error else f"{placements:,}"
    goal = "reaches one" if has_tour else "ends"
    is_long = has_tour and placements > 60 * USUAL_RATES["Python"]
    advice = " Try another start or order, or Warnsdorff's rule." if is_long else ""
    return (
        f"In that order the search {goal} after {figure} placements. "
        f"Without the printing, that takes roughly {usual_times(placements)}.{advice}"
    )
