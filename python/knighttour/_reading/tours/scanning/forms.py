"""What a line offers, judged by its sketch alone: the cells of a row, and squares.

In a sketch, `0` is a number, `YX` the rank and the file of a name, and `9` any other word with a digit.
Here a number that is a row becomes `R`, and one that is a column `C`.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from knighttour._reading.tours.cells import END, SLIP, mark_value
from knighttour._reading.tours.measures import LEAST_SIDE

NAMES, PAIRS, WORDED, BARE = "names", "pairs in brackets", "rows and columns in words", "bare numbers"
ROW_WORDS, COLUMN_WORDS = ("row", "r", "x"), ("col", "column", "c", "y")

_LETTER = r"[^\W\d_A-Z]"
_WORD = re.compile(rf"{_LETTER}+")
_NO_NUMBER = bytes(set(range(256)) - set(b"0YXRC"))

_WORDED_ROW = re.compile(rf"(\b(?:{'|'.join(ROW_WORDS)})\W{{0,4}})0")
_WORDED_COLUMN = re.compile(rf"(\b(?:{'|'.join(COLUMN_WORDS)})\W{{0,4}})0")
_PAIR_IN_BRACKETS = re.compile(r"[\[({<] ?0[^\w\[\](){}<>]{1,3}0 ?[\])}>]")
_BARE_PAIRS = [re.compile(f"(?<!0{joint})0({joint})0(?!{joint}0)") for joint in (",", ", ", *"/-:; ")]
_BRACKETS = re.compile(r"([\[({][^\[\](){}]*[\])}])")
_TITLE = re.compile(rf"((?:{_LETTER}|:(?!C))(?:[^RCY]*(?:{_LETTER}|:))?)")
_SQUARES_PER_TITLE = 4

_RULE = re.compile(r"---|___|\+|\*\*\*")
_TOKEN = re.compile(
    r"0|YX|[♘♞]"
    r"|[a-z9]+(?:(?<=[a-z]{4}) -(?= ))?"  # A word, with any dash that ends a prefix such as "info -".
    r"|(?<![-<>+)\]#.*\w])[-#.*_?·]+(?![-<>+\w])"  # Marks that touch no number and no arrow.
)
END_MARKS = ("s", "k", "n", "♘", "♞")


class Form(NamedTuple):
    """What a line holds. A place is the index of a number in the line."""

    sketch: str
    size: int  # How many numbers it has.
    words: frozenset[str]
    cells: Sequence[int]  # For each cell, the place of its number, or the negative value of its mark.
    notation: str  # That of its squares, if it has any.
    squares: Sequence[int]  # The places of a row and a column for each.
    steps: Sequence[int]  # The place of a number beside each square.

    @property
    def length(self) -> int:
        return len(self.squares) // 2


def forms_of(sketch: str) -> list[Form]:
    """The forms of a line. It has several if it holds rows in brackets, or a title and a list."""
    known: dict[str, list[Form]] = {}
    forms = []
    for part in _split_at_rows(_with_pairs(re.sub(r"[\t\r][ \t\r]*| [ \t\r]+", " ", sketch))):
        if part not in known:
            known[part] = list(_titles_and_lists(part))
        forms += known[part]
    return forms


def words_of(sketch: str) -> frozenset[str]:
    return frozenset(word for word in set(_WORD.findall(sketch)) if mark_value(word) is None)


def _roles(sketch: str) -> str:
    return sketch.encode().translate(None, _NO_NUMBER).decode()


def _with_pairs(sketch: str) -> str:
    """Marks the rows and columns that words or brackets show."""
    if "0" not in sketch:
        return sketch
    worded, rows = _WORDED_ROW.subn(r"\1R", sketch)
    if rows:
        worded, cols = _WORDED_COLUMN.subn(r"\1C", worded)
        if rows == cols:
            return worded
    return _PAIR_IN_BRACKETS.sub("RC", sketch)


def _with_bare_pairs(sketch: str) -> str:
    """Marks numbers that are joined in twos, as in 3,1 1,0. With a comma, each may have its step."""
    if "0 0 0" in sketch or "0,0,0" in sketch or _roles(sketch).strip("0"):
        return sketch
    for pattern in _BARE_PAIRS:
        marked, count = pattern.subn(r"R\1C", sketch)
        spare = count if pattern is _BARE_PAIRS[0] else 0
        if count and marked.count("0") <= spare:
            return marked
    return sketch


def _split_at_rows(sketch: str) -> Iterator[str]:
    """Cuts a line into its rows, as in [[1, 2, 3], [4, 5, 6]] and [1 2 3; 4 5 6]."""
    rest = []
    for index, piece in enumerate(_BRACKETS.split(sketch)):
        if index % 2 == 0 or len(_cells(piece)) < LEAST_SIDE:
            rest.append(piece)
            continue
        yield "".join(rest)
        rest = []
        rows = piece.split(";")
        yield from rows if rows[0].count("0") >= LEAST_SIDE else [piece]
    yield "".join(rest)


def _titles_and_lists(sketch: str) -> Iterator[Form]:
    """Cuts a line of many squares at its few words, as in `From a1: a1 b3 c5 d7`."""
    marked = _with_bare_pairs(sketch)
    is_bare = marked != sketch
    count = marked.count("R") + marked.count("Y")
    parts = _TITLE.split(marked) if count >= _SQUARES_PER_TITLE else [marked]
    if len(parts) // 2 * _SQUARES_PER_TITLE > count:
        parts = [marked]
    for part in parts:
        if part.strip(" ,;[](){}"):
            yield _form(part, is_bare)


def _form(sketch: str, is_bare: bool) -> Form:
    roles = _roles(sketch)
    row, col = "YX" if roles.count("Y") > roles.count("R") else "RC"
    notation = (
        "" if row not in roles else NAMES if row == "Y" else BARE if is_bare else _kind_of_pairs(sketch)
    )
    squares, steps = _squares_and_steps(roles, row, col)
    cells = _cells(sketch.replace("R", "0").replace("C", "0") if is_bare else sketch)
    return Form(sketch, len(roles), words_of(sketch), cells, notation, squares, steps)


def _kind_of_pairs(sketch: str) -> str:
    return PAIRS if "RC" in sketch else WORDED


def _squares_and_steps(roles: str, row: str, col: str) -> tuple[Sequence[int], Sequence[int]]:
    count = roles.count(row)
    if count != roles.count(col) or not count:
        return (), ()
    if roles == (row + col) * count:
        return range(len(roles)), ()
    rows, cols, spare = (_places(roles, role) for role in (row, col, "0"))
    squares = [place for square in zip(rows, cols, strict=True) for place in square]
    return squares, spare[:count] if count in (1, len(spare)) else ()


def _places(roles: str, role: str) -> list[int]:
    return [place for place, own in enumerate(roles) if own == role]


def _cells(sketch: str) -> Sequence[int]:
    """The longest stretch of cells between words."""
    numbers = sketch.count("0")
    if not sketch.strip("0 ,;|[]"):
        return range(numbers)
    if "R" in sketch or 2 * sketch.count("Y") > numbers or (not numbers and _RULE.search(sketch)):
        return ()
    if "0*" in sketch:  # Stars that touch the numbers are a lattice.
        sketch = sketch.replace("*", "|")
    return max(_stretches(_TOKEN.findall(sketch)), key=len)


def _stretches(tokens: list[str]) -> Iterator[list[int]]:
    cells: list[int] = []
    place = 0
    for token in tokens:
        if token == "0":
            cells.append(place)
            place += 1
        elif (value := _value_of(token)) is not None:
            cells.append(value)
            place += 2 * (token == "YX")
        elif token[0].isalnum():
            yield cells
            cells = []
    yield cells


def _value_of(token: str) -> int | None:
    """None for a word, or for a stroke of a frame."""
    if token in END_MARKS:
        return END
    if token == "YX" or (len(token) == 1 and token.isalnum() and token != "x"):
        return SLIP
    return mark_value(token)
