"""Tours and puzzles as text. A tour comes in pieces of bounded size, so that a huge one streams out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from knightcore.convert import number_squares, print_cells, print_names
from knighttour._board import Board
from knighttour._validate.squares import Square, file_name

JSON_FORMAT = "knighttour"
KNIGHTS_JSON = 1
LEAPERS_JSON = 2  # It adds "leaps". A reader of version 1 would pass over them, so it must refuse the file.
PUZZLE_JSON_FORMAT = "knighttour-puzzle"
PUZZLE_JSON = 1

_CELLS_AT_ONCE = 1 << 14


def _rows(
    board: Board, path: bytes, first: int, width: int, comma: str, hole: str, newline: str
) -> Iterator[str]:
    """The grid's cells, with `comma` between those of a row and `newline` between rows."""
    numbers = number_squares(board._core, path)
    marks = hole.encode(), comma.encode(), newline.encode()
    for start in range(0, board.rows * board.cols, _CELLS_AT_ONCE):
        yield print_cells(numbers, start, start + _CELLS_AT_ONCE, board.cols, first, width, *marks)


def _width(board: Board, first: int) -> int:
    return len(str(len(board) - 1 + first))


def grid(board: Board, path: bytes, first: int) -> Iterator[str]:
    yield from _rows(board, path, first, _width(board, first), " ", "#", "\n")
    yield "\n"


def labelled_grid(board: Board, path: bytes, first: int) -> Iterator[str]:
    """With ranks at the left and files below, for a terminal."""
    rows, cols = board.rows, board.cols
    margin, width = len(str(rows)), max(_width(board, first), len(file_name(cols - 1)))
    rank, line = rows, ""
    for piece in _rows(board, path, first, width, " ", "#", "\n"):
        *whole, line = (line + piece).split("\n")
        for text in whole:
            yield f"{rank:{margin}} | {text}\n"
            rank -= 1
    yield f"{rank:{margin}} | {line}\n"
    yield f"{'':{margin}} +{'-' * (width + 1) * cols}\n"
    yield f"{'':{margin}}   {' '.join(file_name(col).rjust(width) for col in range(cols))}\n"


def csv(board: Board, path: bytes, first: int) -> Iterator[str]:
    yield from _rows(board, path, first, 0, ",", "#", "\n")
    yield "\n"


def json(board: Board, path: bytes, first: int, newline: str = "\n") -> Iterator[str]:
    version = KNIGHTS_JSON if board._core.is_knight else LEAPERS_JSON
    leaps = f'"leaps": {[list(leap) for leap in board.leaps]}, ' if version == LEAPERS_JSON else ""
    yield (
        f'{{"format": "{JSON_FORMAT}", "version": {version}, "rows": {board.rows}, '
        f'"cols": {board.cols}, {leaps}"first": {first}, "grid": [{newline}['
    )
    yield from _rows(board, path, first, 0, ",", "null", f"],{newline}[")
    yield f"]{newline}]}}\n"


def squares(board: Board, path: bytes, first: int) -> Iterator[str]:
    """One line of names. They carry no numbers, so `first` changes nothing."""
    for start in range(0, len(board), _CELLS_AT_ONCE):
        yield print_names(path, start, start + _CELLS_AT_ONCE, board.rows, board.cols)
    yield "\n"


TEXT_FORMATS: dict[str, Callable[[Board, bytes, int], Iterator[str]]] = {
    "grid": grid,
    "squares": squares,
    "csv": csv,
    "json": json,
}


def _puzzle_cells(board: Board, clues: Mapping[Square, int], empty: str, hole: str) -> list[list[str]]:
    cells = [[empty] * board.cols for _ in range(board.rows)]
    for row, col in board.holes:
        cells[row][col] = hole
    for (row, col), step in clues.items():
        cells[row][col] = str(step)
    return cells


def puzzle_grid(board: Board, clues: Mapping[Square, int]) -> str:
    width = len(str(max(clues.values(), default=0)))
    rows = _puzzle_cells(board, clues, ".", "#")
    return "\n".join(" ".join(cell.rjust(width) for cell in row) for row in rows)


def puzzle_csv(board: Board, clues: Mapping[Square, int]) -> str:
    return "\n".join(map(",".join, _puzzle_cells(board, clues, ".", "#")))


def puzzle_json(board: Board, clues: Mapping[Square, int]) -> str:
    rows = ",\n".join(f"[{','.join(row)}]" for row in _puzzle_cells(board, clues, "0", "null"))
    return (
        f'{{"format": "{PUZZLE_JSON_FORMAT}", "version": {PUZZLE_JSON}, "rows": {board.rows}, '
        f'"cols": {board.cols}, "leaps": {[list(leap) for leap in board.leaps]}, "grid": [\n{rows}\n]}}'
    )


PUZZLE_TEXTS = {"grid": puzzle_grid, "csv": puzzle_csv, "json": puzzle_json}
