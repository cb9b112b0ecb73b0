"""The Board value, and the ways to spell one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import SupportsIndex

import knightcore.model
from knighttour._validate.arguments import (
    Move,
    as_flag,
    as_integer,
    integer_or_none,
    pair_or_none,
    shown,
    wrong,
)
from knighttour._validate.pieces import Leaps, PieceLike, a_piece, as_leaps, for_piece, name_of
from knighttour._validate.squares import Square, SquareLike, as_square, describe_square, square_name

MOST_SQUARES = 2**31 - 1

_SIZE = re.compile(r"\s*([0-9]{1,40})\s*(?:(?:[x×*]|-?\s*by\s*-?)\s*([0-9]{1,40})\s*)?", re.IGNORECASE)
_ACCEPTED = "a side such as 8, a (rows, cols) pair, a size such as '8x8', a Board or a Puzzle"


class Board:
    """A rectangle of squares, less its holes, and the piece that tours it. Immutable, hashable and picklable.

    `cols` defaults to `rows`. Each hole is a (row, col) pair or a square's name. `piece` is a name such as
    "king" or "zebra", a leap such as (2, 3), or several leaps.

    A board has at most 2,147,483,647 squares, and at least one must be free. `len(board)` is the number of
    free squares. Two boards are equal if their sizes, holes and leaps are.

    >>> board = Board(3, 4, holes=["a1"])
    >>> board
    Board(3, 4, holes=[(2, 0)])
    >>> len(board)
    11
    """

    __module__ = "knighttour"
    __slots__ = ("_cols", "_core", "_holes", "_rows")

    _rows: int
    _cols: int
    _holes: frozenset[Square]
    _core: knightcore.model.Board

    def __new__(
        cls,
        rows: SupportsIndex,
        cols: SupportsIndex | None = None,
        holes: Iterable[SquareLike] = (),
        *,
        piece: PieceLike = "knight",
    ) -> Board:
        height = as_integer(rows, "rows", 1)
        width = height if cols is None else as_integer(cols, "cols", 1)
        _check_size(height, width)
        if isinstance(holes, (str, bytes)) or not isinstance(holes, Iterable):
            raise wrong(TypeError, "holes", "a collection of squares, such as [(0, 0), 'b2']", holes)
        squares = frozenset([as_square(hole, height, width, "each of holes") for hole in holes])
        return _new_board(cls, height, width, squares, as_leaps(piece))

    @classmethod
    def from_mask(
        cls, mask: Iterable[Iterable[object]], *, trim: bool = False, piece: PieceLike = "knight"
    ) -> Board:
        """The board whose free squares are those where `mask`, rows of booleans or a 2-D array, is true.

        Most shapes have no tour, since they have too many squares of one colour. `trim=True` also removes
        a few squares, from the outline where it can, so that there is a closed tour. Where a shape is in
        pieces or too thin for that, or the piece is not the knight, it raises ValueError.

        >>> Board.from_mask([[True, True, False], [True, True, True]])
        Board(2, 3, holes=[(0, 2)])
        >>> len(Board.from_mask([[True] * 7] * 7, trim=True))
        48
        """
        from knighttour._masks import read_mask, squares_to_trim

        wants_trim = as_flag(trim, "trim")
        leaps = as_leaps(piece)
        if wants_trim and leaps != knightcore.model.KNIGHT:
            raise ValueError(f"trim=True is for the knight alone, not for {a_piece(leaps)}: leave it out")
        rows, cols, holes = read_mask(mask)
        _check_size(rows, cols)
        board = _new_board(cls, rows, cols, frozenset(holes), leaps)
        return without(board, squares_to_trim(board._core, board._holes)) if wants_trim else board

    @property
    def rows(self) -> int:
        """The number of rows.

        >>> Board(3, 4).rows
        3
        """
        return self._rows

    @property
    def cols(self) -> int:
        """The number of columns.

        >>> Board(3, 4).cols
        4
        """
        return self._cols

    @property
    def holes(self) -> frozenset[Square]:
        """The (row, col) pairs that a tour leaves out.

        >>> Board(8, holes=["a8"]).holes
        frozenset({(0, 0)})
        """
        return self._holes

    @property
    def leaps(self) -> Leaps:
        """The piece's leaps, sorted, each as (shorter, longer). A leap goes in every direction.

        >>> Board(8, piece="king").leaps
        ((0, 1), (1, 1))
        """
        return self._core.leaps

    def neighbours(self, square: SquareLike) -> list[Square]:
        """The free squares that are a move from a free square, in ascending order.

        >>> Board(8, holes=["b3"]).neighbours("a1")
        [(6, 2)]
        """
        row, col = divmod(as_free_square(square, self, "square"), self._cols)
        return self._reached(row, col, self._core.moves)

    def edges(self) -> Iterator[tuple[Square, Square]]:
        """Each pair of free squares that are a move apart, once, in ascending order.

        `networkx.Graph(board.edges())` is the piece's graph, less any square that has no move.

        >>> sum(1 for edge in Board(8).edges())
        168
        """
        onward = [move for move in self._core.moves if move > (0, 0)]
        for row in range(self._rows):
            for col in range(self._cols):
                if (row, col) not in self._holes:
                    yield from (((row, col), other) for other in self._reached(row, col, onward))

    def _reached(self, row: int, col: int, moves: Iterable[Move]) -> list[Square]:
        squares = ((row + down, col + across) for down, across in moves)
        return [square for square in squares if is_on(self, square) and square not in self._holes]

    def __len__(self) -> int:
        return self._core.length

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[int, int, frozenset[Square], Leaps]:
        return self._rows, self._cols, self._holes, self.leaps

    def __reduce__(self) -> tuple[Callable[..., Board], tuple[int, int, list[Square]]]:
        make = type(self) if self._core.is_knight else partial(type(self), piece=self.leaps)
        return make, (self._rows, self._cols, sorted(self._holes))

    def __repr__(self) -> str:
        arguments = [str(self._rows), str(self._cols)]
        if self._holes:
            holes = sorted(self._holes) if len(self._holes) <= 64 else f"<{len(self._holes):,} squares>"
            arguments.append(f"holes={holes}")
        if not self._core.is_knight:
            arguments.append(f"piece={name_of(self.leaps) or list(self.leaps)!r}")
        return f"Board({', '.join(arguments)})"


BoardLike = SupportsIndex | str | tuple[SupportsIndex, SupportsIndex] | Iterable[SupportsIndex] | Board


def _check_size(rows: int, cols: int) -> None:
    if rows < 1 or cols < 1 or rows * cols > MOST_SQUARES:
        raise ValueError(
            f"board must have at least 1 row and 1 column, and at most {MOST_SQUARES:,} squares, "
            f"not {shown(rows)} by {shown(cols)}"
        )


def _new_board(
    cls: type[Board],
    rows: int,
    cols: int,
    holes: frozenset[Square],
    leaps: Leaps = knightcore.model.KNIGHT,
) -> Board:
    if len(holes) == rows * cols:
        raise ValueError("holes must leave at least one square of the board free")
    board = object.__new__(cls)
    board._rows, board._cols, board._holes = rows, cols, holes
    board._core = knightcore.model.Board(
        rows, cols, [row * cols + col for row, col in holes] if holes else (), leaps
    )
    return board


def without(board: Board, squares: set[Square]) -> Board:
    """The board with more holes, which must be on it. Its own may be millions, and are not checked again."""
    if not squares:
        return board
    return _new_board(type(board), board._rows, board._cols, board._holes | squares, board._core.leaps)


def with_leaps(board: Board, leaps: Leaps) -> Board:
    """The same squares for another piece."""
    if leaps == board.leaps:
        return board
    return _new_board(type(board), board._rows, board._cols, board._holes, leaps)


def as_board(value: object) -> Board:
    size: tuple[int, int] | None
    if isinstance(value, Board):
        return value
    if isinstance(value, str):
        match = _SIZE.fullmatch(value)
        if match is None:
            raise wrong(ValueError, "board", _ACCEPTED, value)
        size = int(match[1]), int(match[2] or match[1])
    else:
        side = integer_or_none(value)
        size = pair_or_none(value) if side is None else (side, side)
    if size is None:
        raise wrong(TypeError, "board", _ACCEPTED, value)
    rows, cols = size
    _check_size(rows, cols)
    return _new_board(Board, rows, cols, frozenset())


def as_free_square(value: object, board: Board, name: str) -> int:
    """The core's number for a square that a tour can visit."""
    square = as_square(value, board._rows, board._cols, name)
    if square in board._holes:
        raise ValueError(f"{name} must be a free square, but {describe_square(square, board.rows)} is a hole")
    return square[0] * board._cols + square[1]


