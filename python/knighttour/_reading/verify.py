"""`verify` and `verify_all`: read tours in any form, and check them."""

import re
from collections.abc import Iterable
from typing import Any, cast

from knightcore.model import KNIGHT
from knighttour._api.problem import BoardOrPuzzle, _board_and_pins
from knighttour._board import as_free_square, with_leaps
from knighttour._errors import InvalidTourError
from knighttour._reading.attempts import Attempt, attempts_in
from knighttour._reading.faults import Demands, Verdict, judge
from knighttour._reading.nothing_found import nothing_found
from knighttour._reading.sheet import RESPELLINGS, Sheet
from knighttour._reading.source import TextSource, is_text_source, read_text
from knighttour._reading.values import listed_leaps, read_json, read_value
from knighttour._reading.written import HUGE, LEAST_TOUR, Grid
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

    `tour` is a numbered grid or a path, as lists, an array or text. Text may be a string, bytes,
    a `pathlib.Path` or an open file. Without `board`, a grid's board is its rectangle less the cells
    marked `#`, `.` or None, and a path's is the whole rectangle that reaches to its furthest squares.
    The piece is that of `board`, or else that of a saved JSON file, or else the knight.
    A Puzzle's clues must hold. `start` and `end` insist on a square, `closed` on a closed or an open
    tour, and `first` on numbers from 0 or from 1. Text with no tour, with several, or whose meaning
    is in doubt raises a plain ValueError.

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
    if not is_text_source(source):
        return [judge(source if isinstance(source, Tour) else read_value(source, demands.board), demands)]
    text = read_text(source, "tour")
    if isinstance(stated := read_json(text), Grid):
        verdict = judge(stated, demands)
        return [verdict._replace(reading=f"JSON as {verdict.reading}")]
    text, listed = listed_leaps(text)
    leaps = demands.leaps or listed or KNIGHT
    sheet = Sheet(text, demands.board or (stated and with_leaps(stated, leaps)), leaps)
    attempts = attempts_in(sheet)
    for spelling, meaning in RESPELLINGS:
        if not attempts and (respelled := re.sub(spelling, meaning, text)) != text:
            sheet = Sheet(respelled, sheet.board, leaps)
            attempts = [each for each in attempts_in(sheet) if each.is_near and each.length >= LEAST_TOUR]
    if not attempts:
        raise ValueError(nothing_found(text, demands._replace(leaps=leaps)))
    if not every and demands.board is not None:
        attempts = [attempt for attempt in attempts if attempt.fits(demands.board)] or attempts
    verdicts = [_verdict_on(attempt, sheet, demands) for attempt in attempts[: None if every else 2]]
    if len(attempts) > 1 and not every:
        places = "; ".join(verdict.reading for verdict in verdicts) + "; ..." * (len(attempts) > 2)
        advice = f"{spelled('verify_all', 'verify --all')} gives a verdict on each"
        raise ValueError(f"the text holds {len(attempts):,} different tours ({places}). {advice}")
    return verdicts


def _verdict_on(attempt: Attempt, sheet: Sheet, demands: Demands) -> Verdict:
    written, lines, notation, doubt, _ = attempt.reading
    board = demands.board if isinstance(written, Grid) else sheet.board
    demands = demands._replace(board=board, leaps=sheet.leaps)
    is_judged = demands == Demands(sheet.board, [], leaps=sheet.leaps)
    verdict = attempt.verdict if is_judged else judge(written, demands)
    top, bottom = sheet.origins[lines[0]], sheet.origins[lines[-1]]
    place = f"line {top}" if top == bottom else f"lines {top} to {bottom}"
    if notation == "flat" and sheet.board is None:
        verdict = Verdict(ValueError(f"to read {place} as a flat list, give {spelled('board', '--board')}"))
    elif not (verdict.is_valid or attempt.verdict.is_valid) and (why := doubt()):
        verdict = verdict._replace(result=ValueError(why))
    return verdict._replace(reading=f"{place} as {'a flat list' if notation == 'flat' else verdict.reading}")
