"""The Tour value: one int32 array, and its views."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NoReturn, SupportsIndex, overload

from knightcore import convert
from knightcore.convert import TourBase, first_bad_step
from knightcore.model import path_symmetries
from knightcore.runtime import require_memory
from knighttour._board import Board, closes, describe_tour, is_on
from knighttour._validate.arguments import shown
from knighttour._validate.squares import Square, square_or_none

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from knighttour._output.drawing.labels import Labels
    from knighttour._output.drawing.style import Look, Style
    from knighttour._output.drawing.subject import Subject
    from knighttour._output.files import Target

_BYTES_PER_NAME = 72


class Tour(TourBase):
    """A walk of the board's piece that visits every free square once.

    It is a sequence of (row, col) pairs, with `len`, indexing, slices and iteration. `in` takes a pair or a
    name. `str(tour)` is the numbered grid, with # on holes.

    A tour is immutable, hashable, comparable by value and picklable. `placements` is no part of its value.
    Each of `grid`, `path` and `squares` is made on first use and kept, so a list that you change stays
    changed. The tour never reads a list back, so that harms nothing else.

    >>> import knighttour as kt
    >>> tour = kt.backtrack((3, 4))
    >>> print(tour)
     1  4  7 10
    12  9  2  5
     3  6 11  8
    >>> len(tour), tour[1], "d2" in tour
    (12, (1, 2), True)
    """

    __module__ = "knighttour"
    __slots__ = ("_grid", "_numbers", "_path", "_squares")

    _board: Board
    # Unset until first used.
    _numbers: bytes
    _grid: list[list[int]]
    _path: list[Square]
    _squares: list[str]

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("a Tour comes from a search, or from verify(), which takes a grid or a path")

    @property
    def board(self) -> Board:
        """The board that the tour covers.

        >>> import knighttour as kt
        >>> kt.backtrack(5).board
        Board(5, 5)
        """
        return self._board

    @property
    def grid(self) -> list[list[int]]:
        """The step of each square, from 1, with 0 on holes.

        >>> import knighttour as kt
        >>> kt.backtrack((3, 4)).grid
        [[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]
        """
        if not hasattr(self, "_grid"):
            self._grid = convert.list_rows(self._board._core, self._numbered())
        return self._grid

    @property
    def path(self) -> list[Square]:
        """The (row, col) pairs in visiting order.

        >>> import knighttour as kt
        >>> kt.backtrack((3, 4)).path[:3]
        [(0, 0), (1, 2), (2, 0)]
        """
        if not hasattr(self, "_path"):
            self._path = convert.list_pairs(self._board.cols, self._data)
        return self._path

    @property
    def squares(self) -> list[str]:
        """The names of the squares in visiting order.

        >>> import knighttour as kt
        >>> kt.backtrack((3, 4)).squares[:3]
        ['a3', 'c2', 'a1']
        """
        if not hasattr(self, "_squares"):
            from knighttour._output.text import squares

            require_memory(_BYTES_PER_NAME * len(self))
            self._squares = [name for piece in squares(self._board, self._data, 1) for name in piece.split()]
        return self._squares

    @property
    def indices(self) -> memoryview:
        """`row * cols + col` in visiting order, as read-only int32 that NumPy takes with no copy.

        >>> import knighttour as kt
        >>> kt.backtrack((3, 4)).indices[:3].tolist()
        [0, 6, 8]
        """
        return memoryview(self._data).cast("i")

    @property
    def grid_array(self) -> memoryview:
        """The grid, rows by cols, as read-only int32 that NumPy takes with no copy.

        >>> import knighttour as kt
        >>> kt.backtrack((3, 4)).grid_array[1, 2]
        2
        """
        return memoryview(self._numbered()).cast("i", (self._board.rows, self._board.cols))

    @property
    def is_closed(self) -> bool:
        """Whether the last square is a move from the first. Below 3 squares it is False.

        >>> import knighttour as kt
        >>> kt.backtrack(kt.Board(3, 3, ["b2"])).is_closed
        True
        """
        return closes(self._board, self[0], self[-1])

    @property
    def symmetries(self) -> frozenset[str]:
        """The values of `symmetry` that map the tour's moves onto themselves, with its closing move if any.

        >>> import knighttour as kt
        >>> kt.solve(8, closed=True, symmetry="half-turn").symmetries
        frozenset({'half-turn'})
        """
        return frozenset(path_symmetries(self._board._core, self._data))

    @property
    def placements(self) -> int | None:
        """How often the literal search or `warnsdorff` put the piece down; None from other methods.

        >>> import knighttour as kt
        >>> kt.warnsdorff(8).placements
        64
        """
        return self._placements

    def to_svg(
        self,
        *,
        numbers: bool | None = None,
        animate: bool = False,
        width: int | None = None,
        first: int = 1,
        labels: Labels | None = None,
        **look: Unpack[Look],
    ) -> str:
        """The picture of the tour, as the text of an SVG file. The options are those of `draw`.

        `numbers` writes the step on each square, counted from `first`; by default small boards have
        them. With `animate`, the piece travels along the path. `width` is in pixels.

        >>> import knighttour as kt
        >>> kt.backtrack((3, 4)).to_svg(width=300, theme="print")[:52]
        '<svg xmlns="http://www.w3.org/2000/svg" width="300" '
        """
        from knighttour._output.drawing.style import as_style

        style = as_style({"numbers": numbers, "animate": animate, "width": width, "first": first, **look})
        return b"".join(self._encoded("svg", style, labels)).decode()

    def save(
        self,
        path: Target,
        *,
        format: str | None = None,
        first: int = 1,
        numbers: bool | None = None,
        animate: bool = False,
        width: int | None = None,
        labels: Labels | None = None,
        **look: Unpack[Look],
    ) -> None:
        """Write the tour to a path or an open file. If that fails, a file at the path stays whole.

        `format` is "grid", "squares", "csv", "json", "svg", "png", "gif" or "pdf". By default the suffix
        names it, and .txt is a grid. `first=0` numbers from 0. The other options are those of `draw`, for
        pictures. PNG and GIF need the `image` extra, and PDF the `plot` extra. A GIF is always animated.

        >>> import knighttour as kt
        >>> from pathlib import Path
        >>> tour = kt.backtrack((3, 4))
        >>> tour.save("tour.csv")
        >>> kt.verify(Path("tour.csv")) == tour
        True
        """
        from knighttour._output.drawing.style import as_style
        from knighttour._output.files import save
        from knighttour._output.saving import FORMATS

        style = as_style({"numbers": numbers, "animate": animate, "width": width, "first": first, **look})
        save(path, format, FORMATS, lambda chosen: self._encoded(chosen, style, labels))

    def _encoded(self, format: str, style: Style, labels: Labels | None = None) -> Iterable[bytes]:
        """The content of a file, in pieces."""
        from knighttour._output.saving import check_style, not_for_text, painted
        from knighttour._output.text import TEXT_FORMATS

        check_style(format, style)
        if format in TEXT_FORMATS:
            if labels is not None:
                raise not_for_text(format)
            return map(str.encode, TEXT_FORMATS[format](self._board, self._data, style.first))

        from knighttour._output.drawing.labels import labelled
        from knighttour._output.drawing.scene import Scene

        return [painted(Scene(labelled(self._subject(), labels), style), format)]

    def _subject(self) -> Subject:
        from knighttour._output.drawing.subject import Subject

        title = f"Tour of {describe_tour(self._board, self[0], self[-1], self.is_closed)}"
        return Subject(self._board, title, walk=self, closed=self.is_closed)

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the picture, or with None the repr."""
        from knighttour._output.drawing.layout import fits_notebook

        return self.to_svg() if fits_notebook(self._board) else None

    def _repr_html_(self) -> str | None:
        """The same picture, for a notebook that is not yet trusted."""
        from knighttour._output.browser.still import as_image

        svg = self._repr_svg_()
        return svg and as_image(svg)

    def _numbered(self) -> bytes:
        if not hasattr(self, "_numbers"):
            self._numbers = convert.number_squares(self._board._core, self._data)
        return self._numbers

    def __len__(self) -> int:
        return len(self._data) // 4

    @overload
    def __getitem__(self, step: SupportsIndex) -> Square: ...
    @overload
    def __getitem__(self, step: slice) -> list[Square]: ...
    def __getitem__(self, step: SupportsIndex | slice) -> Square | list[Square]:
        if isinstance(step, slice):
            return convert.list_pairs(self._board.cols, self.indices[step].tobytes())
        if not hasattr(step, "__index__"):
            raise TypeError(
                f"a tour's index is a step from 0, or a slice, not {shown(step)}; "
                "the step of a square is tour.grid[row][col]"
            )
        try:
            return divmod(self.indices[step], self._board.cols)
        except IndexError:
            raise IndexError(f"tour index out of range: the tour has {len(self)} squares") from None

    def __iter__(self) -> Iterator[Square]:
        cols = self._board.cols
        return (divmod(index, cols) for index in self.indices)

    def __contains__(self, value: object) -> bool:
        """A tour visits every free square, so this need not look for it."""
        square = square_or_none(value, self._board.rows)
        return square is not None and is_on(self._board, square) and square not in self._board.holes

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tour):
            return NotImplemented
        return self._data == other._data and self._board == other._board

    def __hash__(self) -> int:
        return hash((self._board, self._data))

    def __reduce__(self) -> tuple[object, tuple[Board, bytes, int | None]]:
        return _unpickle, (self._board, _little_endian(self._data), self._placements)

    def __str__(self) -> str:
        from knighttour._output.text import grid

        require_memory(2 * (len(str(len(self))) + 1) * self._board._core.area)
        *pieces, _newline = grid(self._board, self._data, 1)
        return "".join(pieces)

    def __repr__(self) -> str:
        return f"<Tour of {describe_tour(self._board, self[0], self[-1], self.is_closed)}>"


def new_tour(board: Board, data: bytes, placements: int | None = None) -> Tour:
    """Wrap a path that is known to be a tour."""
    tour = Tour.__new__(Tour)
    tour._board = board
    tour._data = data
    tour._placements = placements
    return tour


def _little_endian(data: bytes) -> bytes:
    """Convert native int32 to little-endian, or back."""
    if sys.byteorder == "little":
        return data
    numbers = array("i", data)
    numbers.byteswap()
    return numbers.tobytes()


def _unpickle(board: object, data: object, placements: object) -> Tour:
    """Saved pickles name this function, so its module, name and arguments must stay."""
    if (
        isinstance(board, Board)
        and type(data) is bytes
        and len(data) == 4 * len(board)
        and (placements is None or type(placements) is int)
    ):
        path = _little_endian(data)
        if first_bad_step(board._core, path) < 0:
            return new_tour(board, path, placements)
    raise ValueError("this pickle of a Tour is damaged: it holds no tour")
