"""`read_puzzle`: what the marks in the drawing of a board mean."""

import re
from contextlib import suppress

from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._puzzle import Puzzle
from knighttour._reading.puzzles.cells import cell_value
from knighttour._reading.puzzles.drawing import read_cells
from knighttour._reading.source import TextSource, read_text
from knighttour._validate.arguments import shown, wrong
from knighttour._validate.naming import option
from knighttour._validate.pieces import Leaps, PieceLike, as_leaps
from knighttour._validate.squares import Square, square_name

_GAP = " "
_FREE, _HOLES, _USED_BOTH_WAYS = set(".0"), set("#*-" + _GAP), set(".0xXoO_" + _GAP)
_BYTES_PER_CHARACTER = 120


def read_puzzle(
    text: TextSource, *, free: str | None = None, hole: str | None = None, piece: PieceLike = "knight"
) -> Puzzle:
    """Read the drawing of a board, with its holes and clues.

    Cells are separated, or are one character each. `.` and `0` are free squares. `#`, `*`, `-` and
    gaps are holes. `S` is the clue 1, and any other number is a clue. `free` and `hole` are strings
    of further marks, and overrule these; a space in them stands for a gap. Marks that people use
    both ways raise ValueError until they are named. A drawing does not say what its `piece` is: give
    "king" for a Hidato, and "wazir" for a Numbrix.

    >>> read_puzzle("S..#\\n....\\n..5.")
    Puzzle(board=Board(3, 4, holes=[(0, 3)]), clues={(0, 0): 1, (2, 2): 5})
    >>> read_puzzle("xxx.\\nxxxx\\nxxxx", free="x").board
    Board(3, 4, holes=[(0, 3)])
    """
    return read_and_describe(text, free, hole, as_leaps(piece))[0]


def read_and_describe(source: object, free: object, hole: object, leaps: Leaps) -> tuple[Puzzle, str]:
    """The puzzle, and in words how it was read."""
    named_free, named_holes = _as_marks(free, "free"), _as_marks(hole, "hole")
    if both := named_free & named_holes:
        raise ValueError(f"{option('free=')} and {option('hole=')} must differ, but share {_listed(both)}")
    text = read_text(source, "text")
    require_memory(_BYTES_PER_CHARACTER * len(text))
    if (0, 1) in leaps:  # Then an edge such as 1 2 3 4 is labels only if it makes no sense as clues.
        with suppress(ValueError):
            return _read(text, named_free, named_holes, leaps, may_count=True)
    return _read(text, named_free, named_holes, leaps, may_count=False)


def _read(
    text: str, named_free: set[str], named_holes: set[str], leaps: Leaps, may_count: bool
) -> tuple[Puzzle, str]:
    named = named_free | named_holes
    characters = "".join(mark for mark in named - (named_holes & {_GAP}) if len(mark) == 1)
    lines, rows = read_cells(text, characters, may_count)
    meanings = {cell: _meaning(cell, named) for cell in {cell for row in rows for cell in row}}
    marks = {meaning for meaning in meanings.values() if isinstance(meaning, str)}
    free_marks, hole_marks = _sort_marks(marks, named_free, named_holes)
    if _GAP in free_marks - named_free:  # Then the margins are squares too, so the cells are cut anew.
        return _read(text, {_GAP}, named_holes, leaps, may_count)
    holes, squares = list[Square](), dict[int, Square]()
    for row, col, cell in ((row, *cell) for row, cells in enumerate(rows) for cell in enumerate(cells)):
        if (meaning := meanings[cell]) in hole_marks:
            holes.append((row, col))
        elif isinstance(meaning, int) and squares.setdefault(meaning, (row, col)) != (row, col):
            places = " and ".join(square_name(place, len(rows)) for place in (squares[meaning], (row, col)))
            raise _question(f"the clue {meaning} appears twice, on {places}. It may be a mark")
        elif isinstance(meaning, str) and meaning not in free_marks:
            raise _question(f"line {lines[row]} has {shown(cell)}, which could be a free square or a hole")
    is_mostly_dashes = "-" in hole_marks - named and 2 * len(holes) > len(rows) * len(rows[0])
    is_filled_in = max(squares, default=0) == len(squares) >= (1 if hole_marks == {"#"} else 4)
    if not free_marks and holes and (is_mostly_dashes or not is_filled_in):
        raise _question(f"the board has no free squares if holes are marked by {_listed(hole_marks)}")
    board = Board(len(rows), len(rows[0]), holes, piece=leaps)
    clues = {square: step for step, square in squares.items()}
    if max(squares, default=0) > len(board):
        place = square_name(squares[max(squares)], board.rows)
        raise ValueError(f"the clue on {place} is too large: the board has only {len(board)} free squares")
    parts = _counted(len(board), "square", free_marks), _counted(len(holes), "hole", hole_marks)
    reading = f"a board of {board.rows}x{board.cols} with {', '.join(parts)}"
    return Puzzle(board, clues), f"{reading} and {_counted(len(clues), 'clue')}"


def _counted(count: int, noun: str, marks: set[str] | None = None) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}" + (f" ({_listed(marks)})" if marks else "")


def _as_marks(value: object, name: str) -> set[str]:
    if value is not None and not isinstance(value, str):
        raise wrong(TypeError, name, "a string of marks, such as '.' or 'xX'", value)
    return set(re.findall("(?s)-1|null|None|.", read_text(value or "", name)))


def _listed(marks: set[str]) -> str:
    return " and ".join("a gap" if mark == _GAP else shown(mark) for mark in sorted(marks))


def _meaning(cell: str, named: set[str]) -> int | str:
    """A clue, or a mark. A mark may be repeated to fill its column."""
    if not cell or cell in named:
        return cell or _GAP
    number = 1 if cell in ("S", "s") else cell_value(cell)
    if number is not None and number >= 0:
        return number or "0"
    return cell[0] if len(set(cell)) == 1 else cell


def _sort_marks(marks: set[str], named_free: set[str], named_holes: set[str]) -> tuple[set[str], set[str]]:
    """The marks of free squares, and those of holes. A mark that is in neither has no known meaning."""
    free, holes, rest = marks & named_free, marks & named_holes, marks - named_free - named_holes
    if (named_free or named_holes) and _GAP in rest and (free or rest - _HOLES):  # Free squares have a mark.
        free, holes = _sort_marks(marks - {_GAP}, named_free, named_holes)
        return free, holes | {_GAP}
    # Of two marks, the caller may name one. The other is then its opposite.
    if len(rest) == 1 and rest <= _USED_BOTH_WAYS and (free or holes) and not (named_free and named_holes):
        return free or rest, holes or rest
    free, holes = free | (rest & _FREE), holes | (rest & _HOLES)
    for doubtful in (free if rest & _FREE else set(), holes if _GAP in rest else set()):
        if len(doubtful) > 1:
            raise _question(f"the board has {_listed(doubtful)}, which people use for squares and for holes")
    return free, holes


def _question(doubt: str) -> ValueError:
    advice = f"Name the marks of free squares with {option('free=')} and of holes with {option('hole=')}"
    return ValueError(f"{doubt}. {advice}" + " (a space names a gap)" * ("a gap" in doubt))
