"""`read_puzzle`: from a text to a drawing, and from the drawing to a Puzzle."""

from collections import Counter
from collections.abc import Mapping, Set
from contextlib import suppress
from typing import Any, NamedTuple

from knightcore.model import KNIGHT
from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._puzzle import Puzzle
from knighttour._reading.puzzles.code import plain_lines
from knighttour._reading.puzzles.figures import check_figures, check_titles, split_off_figures
from knighttour._reading.puzzles.labels import check_headings, without_labels
from knighttour._reading.puzzles.layouts import GAP, Line, check_lengths, cut, squared_off
from knighttour._reading.puzzles.lines import board_lines
from knighttour._reading.puzzles.marks import (
    Marks,
    listed,
    marks_by_last_clue,
    meaning_of,
    named_marks,
    question,
    sorted_marks,
)
from knighttour._reading.puzzles.saved import saved_puzzle
from knighttour._reading.source import TextSource, read_text
from knighttour._reading.tours.saved import is_saved, saved_documents
from knighttour._validate.arguments import shown
from knighttour._validate.naming import how_many
from knighttour._validate.pieces import Leaps, PieceLike, as_leaps, for_piece
from knighttour._validate.squares import Square, describe_square

_BYTES_PER_CHARACTER = 200
_LEAST_LIST = 4  # So many rows with a bullet before each may be a list.


class Drawing(NamedTuple):
    lines: list[Line]
    cells: list[list[int | str]]  # Clues and marks.
    marks: Counter[str]
    clues: list[int]


def read_puzzle(
    text: TextSource | Mapping[str, Any],
    *,
    free: str | None = None,
    hole: str | None = None,
    piece: PieceLike | None = None,
) -> Puzzle:
    """Read the drawing of a board, with its holes and clues, or JSON from `save`, as text or parsed.

    Text is a string, bytes, a `pathlib.Path` or an open file. A string is never a file's name.
    Cells are separated, or are one character each. `.`, `0` and `_` are free squares. `#`, `*`, `-`
    and blanks are holes. `S` is the clue 1, and any other number is a clue.

    A drawing that could mean two things raises a ValueError, which says what would settle it.
    `free` and `hole` are strings of marks, and overrule the usual ones. In them, a space stands for a
    blank, and -1 is one mark. If a drawing has two marks, naming one is enough, and blanks are then holes.

    JSON names its own `piece`. A drawing is for the knight, unless you give another: "king" for a Hidato,
    and "wazir" for a Numbrix.

    >>> read_puzzle("S..#\\n....\\n..5.")
    Puzzle(board=Board(3, 4, holes=[(0, 3)]), clues={(0, 0): 1, (2, 2): 5})
    >>> read_puzzle("xxx.\\nxxxx\\nxxxx", free="x").board
    Board(3, 4, holes=[(0, 3)])
    """
    return read_and_describe(text, free, hole, None if piece is None else as_leaps(piece))[0]


def read_and_describe(source: object, free: object, hole: object, leaps: Leaps | None) -> tuple[Puzzle, str]:
    """The puzzle, and in words how it was read."""
    named = named_marks(free, hole)
    text = "" if is_saved(source) else read_text(source, "text")
    if documents := [source] if is_saved(source) else list(saved_documents(text)):
        if any(named):
            raise ValueError("free and hole name the marks of a drawing, but this is JSON: leave them out")
        puzzle = saved_puzzle(documents, leaps)
        return puzzle, f"JSON as {_described(puzzle, named)}{for_piece(puzzle.board.leaps)}"
    require_memory(_BYTES_PER_CHARACTER * len(text))
    try:
        puzzle, marks = _read(plain_lines(text), named, leaps or KNIGHT)
    except ValueError as error:
        if text.isascii() or isinstance(source, str):
            raise
        raise ValueError(f"{error}. If the file's marks were not decoded rightly, save it as UTF-8") from None
    return puzzle, _described(puzzle, marks)


def _read(lines: list[Line], named: Marks, leaps: Leaps) -> tuple[Puzzle, Marks]:
    if (0, 1) in leaps:  # Then an edge such as 1 2 3 4 is labels only if it makes no sense as clues.
        with suppress(ValueError):
            return _read_marks(lines, named, leaps, may_count=True)
    return _read_marks(lines, named, leaps, may_count=False)


def _read_marks(lines: list[Line], named: Marks, leaps: Leaps, may_count: bool) -> tuple[Puzzle, Marks]:
    drawing = _drawing(lines, named, may_count)
    try:
        marks = sorted_marks(drawing.marks.keys(), named)
        if GAP in marks.free - named.free:  # Then the margins are squares too, so the cells are cut anew.
            return _read_marks(lines, Marks({GAP}, named.holes), leaps, may_count)
        _check_marks(drawing, marks, named)
        return _puzzle(drawing, marks, leaps), marks
    except ValueError:
        if (0, 1) in leaps and not any(named) and (found := _by_last_clue(lines, leaps, may_count)):
            return found
        raise


