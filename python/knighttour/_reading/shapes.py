"""What a line of the sketch offers: the cells of a row, and squares. See scan.pyx for the sketch.

Nothing here knows a number's value. A long text has few different sketches, and each is studied once.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from knighttour._reading.written import BLANK, HOLE, LEAST_LIST, LEAST_TOUR, SLIP

_MARKS = r"(#{1,3}|\.{1,3}|none|null|nil)|(-{1,3}|_{1,3}|\*{1,3}|x{1,3}|[?·■□█]{1,3}|nan|n/?a)"
MARK = re.compile(_MARKS, re.IGNORECASE)  # A hole, or else a blank.
_TOKEN = re.compile(
    rf"(0)|(?<![-<a-zXC09#.*_+)\]])(?:{_MARKS})(?![-a-zY09#.*_+>])"
    r"|(?P<words>RC|[a-z]{3,}(?: -(?= ))?|[a-z]+(?: [a-z]+)+)|([a-z9♘♞]+|YX)"
)
_RULE = re.compile(r"---|___|-\+|\+ -|\|:|\|--\||\*{4}")
_WORD = re.compile(r"[^\W\d_A-Z]+|[@$~\ufffd]")
_PAIR = re.compile(r"[\[({<] ?0[^\w\[\](){}<>]{1,3}0 ?[\])}>]")  # Becomes RC, as a name is YX.
_GROUP = re.compile(r"([\[({][^\[\](){}]*[\])}])")
_BETWEEN_ROWS = re.compile(r'(?<=0[ ,]0[ ,]0);|(?<=0, 0, 0);|(?<=0 0) ?",')
_TITLE_OF_SQUARES = re.compile(r"((?:[^\W0_A-Z]|[:?\ufffd]|\.\.\.)[^RY0]*)")
_TITLE_OF_NUMBERS = re.compile(r"((?:[a-z]{5}|:)[a-z :=]*)")
_NO_NUMBER = bytes(set(range(256)) - set(b"0YXRC"))


class Shape(NamedTuple):
    """Places are indices among the numbers of the line. HOLE, BLANK and SLIP stand for themselves."""

    sketch: str
    words: tuple[str, ...]  # Each once. The lines of one list have the same.
    style: tuple[bool | str, ...]  # Whether it has commas, and its longer words: alike in one grid.
    notation: str  # "names", "pairs" in brackets, or "" for bare numbers.
    numbers: range
    cells: Sequence[int]
    squares: Sequence[int]  # A row and a column for each.
    steps: Sequence[int]  # A number to spare for each square.
    is_long: bool  # Whether it may be a list by itself.


def shapes_of(sketch: str) -> list[Shape]:
    """One line may hold several rows, as in [[1, 2, 3], [4, 5, 6]], or a title and a list."""
    parts = [""]
    for index, piece in enumerate(_GROUP.split(_PAIR.sub("RC", sketch))):
        if index % 2 and (len(_roles(piece)) + bool(_WORD.search(piece)) > 2 or piece.count(",") > 1):
            parts += [piece, ""]
        else:
            parts[-1] += piece
    rows = (row for part in parts for row in (_BETWEEN_ROWS.split(part) if "0" in part else [part]))
    kept = [piece for row in rows for piece in _without_titles(row) if piece.strip(" ,;[](){}")]
    known = {piece: _shape(piece) for piece in {*kept, ""}}
    return [known[piece] for piece in kept or [""]]


def _roles(sketch: str) -> bytes:
    return sketch.encode().translate(None, _NO_NUMBER)


def _without_titles(sketch: str) -> list[str]:
    """Words that stand between few of the numbers are no part of the list."""
    pieces = (_TITLE_OF_SQUARES if "Y" in sketch or "R" in sketch else _TITLE_OF_NUMBERS).split(sketch)
    return pieces if 4 * (len(pieces) // 2) + 1 < len(_roles(sketch)) else [sketch]


def _shape(sketch: str) -> Shape:
    roles, words = _roles(sketch), tuple(dict.fromkeys(_WORD.findall(sketch)))
    is_named = roles.count(b"Y") > roles.count(b"R")
    square = b"YX" if is_named else b"RC"
    count, numbers = roles.count(square), range(len(roles))
    squares: Sequence[int] = numbers if count else ()
    steps: Sequence[int] = ()
    if 0 < 2 * count < len(roles):
        squares = _compact([at for at, role in enumerate(roles) if role in square])
        spare = [at for at, role in enumerate(roles) if role == ord("0")]
        steps = _compact(spare[:1] if count == 1 else spare * (len(spare) == count))
    cells = () if 4 * count > len(roles) else _compact(_cells(sketch))
    notation = "" if not count else "names" if is_named else "pairs"
    style = ("," in sketch, *(word for word in words if len(word) > 2 and not MARK.fullmatch(word)))
    is_long = len(roles) > 2 * (LEAST_LIST if count else LEAST_TOUR)
    return Shape(sketch, words, style, notation, numbers, cells, squares, steps, is_long)


def _compact(places: Sequence[int]) -> Sequence[int]:
    run = range(places[0], places[0] + len(places)) if places and places[0] >= 0 else range(0)
    return run if places == run or places == list(run) else places


def _cells(sketch: str) -> Sequence[int]:
    """The longest run of cells between words, less a label or a sum that punctuation sets apart."""
    if "0" not in sketch and _RULE.search(sketch):
        return ()
    if any(not sketch.strip(f"0 \t{mark}") for mark in ",;"):  # The usual row.
        return range(sketch.count("0"))
    if sketch.strip()[:1] == "*" == sketch.strip()[-1] and sketch.count("*") in (2, sketch.count("0") + 1):
        sketch = sketch.replace("*", "|")  # A frame.
    sketch = sketch.replace("| |", "|_|").replace("| |", "|_|")  # Empty cells.
    runs: list[list[tuple[int, str]]] = [[]]  # Each cell, with the text before it.
    index = end = 0
    for token in _TOKEN.finditer(sketch):
        if token["words"]:
            runs.append([])
        else:
            place = index if token[1] else HOLE if token[2] else BLANK if token[3] else SLIP
            runs[-1].append((place, sketch[end : token.start()]))
        index, end = index + len(_roles(token[0])), token.end()
    run = max(runs, key=len)
    if len(run) > 3:
        apart = set(":=|>?") - set(run[-2][1])
        run = run[not apart.isdisjoint(run[1][1]) : len(run) - (not apart.isdisjoint(run[-1][1]))]
    return [place for place, _ in run]
