"""A picture of a tour, a walk, a puzzle or a board."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any

from knighttour._api.problem import BoardOrPuzzle
from knighttour._board import Board
from knighttour._errors import InvalidTourError
from knighttour._output.drawing.labels import Labels, labelled
from knighttour._output.drawing.layout import MOST_SQUARES_DRAWN, MOST_SQUARES_NUMBERED
from knighttour._output.drawing.style import Look
from knighttour._output.drawing.subject import (
    Subject,
    any_walk,
    bare_board,
    rejected_walk,
    with_clues,
    with_written_numbers,
)
from knighttour._picture import Picture, new_picture
from knighttour._puzzle import Puzzle, board_of
from knighttour._tour import Tour
from knighttour._validate.arguments import as_first, is_ordered, wrong
from knighttour._validate.squares import ACCEPTED_SQUARES, Square, SquareLike, square_or_none

if TYPE_CHECKING:
    from typing_extensions import Unpack

_SUBJECTS = "a Tour, a Puzzle, a Board, an InvalidTourError or a list of squares"
_MOST_SQUARES_SHOWN_AS_WRITTEN = 2500  # A larger faulty grid has its numbers only on request.
_LARGEST_NUMBER_SHOWN = 999_999_999  # Beyond it are the reader's stand-ins for marks and huge numbers.


def draw(
    subject: Tour | Puzzle | Board | InvalidTourError | Iterable[SquareLike],
    board: BoardOrPuzzle | None = None,
    *,
    solution: Tour | None = None,
    labels: Labels | None = None,
    numbers: bool | None = None,
    first: int | None = None,
    animate: bool = False,
    width: int | None = None,
    **look: Unpack[Look],
) -> Picture:
    """Return a picture of a tour, a puzzle, a board, or any list of squares on `board`.

    A list need not be legal: its faults are marked. An InvalidTourError is drawn with its message. If it is
    about a grid, every number stands where it was written, and the line follows them to the first that is
    missing. Past 2,500 squares, those numbers need `numbers=True`.
    If `board` is a Puzzle, its clues are shown too. `solution` fills in the Puzzle that is drawn.

    These are the options. `Tour.save` takes them too, and `Puzzle.save` all but `labels` and `first`.

    theme       "colour", "print" for black and white with ruled squares, or "line" for the line alone.
                The default is "colour", or "print" for a puzzle. The other options override the theme.
    colours     A colour for the line, a list of them for a gradient, or a mapping with any of the keys
                line, light, dark, hole, paper, ink and fault. A colour is a CSS name or "#rrggbb", and
                paper may be "none". On dark paper, what the theme has in black turns white.
    numbers     Whether to write the step on each square. By default, boards of up to 144 squares and 32 a
                side have numbers. Past 64 squares, the line fades behind them.
    first       The number of the first step: 1 by default, or 0.
    arrows      Whether each move has an arrowhead. By default it has one where there is room.
    holes       Whether to shade the holes. By default the outside of a shape is left blank: that is every
                group of holes that reaches the edge, or has room for 3x3 squares. True, or a colour for
                hole, shades them all.
    line, chequers, coordinates, legend
                False leaves that part out. For another piece than the knight, the legend gives its rule.
    line_width  A share of a square's side, from 0.001 to 1.
    labels      Text for the squares: a {square: text} mapping, or a grid, whose rows may be strings.
                A label has at most 100 characters, on one line or more. It is never read as HTML or TeX.
    caption     Text below the board.
    font        A font's name or its file. The default is a sans-serif. For an SVG, the viewer finds a font.
                Other formats try the system's usual fonts, and an error names any character that they lack.
    animate     Whether the piece travels while the line grows behind it, in a loop of 32 seconds at most.
    width       In pixels, from 16 to 20,000. The whole picture is scaled.

    >>> draw(["a1", "b3", "b4"], 8)
    <Picture: Faulty walk of length 3 on 8x8>
    >>> draw(Board(3, 4), labels=["KNIG", "HTST", "OURS"], theme="print").save("letters.svg")
    """
    shown = _as_subject(subject, board, solution)
    if isinstance(board, Puzzle) and not shown.labels and not shown.off_walk:  # Those show their own numbers.
        counted_from = as_first(shown.usual.get("first", 1) if first is None else first)
        shown = with_clues(shown, board._checked()[1], counted_from)
    shown = labelled(shown, labels)
    numbering = {} if first is None else {"first": first}
    return new_picture(shown, numbers=numbers, **numbering, animate=animate, width=width, **look)


def _as_subject(subject: object, board: object, solution: Tour | None) -> Subject:
    if solution is not None and not isinstance(subject, Puzzle):
        raise ValueError("solution goes with a Puzzle, as in draw(puzzle, solution=tour)")
    if isinstance(subject, (Tour, Puzzle, Board)):
        shown = _on_its_own_board(subject, solution)
        if board is not None and board_of(board) != shown.board:
            raise ValueError(f"the {type(subject).__name__} has a board of its own, so leave board out")
        return shown
    if isinstance(subject, InvalidTourError):
        return _rejected(subject, subject.board if board is None else board)
    if not is_ordered(subject):
        raise wrong(TypeError, "subject", _SUBJECTS, subject)
    if board is None:
        raise ValueError("a list of squares needs its board, as in draw(squares, 8); or pass a Board alone")
    checked = board_of(board)
    return any_walk(checked, _as_walk(subject, checked))


def _on_its_own_board(subject: Tour | Puzzle | Board, solution: Tour | None) -> Subject:
    if isinstance(subject, Puzzle):
        return subject._subject(solution)
    return subject._subject() if isinstance(subject, Tour) else bare_board(subject)


def _rejected(error: InvalidTourError, board: object) -> Subject:
    if board is None:
        raise ValueError(f"this error does not know its board, so give board. It says: {error}")
    step = None if error.step is None else error.step - error._first
    subject = rejected_walk(board_of(board), error.path or [], str(error), step)
    usual: dict[str, object] = {"first": error._first}
    area = subject.board.rows * subject.board.cols
    if error._grid is not None and subject.board == error.board and area <= MOST_SQUARES_NUMBERED:
        subject = with_written_numbers(
            subject, _written_steps(error._grid, subject.board, error._first), step
        )
        if area <= _MOST_SQUARES_SHOWN_AS_WRITTEN:
            usual["numbers"] = True
    return subject._replace(usual=usual)


def _written_steps(grid: bytes, board: Board, first: int) -> dict[Square, int]:
    """Each number of a grid as a step from 0, but for what merely fills a hole."""
    steps = {}
    for index, number in enumerate(memoryview(grid).cast("i")):
        square = divmod(index, board.cols)
        if abs(number) <= _LARGEST_NUMBER_SHOWN and (number > 0 or square not in board.holes):
            steps[square] = number - first
    return steps


def _as_walk(squares: Any, board: Board) -> list[Square]:
    walk = []
    for value in islice(squares, MOST_SQUARES_DRAWN + 1):
        square = square_or_none(value, board.rows)
        if square is None:
            kind = ValueError if isinstance(value, str) else TypeError
            raise wrong(kind, "each square of subject", ACCEPTED_SQUARES, value)
        walk.append(square)
    return walk
