"""`verify` and `verify_all`: read tours in any form, and check them."""

from collections.abc import Iterable
from typing import Any, cast

from knighttour._api.problem import BoardOrPuzzle, _board_and_pins
from knighttour._board import as_free_square
from knighttour._errors import InvalidTourError
from knighttour._reading.faults import Demands, Verdict, judge
from knighttour._reading.source import TextSource, is_text_source, read_text
from knighttour._reading.tours.saved import is_saved, read_saved
from knighttour._reading.tours.texts import verdicts_on_text
from knighttour._reading.tours.values import read_value
from knighttour._reading.written import HUGE
from knighttour._tour import Tour
from knighttour._validate.arguments import as_closed, as_first
from knighttour._validate.naming import spelled
from knighttour._validate.squares import SquareLike, as_square


def verify(
    tour: Tour | TextSource | Iterable[Any] | memoryview,
    board: BoardOrPuzzle | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool | None = None,
    first: int | None = None,
) -> Tour:
    """Check a tour, and return it as a Tour. Raise InvalidTourError, with the first fault, if it is none.

    `tour` is one of these. Its numbers count from 0 or 1, and must not be floats or bools.

    - Text: a string, bytes, a `pathlib.Path` or an open file. A string is never a file's name.
    - A grid: rows of integers, or a 2-D integer array. "#" and masked cells are holes.
    - (row, col) pairs, or an array of two columns. That is a grid only if `board` has that very shape.
    - Squares as names, as pairs such as ("a", 8), or as mappings with the keys row and col.
    - With `board`, a flat list: the grid row by row, or squares as row * cols + col.
    - JSON from `save`, already parsed, or a Tour.

    Without `board`, a grid's board is its rectangle less its holes, and a path's is the whole rectangle
    that reaches to its furthest squares. A grid with `.` or None needs `board`, since those may be holes
    or squares that were not visited. The piece is that of `board`, or else that of a saved JSON file, or
    else the knight. A Puzzle's clues must hold.

    `start` and `end` insist on a square, `closed` on a closed or an open tour, and `first` on a grid that is
    numbered from 0 or from 1. A grid with its 1 on `start` and a 0 elsewhere is unfinished, even if it is
    also a tour numbered from 0. Text with no tour, with several, or whose meaning is in doubt raises a
    plain ValueError.

    The InvalidTourError has these attributes, each of which may be None:

    fault  The kind of fault, such as "repeat", "move" or "unfinished".
    step   The first step at fault, in the input's numbering. That is the step on which a bad move lands,
           or the first step that an unfinished walk lacks.
    path   The walk, as far as it could be read.
    board  The board of the walk.

    Its message names a square both ways, as c5 (0, 2). The pair counts from 1 if the input's pairs do.
    The message also says if swapping row and column would mend the start, or if a faulty knight's tour is
    a tour of another named piece.

    >>> verify("a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2")
    <Tour of 3x4, open, from a3 to a2>
    >>> verify([[1, 4, 7, 10], [12, 9, 2, 6], [3, 5, 11, 8]])
    Traceback (most recent call last):
    knighttour.InvalidTourError: step 4 on b3 (0, 1) to step 5 on b1 (2, 1) is not a knight's move
    """
    result = verdicts_on(tour, as_demands(board, start, end, closed, first), every=False)[0].result
    if not isinstance(result, Tour):
        raise result
    return tour if isinstance(tour, Tour) else result


def verify_all(
    text: TextSource,
    board: BoardOrPuzzle | None = None,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool | None = None,
    first: int | None = None,
) -> list[Tour | InvalidTourError]:
    """A verdict on each tour in a text, in order: the Tour, or the error that `verify` would raise.

    Copies of a tour and its earlier stages are that one tour. The arguments are those of `verify`.
    A text with no tour, or with one whose meaning is in doubt, raises a plain ValueError.

    >>> good, short = verify_all("a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\\n\\na1 b3 d2 b1 a3 c2")
    >>> good, short.step
    (<Tour of 3x4, open, from a3 to a2>, 7)
    """
    verdicts = verdicts_on(text, as_demands(board, start, end, closed, first), every=True)
    for refusal in (verdict.result for verdict in verdicts if type(verdict.result) is ValueError):
        raise refusal
    return cast("list[Tour | InvalidTourError]", [verdict.result for verdict in verdicts])


def as_demands(board: object, start: Any, end: Any, closed: object, first: object) -> Demands:
    given, clues = (None, []) if board is None else _board_and_pins(board)

    def checked(square: Any, name: str) -> SquareLike | None:
        if square is not None and given is not None:
            return divmod(as_free_square(square, given, name), given.cols)
        pair = None if square is None else as_square(square, HUGE, HUGE, name)
        return square if isinstance(square, str) else pair  # A name needs a board to mean a square.

    ends = checked(start, "start"), checked(end, "end")
    numbering = None if first is None else as_first(first)
    return Demands(given, clues, *ends, as_closed(closed), numbering, None if given is None else given.leaps)


def verdicts_on(source: Any, demands: Demands, every: bool) -> list[Verdict]:
    """On every tour of the source, or else on its only one."""
    if isinstance(source, Tour):
        return [judge(source, demands)]
    if is_saved(source):
        return [judge(read_saved(source), demands)]
    if not is_text_source(source):
        return [judge(read_value(source, demands.board), demands)]
    verdicts = verdicts_on_text(read_text(source, "tour"), demands, every)
    if len(verdicts) > 1 and not every:
        raise _several(verdicts)
    return verdicts


def _several(verdicts: list[Verdict]) -> ValueError:
    """A tour whose meaning is in doubt may be a part of another, so that doubt is told first."""
    for verdict in verdicts:
        if type(verdict.result) is ValueError:
            return verdict.result
    places = "; ".join(verdict.reading for verdict in verdicts[:2]) + "; ..." * (len(verdicts) > 2)
    advice = f"{spelled('verify_all', 'verify --all')} gives a verdict on each"
    return ValueError(f"the text holds {len(verdicts):,} different tours ({places}). {advice}")
