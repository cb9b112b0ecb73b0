"""`read_puzzle`: what the marks in the drawing of a board mean."""

from __future__ import annotations

import re
from collections.abc import Iterable

from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._puzzle import Puzzle
from knighttour._reading.drawn_board import read_cells
from knighttour._reading.source import TextSource, read_text
from knighttour._reading.written import HUGE, whole_number
from knighttour._validate.arguments import shown, wrong
from knighttour._validate.naming import option
from knighttour._validate.squares import Square, square_name

_GAP = " "
_FREE = frozenset(".0")
_HOLES = frozenset("#*-" + _GAP)
_USED_BOTH_WAYS = frozenset(".0xXoO_" + _GAP)
_BYTES_PER_CHARACTER = 120
_GAP_HINT = " (a space names a gap)"


def read_puzzle(text: TextSource, *, free: str | None = None, hole: str | None = None) -> Puzzle:
    """Read the drawing of a board, with its holes and clues.

    Cells are separated, or are one character each. `.` and `0` are free squares. `#`, `*`, `-` and
    gaps are holes. `S` is the clue 1, and any other number is a clue. `free` and `hole` are strings
    of further marks, and overrule these; a space in them stands for a gap. Marks that people use
    both ways raise ValueError until they are named.

    >>> read_puzzle("S..#\\n....\\n..5.")
    Puzzle(board=Board(3, 4, holes=[(0, 3)]), clues={(0, 0): 1, (2, 2): 5})
    >>> read_puzzle("xxx.\\nxxxx\\nxxxx", free="x").board
    Board(3, 4, holes=[(0, 3)])
    """
    return read_and_describe(text, free, hole)[0]


def read_and_describe(source: object, free: object, hole: object) -> tuple[Puzzle, str]:
    """The puzzle, and in words how it was read."""
    named_free, named_holes = _as_marks(free, "free"), _as_marks(hole, "hole")
    if named_free & named_holes:
        both = _listed(named_free & named_holes)
        raise ValueError(f"{option('free=')} and {option('hole=')} must differ, but both have {both}")
    text = read_text(source, "text")
    require_memory(_BYTES_PER_CHARACTER * len(text))
    named = named_free | named_holes
    lines, rows = read_cells(text, "".join((named_free | (named_holes - {_GAP})) - {"-1"}))

    meanings = {cell: _meaning(cell, named) for cell in {cell for row in rows for cell in row}}
    marks = {meaning for meaning in meanings.values() if isinstance(meaning, str)}
    free_marks, hole_marks = _sort_marks(marks, named_free, named_holes)
    if _GAP in free_marks - named_free:  # Then the margins are squares too, so the cells are cut anew.
        return read_and_describe(text, _GAP, hole)
    holes: list[Square] = []
    clues: dict[Square, int] = {}
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            meaning = meanings[cell]
            if isinstance(meaning, int):
                clues[row, col] = meaning
            elif meaning in hole_marks:
                holes.append((row, col))
            elif meaning not in free_marks:
                raise ValueError(
                    f"line {lines[row].number} has {shown(cell)}, which could be a free square or a hole. "
                    + _say_which()
                )
    if not free_marks and holes and (len(clues) < 4 or max(clues.values()) > len(clues)):
        raise ValueError(
            f"the board has no free squares if holes are marked by {_listed(hole_marks)}. "
            f"{_say_which()}{_GAP_HINT * (_GAP in hole_marks)}"
        )
    board = Board(len(rows), len(rows[0]), holes)
    _check_clues(board, clues)
    return Puzzle(board, clues), _description(board, len(clues), free_marks, hole_marks)


def _as_marks(value: object, name: str) -> set[str]:
    if value is not None and not isinstance(value, str):
        raise wrong(TypeError, name, "a string of marks, such as '.' or 'xX'", value)
    return set(re.findall("(?s)-1|.", value or ""))


def _listed(marks: Iterable[str]) -> str:
    return " and ".join("a gap" if mark == _GAP else shown(mark) for mark in sorted(marks))


def _meaning(cell: str, named: set[str]) -> int | str:
    """A clue, or a mark. A mark may be repeated to fill its column."""
    if not cell or cell in named:
        return cell or _GAP
    number = 1 if cell in ("S", "s") else whole_number(cell)
    if number is not None and number >= 0:
        return number or "0"
    return cell[0] if len(set(cell)) == 1 else cell


def _sort_marks(marks: set[str], named_free: set[str], named_holes: set[str]) -> tuple[set[str], set[str]]:
    """The marks of free squares, and those of holes. A mark that is in neither has no known meaning."""
    free, holes = marks & named_free, marks & named_holes
    rest = marks - free - holes
    if len(rest) == 1 and rest <= _USED_BOTH_WAYS and bool(free) != bool(holes):
        # Of two marks, the caller has named one, so the other is its opposite.
        if free and not named_holes:
            return free, rest
        if holes and not named_free:
            return rest, holes
    usual_free, usual_holes = rest & _FREE, rest & _HOLES
    doubtful: set[str] = set()
    if usual_free and len(free | usual_free) > 1:
        doubtful = free | usual_free
    elif _GAP in usual_holes and len(holes | usual_holes) > 1 and not (free and holes):
        doubtful = holes | usual_holes
    if doubtful:
        raise ValueError(
            f"the board has {_listed(doubtful)}, and people use them both for free squares and for holes. "
            f"{_say_which()}{_GAP_HINT * (_GAP in doubtful)}"
        )
    return free | usual_free, holes | usual_holes


def _check_clues(board: Board, clues: dict[Square, int]) -> None:
    square_of: dict[int, Square] = {}
    for square, step in clues.items():
        if step > len(board):
            raise ValueError(
                f"the clue on {square_name(square, board.rows)} is {'huge' if step == HUGE else step}, "
                f"but the board has only {len(board)} free squares"
            )
        if square_of.setdefault(step, square) != square:
            places = " and ".join(square_name(place, board.rows) for place in (square_of[step], square))
            hint = f". Is it a mark? {_say_which()}" * (step == 1)
            raise ValueError(f"the clue {step} appears twice, on {places}{hint}")


def _description(board: Board, clues: int, free: set[str], holes: set[str]) -> str:
    def counted(count: int, noun: str, marks: set[str]) -> str:
        return f"{count:,} {noun}{'s' * (count != 1)}" + (f" ({_listed(marks)})" if marks else "")

    parts = counted(len(board), "square", free), counted(len(board.holes), "hole", holes)
    return f"a board of {board.rows}x{board.cols} with {', '.join(parts)} and {counted(clues, 'clue', set())}"


def _say_which() -> str:
    return f"Name the marks of free squares with {option('free=')} and those of holes with {option('hole=')}"
