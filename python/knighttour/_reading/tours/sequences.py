"""Lists that are not simply the squares in their order: moves, numbered steps, and flat lists."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from knightcore.convert import places_of
from knighttour._board import Board
from knighttour._reading.tours.cells import Ints, as_grid
from knighttour._reading.tours.measures import LEAST_TOUR, Piece, counts_up, squares_in
from knighttour._reading.written import HUGE, Grid, Walk
from knighttour._validate.squares import file_name

_SAMPLE = 200  # So many squares show whether a list is one of moves.


def are_moves(pairs: Ints | bytes) -> bool:
    """Whether it is a list of moves, as in a1-b3 b3-c5, where each starts at the end of the last."""
    squares = memoryview(pairs).cast("B").cast("q")
    joints = [squares[at] == squares[at + 1] for at in range(1, min(len(squares) - 1, _SAMPLE), 2)]
    return 2 * sum(joints) > len(joints) and (len(squares) % 2 == 0 or len(squares) > LEAST_TOUR)


def from_moves(walk: Walk) -> Walk:
    """With each square once, if it is a list of moves."""
    if not are_moves(walk.pairs):
        return walk
    squares = squares_in(walk.pairs)
    starts, ends = squares[::2], squares[1::2]
    joined = walk._replace(pairs=(starts[:1] + ends).tobytes(), may_return=True)
    for move in range(1, len(starts)):
        if starts[move] != ends[move - 1]:
            here, there = _as_written(walk, 2 * move - 1), _as_written(walk, 2 * move)
            flaw = f"step {{0}} is on ({here}), but the next move starts from ({there})"
            return joined._replace(flaws=((move + 1, flaw),))
    return joined


def _as_written(walk: Walk, index: int) -> str:
    row, col = memoryview(walk.pairs).cast("i")[2 * index : 2 * index + 2]
    return f"{file_name(col)}{row}" if walk.named else f"{row}, {col}"


def by_steps(walk: Walk, steps: Sequence[int]) -> Walk:
    """In the order of the numbers beside the squares, if those are steps. Squares with none go last."""
    squares = squares_in(walk.pairs)
    if len(steps) != len(squares) or counts_up(steps) or not _are_steps(steps):
        return walk
    first = 0 if steps.count(0) == 1 and len(steps) not in steps else 1
    order = sorted(range(len(steps)), key=lambda at: steps[at] if steps[at] >= first else HUGE)
    pairs = array("q", [squares[at] for at in order]).tobytes()
    return walk._replace(pairs=pairs, first=first, flaws=_first_gap([steps[at] for at in order], first))


def _are_steps(numbers: Sequence[int]) -> bool:
    """Whether they mostly differ and are low enough. Counts of onward moves and timings are not."""
    positive = [number for number in numbers if number > 0]
    return 4 * len({number for number in positive if number <= len(numbers) + 1}) > 3 * len(positive)


def _first_gap(steps: Sequence[int], first: int) -> tuple[tuple[int, str], ...]:
    for index, step in enumerate(steps):
        if index > 0 and step == steps[index - 1]:
            return ((index - 1, "step {1} appears twice"),)
        if step != index + first:
            return ((index, "step {1} is missing"),)
    return ()


def from_flat(numbers: Ints, board: Board) -> Grid | Walk:
    """The grid row by row, or the squares as row * cols + col, whichever has more moves."""
    piece = Piece(board.leaps)
    has_zero = bool(places_of(numbers.tobytes(), 0))
    origins = [0] if has_zero else [1] if board.rows * board.cols in numbers else [0, 1]
    walks = [_numbered_squares(numbers, board.cols, origin) for origin in origins]
    walk = max(walks, key=piece.survey)
    if len(numbers) != board.rows * board.cols:
        return walk
    grid = as_grid(numbers, board.cols)
    moves = piece.survey(grid).moves + has_zero  # The survey has no move from a step 0.
    return grid if moves >= piece.survey(walk).moves else walk


def _numbered_squares(numbers: Ints, cols: int, origin: int) -> Walk:
    pairs = array("i", (part for number in numbers for part in divmod(number - origin, cols)))
    return Walk(pairs.tobytes(), origin=0)
