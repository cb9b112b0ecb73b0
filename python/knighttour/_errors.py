"""The errors that the package raises. All survive pickling, with their attributes."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING

from knightcore.convert import list_pairs
from knighttour._validate.squares import Square

if TYPE_CHECKING:
    from knighttour._board import Board


class Reason(str, Enum):
    """The kind of proof behind a NoTourError. Each member equals its string; more may be added.

    - CONSTRAINTS, "constraints": the constraints contradict each other.
    - SYMMETRY, "symmetry": the board or a given step rules the symmetry out.
    - COLOURS, "colours": the piece changes colour with every move, and the squares' colours do not allow
      that.
    - SHAPE, "shape": the rectangle is too narrow or too small.
    - FOUR_BY_N, "four-by-n": on a board four lines wide, a knight must start and end in the two outer lines.
    - NEIGHBOURS, "neighbours": some squares have too few squares a move away.
    - DISCONNECTED, "disconnected": the piece cannot get from some square to another.
    - NO_COVER, "no-cover": not even several separate loops could cover the board.
    - EXHAUSTED, "exhausted": a complete search found no tour.

    >>> Reason.COLOURS == "colours"
    True
    """

    __module__ = "knighttour"

    CONSTRAINTS = "constraints"
    COLOURS = "colours"
    SHAPE = "shape"
    FOUR_BY_N = "four-by-n"
    NEIGHBOURS = "neighbours"
    DISCONNECTED = "disconnected"
    NO_COVER = "no-cover"
    SYMMETRY = "symmetry"
    EXHAUSTED = "exhausted"

    def __str__(self) -> str:
        return self.value


class Fault(str, Enum):
    """What is wrong with a would-be tour. Of several, the first here counts. Each member equals its string.

    >>> Fault.REPEAT == "repeat"
    True
    """

    BOARD = "board"
    NUMBERING = "numbering"
    REPEAT = "repeat"  # Between this and the next, the earlier step decides.
    MOVE = "move"
    UNFINISHED = "unfinished"
    START = "start"
    END = "end"
    CLOSURE = "closure"
    CLUE = "clue"

    def __str__(self) -> str:
        return self.value


class KnightTourError(Exception):
    """The base of NoTourError, GaveUpError and InvalidTourError.

    >>> issubclass(NoTourError, KnightTourError)
    True
    """

    __module__ = "knighttour"


class NoTourError(KnightTourError):
    """It is proved that there is no such tour.

    `reason` is the kind of proof. `placements` is as on a Tour.

    >>> import knighttour as kt
    >>> try:
    ...     kt.backtrack(5, (1, 2), prune=False)
    ... except kt.NoTourError as error:
    ...     print(error.reason, error.placements)
    colours 1028893
    """

    __module__ = "knighttour"

    def __init__(
        self, message: str, reason: Reason = Reason.EXHAUSTED, placements: int | None = None
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.placements = placements


class GaveUpError(KnightTourError):
    """A limit ran out, so nothing is known. `limit` is the name of its argument.

    `placements` is the work done so far, or None where the method counts no placements.

    >>> import knighttour as kt
    >>> try:
    ...     kt.backtrack(8, prune=False, max_placements=3)
    ... except kt.GaveUpError as error:
    ...     print(error.limit, error.placements, error.path)
    max_placements 3 [(0, 0), (2, 1), (4, 0)]
    """

    __module__ = "knighttour"

    # The walk stays packed until it is asked for: it can have millions of squares.
    _packed_walk: tuple[int, bytes] | None = None

    def __init__(
        self,
        message: str,
        limit: str = "timeout",
        path: list[Square] | None = None,
        placements: int | None = None,
    ) -> None:
        super().__init__(message)
        self.limit = limit
        self.placements = placements
        self._path = path

    @property
    def path(self) -> list[Square] | None:
        """The walk so far, or None where the method has none.

        >>> GaveUpError("out of time").path is None
        True
        """
        if self._path is None and self._packed_walk is not None:
            self._path = list_pairs(*self._packed_walk)
        return self._path

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args, {**vars(self), "_path": self.path, "_packed_walk": None}


class InvalidTourError(KnightTourError, ValueError):
    """`verify` read its input, and it is no tour.

    `fault` is the kind of fault, `step` its first step, and `board` the board of the walk. Each may be None.

    >>> InvalidTourError("the number 7 is missing", 7).step
    7
    """

    __module__ = "knighttour"

    # Errors that were pickled without these attributes get them from the class.
    board: Board | None = None
    _path: list[Square] | None = None
    _list_path: Callable[[], list[Square]] | None = None  # Called on demand: a walk can be very long.
    _first = 1  # The number of the first step.
    _fault: str | None = None  # A plain string, so that a pickle names no private class.
    _grid: bytes | None = None  # A grid as it was written, for its picture: int32, row by row.

    def __init__(self, message: str, step: int | None = None) -> None:
        super().__init__(message)
        self.step = step

    @property
    def fault(self) -> Fault | None:
        """The kind of fault, such as "repeat", "move" or "unfinished". It equals its string.

        >>> import knighttour as kt
        >>> try:
        ...     kt.verify("a3 c2 a1", (3, 4))
        ... except kt.InvalidTourError as error:
        ...     print(error.fault, error.step)
        unfinished 4
        """
        return None if self._fault is None else Fault(self._fault)

    @property
    def path(self) -> list[Square] | None:
        """The walk as far as it could be read, faulty moves included, or None.

        >>> import knighttour as kt
        >>> try:
        ...     kt.verify("a3 c2 c1", (3, 4))
        ... except kt.InvalidTourError as error:
        ...     print(error.path, error.board)
        [(0, 0), (1, 2), (2, 2)] Board(3, 4)
        """
        if self._path is None and self._list_path is not None:
            self._path = self._list_path()
        return self._path

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self.args, {**vars(self), "_path": self.path, "_list_path": None}
