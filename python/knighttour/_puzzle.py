"""The Puzzle value."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from knighttour._board import Board, BoardLike, as_board, describe_board
from knighttour._clues import Clues, clue_pins
from knighttour._tour import Tour
from knighttour._validate.arguments import wrong
from knighttour._validate.pieces import a_piece
from knighttour._validate.squares import Square, describe_square, square_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from knighttour._output.drawing.style import Look
    from knighttour._output.drawing.subject import Subject
    from knighttour._output.files import Target

PUZZLE_FORMATS = ("grid", "csv", "json", "svg", "png", "gif", "pdf", "html")


@dataclass(frozen=True, init=False)
class Puzzle:
    """A board with numbered squares. Functions that take a board take a Puzzle, with its clues.

    `board` and `clues` are any that `solve` takes. They are kept as a Board and as {(row, col): step}.
    Malformed clues are refused. Clues that contradict each other make a puzzle with no tour. If they give
    one square two numbers, the second is kept under the square's name, and the puzzle cannot be shown.

    It prints as a drawing that `read_puzzle` reads back, given the piece, and shows as a picture in Jupyter.

    Some puzzles are slow to solve, so give these a `timeout`:

    - Boards beyond 30x30 with up to about a third of their numbers given.
    - Five clues or more on a long strip, or in corridors 2 wide.
    - Pieces with longer leaps, such as the zebra, from about 15x15 with a tenth to a quarter given.
    - A Numbrix of 20x20 with under a tenth given, or one with a few clues and a `symmetry`.

    To prove that a large puzzle has no solution, or no second one, can take far longer than to find one.

    >>> print(Puzzle(Board(3, 5, [(0, 4)]), {"a3": 1, (1, 1): 12}))
     1  .  .  .  #
     . 12  .  .  .
     .  .  .  .  .
    """

    __module__ = "knighttour"

    board: Board
    clues: dict[Square, int] = field(hash=False)

    def __init__(self, board: BoardLike | Puzzle, clues: Clues | None = None) -> None:
        checked = board_of(board)
        pins = clue_pins(board.clues, checked) if isinstance(board, Puzzle) else []
        if clues is not None:
            pins += clue_pins(clues, checked)
        steps: dict[Any, int] = {}
        for step, index in pins:
            square = divmod(index, checked.cols)
            if steps.setdefault(square, step + 1) != step + 1:
                # A square with two numbers has no tour, and must not get one by losing a number.
                steps[square_name(square, checked.rows)] = step + 1
        vars(self).update(board=checked, clues=steps)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of 1.1 has the fields as they were typed. Malformed ones open too, and fail when used."""
        vars(self).update(state)
        with suppress(TypeError, ValueError):
            Puzzle.__init__(self, self.board, self.clues)

    def __str__(self) -> str:
        from knighttour._output.text import puzzle_grid

        return puzzle_grid(*self._checked())

    def save(
        self,
        path: Target,
        *,
        format: str | None = None,
        solution: Tour | None = None,
        width: int | None = None,
        **look: Unpack[Look],
    ) -> None:
        """Write the puzzle to a path or an open file. If that fails, a file at the path stays whole.

        `format` is "grid", "csv" or "json", which `read_puzzle` reads back, or "svg", "png", "gif" or "pdf"
        for a page to print. By default the suffix names it, and .txt is a grid. With `solution`, all numbers
        are filled in, and a picture has the clues in bold. The other options are those of `draw`.

        A page to print has the rule of the game below it. `caption` replaces that, and "" leaves it out.

        "html" is a page to play on in a browser. It needs exactly one solution, and at most 2,500 squares.
        Its only option is `caption`, whose first line is the page's title.

        >>> import knighttour as kt
        >>> puzzle = kt.make_puzzle(6, seed=1)
        >>> puzzle.save("puzzle.svg")
        >>> puzzle.save("answer.svg", solution=kt.solve(puzzle))
        """
        from knighttour._output.files import save

        options = {"width": width, **look}
        save(path, format, PUZZLE_FORMATS, lambda chosen: [self._encoded(chosen, solution, options)])

    def _encoded(self, format: str, solution: Tour | None, options: dict[str, object]) -> bytes:
        from knighttour._output.drawing.style import Style, as_style
        from knighttour._output.saving import check_style
        from knighttour._output.text import PUZZLE_TEXTS
        from knighttour._picture import new_picture

        if format == "html":
            from knighttour._output.playing import no_solution_on_page, puzzle_html

            if solution is not None:
                raise no_solution_on_page()
            return puzzle_html(*self._checked(), options).encode()
        check_style(format, as_style(options))
        if format in PUZZLE_TEXTS:
            board, clues = self._checked()
            if solution is None:
                return f"{PUZZLE_TEXTS[format](board, clues)}\n".encode()
            _check_solution(solution, board, clues)
            return b"".join(solution._encoded(format, Style()))
        page = self._subject(solution)
        if solution is None:
            move = f"{a_piece(page.board.leaps)}'s move"
            rule = f"Fill in the numbers 1 to {len(page.board)}, each {move} from the one before."
            page = page._replace(usual={**page.usual, "caption": rule})
        return new_picture(page, **options)._encoded(format)

    def _subject(self, solution: Tour | None = None) -> Subject:
        from knighttour._output.drawing.subject import puzzle_page

        board, clues = self._checked()
        if solution is None:
            return puzzle_page(board, clues)
        _check_solution(solution, board, clues)
        return puzzle_page(board, clues, solution)

    def _checked(self) -> tuple[Board, dict[Square, int]]:
        """The board and the clues to show. The clues are a plain dict, which may have been changed."""
        fresh = Puzzle(self)
        for name in fresh.clues:
            if isinstance(name, str):
                raise ValueError(f"the clues put two numbers on {name}, but a square can show only one")
        return fresh.board, fresh.clues

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the picture, or with None the repr."""
        from knighttour._output.drawing.layout import fits_notebook

        return self._encoded("svg", None, {}).decode() if fits_notebook(self.board) else None

    def _repr_html_(self) -> str | None:
        """The same picture, for a notebook that is not yet trusted."""
        from knighttour._output.browser.still import as_image

        svg = self._repr_svg_()
        return svg and as_image(svg)


def board_of(value: object) -> Board:
    return as_board(value.board if isinstance(value, Puzzle) else value)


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