def _by_last_clue(lines: list[Line], leaps: Leaps, may_count: bool) -> tuple[Puzzle, Marks] | None:
    """Reads a Hidato by counting its blanks. It tries again with the empty edges, as gaps may be blanks."""
    for free in (set(), {GAP}):
        with suppress(ValueError):
            drawing = _drawing(lines, Marks(free, set()), may_count)
            if marks := marks_by_last_clue(drawing.marks, drawing.clues):
                return _puzzle(drawing, marks, leaps), marks
    return None


def _drawing(lines: list[Line], named: Marks, may_count: bool) -> Drawing:
    names = named.free | (named.holes - {GAP})
    lines, titles = board_lines(lines, names)
    lines, figures = split_off_figures(lines, names)
    rows, headings = without_labels(lines, may_count)
    cells = cut(rows, names)
    if not any(named):
        check_lengths(rows, cells)
    cells = squared_off(cells, keep_margins=GAP in names)
    check_figures(figures, lines, cells)
    check_titles(titles, lines, cells)
    check_headings(headings, len(cells[0]))
    return _with_meanings(rows, cells, names)


def _with_meanings(lines: list[Line], cells: list[list[str]], names: Set[str]) -> Drawing:
    meanings = {cell: meaning_of(cell, names) for cell in set().union(*cells)}
    rows = [[meanings[cell] for cell in row] for row in cells]
    marks = Counter(cell for row in rows for cell in row if isinstance(cell, str))
    return Drawing(lines, rows, marks, [cell for row in rows for cell in row if isinstance(cell, int)])


def _check_marks(drawing: Drawing, marks: Marks, named: Marks) -> None:
    unknown = drawing.marks.keys() - marks.free - marks.holes
    for line, row in zip(drawing.lines, drawing.cells, strict=True):
        if mark := next((cell for cell in row if cell in unknown), None):
            raise question(f"line {line.number} has {shown(mark)}, which could be a free square or a hole")
    if marks.holes and not marks.free and not _is_filled_in(drawing, marks, named):
        raise question(f"the board has no free squares if holes are marked by {listed(marks.holes)}")
    for bullet in {"-", "*"} - named.free - named.holes:
        if _is_list(drawing, bullet):
            raise question(f"each row begins with {shown(bullet)}, which could be a bullet or a hole")


def _is_filled_in(drawing: Drawing, marks: Marks, named: Marks) -> bool:
    """Whether every square has its number. A few numbers among dashes are more likely a walk's beginning."""
    if "-" in marks.holes - named.holes and drawing.marks.total() > len(drawing.clues):
        return False
    return max(drawing.clues, default=0) == len(drawing.clues) >= (1 if marks.holes == {"#"} else 4)


def _is_list(drawing: Drawing, bullet: str) -> bool:
    rows = len(drawing.lines)
    starts = sum(line.text.lstrip().startswith(f"{bullet} ") for line in drawing.lines)
    return starts == drawing.marks[bullet] == rows >= _LEAST_LIST


def _puzzle(drawing: Drawing, marks: Marks, leaps: Leaps) -> Puzzle:
    rows, holes, squares = len(drawing.cells), list[Square](), dict[int, Square]()
    for row, cells in enumerate(drawing.cells):
        for col, cell in enumerate(cells):
            if cell in marks.holes:
                holes.append((row, col))
            elif isinstance(cell, int) and squares.setdefault(cell, (row, col)) != (row, col):
                places = f"{describe_square(squares[cell], rows)} and {describe_square((row, col), rows)}"
                raise question(f"the clue {cell} appears twice, on {places}. It may be a mark")
    board = Board(rows, len(drawing.cells[0]), holes, piece=leaps)
    if max(squares, default=0) > len(board):
        place = describe_square(squares[max(squares)], rows)
        raise ValueError(f"the clue on {place} is too large: the board has only {len(board)} free squares")
    return Puzzle(board, {square: step for step, square in squares.items()})


def _described(puzzle: Puzzle, marks: Marks) -> str:
    board = puzzle.board
    squares = _counted(len(board), "square", marks.free)
    holes = _counted(len(board.holes), "hole", marks.holes)
    clues = _counted(len(puzzle.clues), "clue")
    return f"a board of {board.rows}x{board.cols} with {squares}, {holes} and {clues}"


def _counted(count: int, noun: str, marks: Set[str] = frozenset()) -> str:
    return how_many(count, noun) + (f" ({listed(marks)})" if marks else "")
