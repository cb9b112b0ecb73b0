"""A player's numbers so far: a half-filled grid, squares with their numbers, or the squares of a walk."""

from collections.abc import Set
from itertools import product

from knighttour._board import Board
from knighttour._reading.numbered_squares import Entry, numbered_squares
from knighttour._reading.puzzles.code import plain_lines
from knighttour._reading.puzzles.labels import without_labels
from knighttour._reading.puzzles.layouts import GAP, Line, cut, squared_off
from knighttour._reading.puzzles.lines import board_lines
from knighttour._reading.puzzles.marks import FREE, Marks, meaning_of, named_marks
from knighttour._reading.source import read_text
from knighttour._reading.verify import as_demands, verdicts_on
from knighttour._validate.arguments import shown
from knighttour._validate.naming import how_many
from knighttour._validate.squares import describe_square

Cells = list[list[int | str]]

_NO_NUMBER = FREE | {GAP, "-", "?", "·", "□", "*", "#", "x", "X", "-1", "None", "null"}


def read_progress(source: object, board: Board, free: object, hole: object) -> tuple[list[Entry], str]:
    """The entries, and in words how they were read. The board is known, so no mark has to tell its holes."""
    text, named = read_text(source, "progress"), named_marks(free, hole)
    if not text.strip():
        return [], "no numbers"
    try:
        entries = _numbers(_grid(text, board, named), board, named)
    except ValueError as why_no_grid:
        return _list(text, board, why_no_grid)
    return entries, f"a grid with {how_many(len(entries), 'number')}"


def _grid(text: str, board: Board, named: Marks) -> Cells:
    """By the first reading that has the board's size. Blanks at an edge may be a margin, or empty squares."""
    lines, refusals = plain_lines(text), []
    for blanks, edges_may_count in product((set(), {GAP}), (False, True)):
        try:
            cells = _cells(lines, named.free | blanks | (named.holes - {GAP}), edges_may_count)
        except ValueError as refusal:
            refusals.append(refusal)
            continue
        if (len(cells), len(cells[0])) == (board.rows, board.cols):
            return cells
        sizes = f"the grid is {len(cells)}x{len(cells[0])}, but the board is {board.rows}x{board.cols}"
        refusals.append(ValueError(f"{sizes}. Mark each empty square with . or 0"))
    raise refusals[0]


def _cells(lines: list[Line], marks: Set[str], edges_may_count: bool) -> Cells:
    """As for a puzzle, except that a row with few numbers is never taken for a size or a start."""
    rows, _ = without_labels(board_lines(lines, marks)[0], edges_may_count)
    cells = squared_off(cut(rows, marks), keep_margins=GAP in marks)
    return [[meaning_of(cell, marks) for cell in row] for row in cells]


def _numbers(cells: Cells, board: Board, named: Marks) -> list[Entry]:
    entries, marked = [], {}
    for square in product(range(board.rows), range(board.cols)):
        cell = cells[square[0]][square[1]]
        if isinstance(cell, int):
            entries.append((square, cell))
        elif square not in board.holes:
            marked[square] = cell
    for square, mark in marked.items():
        if mark not in _NO_NUMBER and mark not in named.free:
            place = describe_square(square, board.rows)
            raise ValueError(
                f"{place} has {shown(mark)}, which is no number. Mark an empty square with . or 0"
            )
    zeros = [square for square, mark in marked.items() if mark == "0"]
    if len(zeros) == 1 < len(marked):
        place = describe_square(zeros[0], board.rows)
        raise ValueError(f"the only 0, on {place}, may be a first step. Number the steps from 1")
    return entries


def _list(text: str, board: Board, why_no_grid: ValueError) -> tuple[list[Entry], str]:
    """Numbered squares go first, since the reader of walks passes over numbers and counts from 1."""
    try:
        if entries := numbered_squares(text, board.rows):
            return entries, how_many(len(entries), "numbered square")
        [verdict] = verdicts_on(text, as_demands(board, None, None, None, None), every=False)
    except ValueError as why_no_list:
        neither = f"found neither the board's grid nor a list of squares. As a grid: {why_no_grid}"
        raise ValueError(f"{neither}. As a list: {why_no_list}") from None
    if "grid" in verdict.reading and not verdict.is_valid:  # Its numbers after a gap would be lost.
        raise why_no_grid
    if type(verdict.result) is ValueError:
        raise verdict.result
    return [(square, step) for step, square in enumerate(verdict.squares(), 1)], verdict.reading
