"""`verify`: read a tour in any form, and check it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from knighttour._api.pins import Pin
from knighttour._api.problem import BoardOrPuzzle, _board_and_pins
from knighttour._board import Board
from knighttour._errors import InvalidTourError
from knighttour._reading.faults import Traced, trace_grid, trace_walk
from knighttour._reading.source import TextSource, is_text_source, read_text
from knighttour._reading.tour_text import read_tour_text
from knighttour._reading.values import read_json, read_value
from knighttour._reading.written import Grid
from knighttour._tour import Tour, new_tour
from knighttour._validate.arguments import as_closed, as_first


def verify(
    tour: Tour | TextSource | Iterable[Any] | memoryview,
    board: BoardOrPuzzle | None = None,
    *,
    closed: bool | None = None,
    first: int | None = None,
) -> Tour:
    """Check a tour, and return it as a Tour. Raise InvalidTourError, with the first fault, if it is none.

    `tour` is a numbered grid or a path, as lists, an array or text. Text may be a string, bytes,
    a `pathlib.Path` or an open file. Without `board`, a grid's board is its rectangle less the cells
    marked `#`, `.` or None, and a path's is the whole rectangle that reaches to its furthest squares.
    A Puzzle's clues must hold. `closed` insists on a closed or an open tour, and `first` on numbers
    from 0 or from 1.

    >>> verify("a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2")
    <Tour of 3x4, open, from a3 to a2>
    >>> verify([[1, 4, 7, 10], [12, 9, 2, 6], [3, 5, 11, 8]])
    Traceback (most recent call last):
    knighttour.InvalidTourError: step 4 (b3) to step 5 (b1) is not a knight's move
    """
    return verify_and_tell(tour, board, closed, first, lambda reading: None)


def verify_and_tell(
    source: Any, board: object, closed: object, first: object, tell: Callable[[str], None]
) -> Tour:
    """`tell` hears how the tour was read, also where it proves invalid."""
    given, pins = (None, []) if board is None else _board_and_pins(board)
    wanted = as_closed(closed)
    traced, reading = _trace(source, given, None if first is None else as_first(first), wanted)
    tell(reading)
    faults = [fault for fault in (traced.fault, _broken_clue(traced, pins)) if fault is not None]
    if faults:
        raise min(faults, key=lambda fault: fault.step or 0)
    tour = new_tour(traced.board, traced.path)
    if wanted not in (None, tour.is_closed):
        raise _wrong_ending(traced, tour)
    return source if isinstance(source, Tour) and source == tour else tour


def _trace(source: Any, board: Board | None, first: int | None, closed: bool | None) -> tuple[Traced, str]:
    counted_from = 1 if first is None else first
    if isinstance(source, Tour):
        if board in (None, source.board):
            return Traced(source.board, source._data, counted_from, named=True), "a Tour"
        raise InvalidTourError(f"the tour covers {source.board!r}, but the board is {board!r}")
    if is_text_source(source):
        text = read_text(source, "tour")
        written = read_json(text, board) or read_tour_text(text, board)
    else:
        written = read_value(source, board)
    if isinstance(written, Grid):
        traced = trace_grid(written, board, first)
        return traced, f"{written.place} as a grid numbered from {traced.first}"
    notation = "square names" if written.named else "(row, col) pairs"
    return trace_walk(written, board, counted_from, closed), f"{written.place} as {notation}"


def _broken_clue(traced: Traced, pins: list[Pin]) -> InvalidTourError | None:
    squares = memoryview(traced.path).cast("i")
    for step, square in sorted(pins):
        if step < len(squares) and squares[step] not in (square, -1):
            message = f"{traced.step(step)} breaks a clue, which puts that step on ({traced.square(square)})"
            return InvalidTourError(message, step + traced.first)
    return None


def _wrong_ending(traced: Traced, tour: Tour) -> InvalidTourError:
    last = len(tour) - 1
    ends = f"{traced.step(last)} back to {traced.step(0)}"
    if tour.is_closed:
        message = f"the tour is closed, not open: {ends} is a knight's move"
    elif len(tour) < 4:
        message = "the tour is not closed: a closed tour has at least 4 squares"
    else:
        message = f"the tour is not closed: {ends} is not a knight's move"
    return InvalidTourError(message, last + traced.first)