def is_on(board: Board, square: Square) -> bool:
    """Whether the square is in the rectangle. It may still be a hole."""
    return 0 <= square[0] < board._rows and 0 <= square[1] < board._cols


def is_move(board: Board, one: Square, other: Square) -> bool:
    """The squares may be anywhere, even off the board."""
    return (other[0] - one[0], other[1] - one[1]) in board._core.moves


def closes(board: Board, first: Square, last: Square) -> bool:
    """Whether a tour with these ends is closed."""
    return len(board) >= 3 and is_move(board, first, last)


def free_flags(board: Board) -> bytes:
    """For each square, row by row: 1 if it is free, and 0 if it is a hole."""
    flags = bytearray(b"\1") * (board._rows * board._cols)
    for row, col in board._holes:
        flags[row * board._cols + col] = 0
    return bytes(flags)


def describe_board(board: Board) -> str:
    """As in "8x8 less 2 holes", or "8x8 for a king"."""
    holes = len(board.holes)
    less = f" less {holes} hole{'s' * (holes > 1)}" if holes else ""
    return f"{board.rows}x{board.cols}{less}{for_piece(board.leaps)}"


def describe_tour(board: Board, first: Square, last: Square, is_closed: bool) -> str:
    """As in "8x8 less 2 holes, open, from a1 to b1"."""
    ends = f"from {square_name(first, board.rows)} to {square_name(last, board.rows)}"
    return f"{describe_board(board)}, {'closed' if is_closed else 'open'}, {ends}"
