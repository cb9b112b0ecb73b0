"""What a picture shows, as plain data, and a way to make each kind."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, overload

from knighttour._board import Board, closes, describe_board, is_move, is_on
from knighttour._validate.arguments import shown
from knighttour._validate.pieces import piece_name
from knighttour._validate.squares import Square, square_name


class Walk(Protocol):
    """Squares in order. A list is one, and so is a Tour, which stays packed."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Square]: ...
    @overload
    def __getitem__(self, step: int, /) -> Square: ...
    @overload
    def __getitem__(self, steps: slice, /) -> Sequence[Square]: ...


class Subject(NamedTuple):
    board: Board
    title: str  # For those who cannot see the picture.
    walk: Walk = ()
    closed: bool = False
    faults: Mapping[int, str] = {}  # By step, from 0: what is wrong with going there.
    complaint: str = ""  # Why the walk was turned down as a tour.
    blamed: int | None = None  # The step that the complaint is about, where its move is not at fault.
    off_walk: Mapping[Square, int] = {}  # A grid's other numbers, as steps from 0. Below 0 is unvisited.
    marked: Collection[Square] = ()  # Those of them that the complaint is about.
    labels: Mapping[Square, str] = {}
    bold: Collection[Square] = ()
    heat: Mapping[Square, float] = {}  # From 0 to 1.
    heat_ends: tuple[str, str] = ("", "")
    usual: Mapping[str, object] = {}  # The picture options that suit it.


def bare_board(board: Board) -> Subject:
    return Subject(board, f"Board of {describe_board(board)}")


def any_walk(board: Board, walk: Sequence[Square]) -> Subject:
    """The squares may be anywhere, even off the board."""
    faults = dict(_faults(board, walk))
    is_tour = len(walk) == len(board) and not faults
    closed = is_tour and closes(board, walk[0], walk[-1])
    title = f"{'Faulty walk' if faults else 'Walk'} of length {len(walk):,} on {describe_board(board)}"
    return Subject(board, title, walk, closed, faults)


def rejected_walk(board: Board, walk: Sequence[Square], complaint: str, step: int | None) -> Subject:
    """A walk that was offered as a tour. `step` counts from 0, and may lie past its end."""
    subject = any_walk(board, walk)._replace(complaint=complaint)
    if step is None or step in subject.faults or not walk or step > len(walk):
        return subject
    return subject._replace(blamed=max(0, min(step, len(walk) - 1)))


def with_written_numbers(subject: Subject, steps: Mapping[Square, int], step: int | None) -> Subject:
    """A rejected grid also shows the numbers that its walk does not reach. `step` is the one at fault."""
    on_walk = set(subject.walk)
    off_walk = {square: own for square, own in steps.items() if square not in on_walk}
    at_fault = {step, len(on_walk) + 1} if step == len(on_walk) else {step}  # A gap shows at its far side.
    marked = {square for square, own in off_walk.items() if own in at_fault or own >= len(subject.board)}
    return subject._replace(off_walk=off_walk, marked=marked)


def name_on(board: Board, square: Square) -> str:
    return square_name(square, board.rows) if is_on(board, square) else shown(square)


def _faults(board: Board, walk: Sequence[Square]) -> Iterator[tuple[int, str]]:
    visited = set()
    for step, square in enumerate(walk):
        if not is_on(board, square):
            yield step, f"{name_on(board, square)} is off the board"
        elif square in board.holes:
            yield step, f"{name_on(board, square)} is a hole"
        elif square in visited:
            yield step, f"{name_on(board, square)} is visited again"
        elif step and not is_move(board, walk[step - 1], square):
            move = f"{name_on(board, walk[step - 1])} to {name_on(board, square)}"
            yield step, f"{move} is no {piece_name(board.leaps)}'s move"
        visited.add(square)


def puzzle_page(board: Board, clues: Mapping[Square, int], solution: Walk = ()) -> Subject:
    """The clues in bold, and with a solution the other numbers too."""
    numbers = {square: step for step, square in enumerate(solution, 1)} | dict(clues)
    return Subject(
        board,
        f"{'Solution of a puzzle' if len(solution) else 'Puzzle'} on {describe_board(board)}",
        labels={square: str(step) for square, step in numbers.items()},
        bold=frozenset(clues),
        usual={"theme": "print", "coordinates": False},
    )


def with_clues(subject: Subject, clues: Mapping[Square, int], first: int) -> Subject:
    """A walk on a puzzle. The clues are counted from `first`, as its steps are."""
    labels = {square: str(step - 1 + first) for square, step in clues.items()}
    return subject._replace(labels=labels, bold=frozenset(clues))


def heat_map(board: Board, figures: Mapping[Square, float], texts: Mapping[Square, str]) -> Subject:
    """Shades the squares by positive figures, on a logarithmic scale, and writes the texts on them."""
    subject = Subject(board, f"Heat map on {describe_board(board)}", labels=texts, usual={"chequers": False})
    if not figures:
        return subject
    logarithms = {square: math.log(figure) for square, figure in figures.items()}
    coldest, hottest = min(figures, key=figures.__getitem__), max(figures, key=figures.__getitem__)
    span = logarithms[hottest] - logarithms[coldest] or 1
    return subject._replace(
        heat={square: (value - logarithms[coldest]) / span for square, value in logarithms.items()},
        heat_ends=(texts.get(coldest, ""), texts.get(hottest, "")),
    )
