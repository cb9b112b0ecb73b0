"""The Puzzle value."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from knighttour._board import Board, as_board, describe_board
from knighttour._clues import clue_pins
from knighttour._tour import Tour
from knighttour._validate.arguments import wrong
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import Square, describe_square

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from knighttour._output.drawing.style import Look

_SEPARATORS = {"grid": " ", "csv": ","}
PUZZLE_FORMATS = (*_SEPARATORS, "svg", "png", "gif", "pdf")


@dataclass(frozen=True)
class Puzzle:
    """A board with numbered squares. Functions that take a board take a Puzzle, with its clues.

    It prints as a drawing that `read_puzzle` reads back, given the piece, and shows as a picture in Jupyter.

    >>> print(Puzzle(Board(3, 5, [(0, 4)]), {(0, 0): 1, (1, 1): 12}))
     1  .  .  .  #
     . 12  .  .  .
     .  .  .  .  .
    """

    __module__ = "knighttour"

    board: Board
    clues: dict[Square, int] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return _drawing(*self._checked(), "grid")

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        format: str | None = None,
        solution: Tour | None = None,
        width: int | None = None,
        **look: Unpack[Look],
    ) -> None:
        """Write the puzzle to a file. If that fails, a file that was there stays whole.

        `format` is "grid" or "csv", which `read_puzzle` reads back, or "svg", "png", "gif" or "pdf" for a
        page to print. By default the suffix names it, and .txt is a grid. With `solution`, all numbers are
        filled in, and a picture has the clues in bold. The other options are those of `draw`.

        >>> import knighttour as kt
        >>> puzzle = kt.make_puzzle(6, seed=1)
        >>> puzzle.save("puzzle.svg")
        >>> puzzle.save("answer.svg", solution=kt.solve(puzzle))
        """
        from knighttour._output.files import as_path, replacing
        from knighttour._output.saving import format_of

        name = as_path(path)
        content = self._encoded(format_of(name, format, PUZZLE_FORMATS), solution, {"width": width, **look})
        with replacing(name) as file:
            file.write(content)

    def _encoded(self, format: str, solution: Tour | None, options: dict[str, object]) -> bytes:
        from knighttour._output.drawing.style import as_style
        from knighttour._output.drawing.subject import puzzle_page
        from knighttour._output.saving import check_style
        from knighttour._picture import new_picture

        board, clues = self._checked()
        check_style(format, as_style(options))
        if solution is not None:
            _check_solution(solution, board, clues)
        if format in _SEPARATORS:
            numbers = clues if solution is None else {square: step for step, square in enumerate(solution, 1)}
            return f"{_drawing(board, numbers, format)}\n".encode()
        page = puzzle_page(board, clues, () if solution is None else solution)
        if solution is None:
            move = f"{a_piece(board.leaps)}'s move"
            rule = f"Fill in the numbers 1 to {len(board)}, each {move} from the one before."
            page = page._replace(usual={**page.usual, "caption": rule})
        return new_picture(page, **options)._encoded(format)

    def _checked(self) -> tuple[Board, dict[Square, int]]:
        """One that was made by hand may spell its board and clues in any way that `solve` takes."""
        board = as_board(self.board)
        return board, {divmod(square, board.cols): step + 1 for step, square in clue_pins(self.clues, board)}

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the picture, or with None the repr."""
        from knighttour._output.drawing.layout import fits_notebook

        return self._encoded("svg", None, {}).decode() if fits_notebook(as_board(self.board)) else None


def _drawing(board: Board, numbers: dict[Square, int], format: str) -> str:
    cells = [["."] * board.cols for _ in range(board.rows)]
    for row, col in board.holes:
        cells[row][col] = "#"
    for (row, col), step in numbers.items():
        cells[row][col] = str(step)
    width = len(str(max(numbers.values(), default=0))) if format == "grid" else 0
    return "\n".join(_SEPARATORS[format].join(cell.rjust(width) for cell in line) for line in cells)


def _check_solution(solution: object, board: Board, clues: dict[Square, int]) -> None:
    if not isinstance(solution, Tour):
        raise wrong(TypeError, "solution", "a Tour, such as solve(puzzle)", solution)
    if solution.board != board:
        other, own = describe_board(solution.board), describe_board(board)
        detail = f": {other}, not {own}" if other != own else ""
        raise ValueError(f"solution is a tour of another board{detail}")
    for square, step in clues.items():
        if solution[step - 1] != square:
            place = describe_square(square, board.rows)
            raise ValueError(f"solution must keep the clues, but it does not have {step} on {place}")
