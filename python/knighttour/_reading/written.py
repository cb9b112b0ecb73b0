"""A tour as it was written down, read but not yet judged."""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import knightcore.model
from knightcore.convert import places_of, survey_numbers, survey_pairs
from knighttour._board import Board
from knighttour._validate.pieces import Leaps
from knighttour._validate.squares import file_name

HUGE = 2**31 - 1  # Stands for every number from here up,
LOWEST = -(10**9)  # and this for every one from here down, as in the core's scanner.
HOLE = LOWEST - 1
BLANK = LOWEST - 2  # A cell with no number: a hole, or a square not visited. Only a board can tell.
SLIP = LOWEST - 3  # A letter or two where a cell should be.
SAMPLE = 240  # So many squares show what kind of list they are in.
LEAST_SIDE = 3  # A narrower board has a tour only if most of its cells are holes.
LEAST_LIST = 3  # Squares. A title may name a start and an end.
LEAST_TOUR = 8  # The ring around the centre of 3x3. Fewer repeated squares are only a fault.

Ints: TypeAlias = "array[int]"
Mover: TypeAlias = knightcore.model.Board  # It tells the surveys how the piece moves. Its size is not used.


class Grid(NamedTuple):
    numbers: bytes  # int32, row by row.
    rows: int
    cols: int
    first: int | None = None  # The numbering, where the input states it.
    leaps: Leaps | None = None  # And the piece.


class Walk(NamedTuple):
    pairs: bytes  # int32: a row and a column for each step, or a rank and a column if `named`.
    named: bool = False
    origin: int | None = None  # Whether rows and columns count from 0 or from 1, where that is known.
    first: int | None = None
    may_return: bool = False  # Whether it is a list of moves, whose last may close the tour.
    flaws: tuple[tuple[int, str], ...] = ()  # A step from 0, and a message that takes the one before and it.

    def spelled(self, step: int) -> str:
        row, col = memoryview(self.pairs).cast("i")[2 * step : 2 * step + 2]
        if HUGE in (row, col) or LOWEST in (row, col):
            return "a huge number"
        return f"{file_name(col)}{row}" if self.named else f"{row}, {col}"


def is_near(moves: int, length: int) -> bool:
    """Whether most steps of a walk are moves of the piece."""
    return 2 * moves > length - 1 > 0


def mover_of(leaps: Leaps) -> Mover:
    return knightcore.model.Board(1, 1, (), leaps)


def in_order(walk: Walk, mover: Mover, steps: Sequence[int] = (), is_table: bool = False) -> Walk:
    """The walk with each square once and in its place. `steps` are numbers that stand beside its squares."""
    squares = memoryview(walk.pairs).cast("q")
    if len(steps) == len(squares) > 1 and (ordered := _by_steps(walk, mover, steps, is_table)):
        return ordered
    starts, ends = squares[::2], squares[1::2]
    joints = [end == start for end, start in zip(ends[:SAMPLE], starts[1:], strict=False)]
    if len(starts) != len(ends) or 2 * sum(joints) <= len(joints):
        return walk
    moves = walk._replace(pairs=starts[:1].tobytes() + ends.tobytes(), may_return=True)
    for move in (move for move in range(1, len(starts)) if ends[move - 1] != starts[move]):
        here, there = walk.spelled(2 * move - 1), walk.spelled(2 * move)
        flaw = move + 1, f"step {{0}} is on ({here}), but the next move starts from ({there})"
        return moves._replace(flaws=(flaw,))
    return moves


def _by_steps(walk: Walk, mover: Mover, steps: Sequence[int], is_table: bool) -> Walk | None:
    """A list may be sorted by square, or be backwards. Squares that have no step go last.

    None if the numbers are no steps, but degrees or a count of lines. Only in a table is a gap a fault.
    """
    is_binding = is_table and min(steps) <= 1
    moves = survey_pairs(walk.pairs, mover)[0]
    first = int(len(steps) in steps or steps.count(0) != 1)
    sample = [step for step in steps[:SAMPLE] if step > 0]
    is_counting = 2 * sum(abs(one - two) == 1 for one, two in pairwise(sample)) >= len(sample) - 1
    is_numbering = 4 * len({step for step in sample if step <= len(steps) + 1}) > 3 * len(sample)
    is_due = all(step == due for due, step in enumerate(steps, first))
    if is_due or not is_numbering:
        return None
    squares = memoryview(walk.pairs).cast("q")
    order = sorted(range(len(steps)), key=lambda at: steps[at] if steps[at] >= first else HUGE)
    walk = walk._replace(pairs=array("q", [squares[at] for at in order]).tobytes())
    is_walk = is_near(moves, len(steps))
    # Squares in the order of the board are nearly a king's walk, but the steps make a better one.
    if is_walk and not is_counting and moves >= survey_pairs(walk.pairs, mover)[0]:
        return None
    for step, number in ((step, steps[at]) for step, at in enumerate(order) if steps[at] != step + first):
        is_repeat = step > 0 and number == step + first - 1
        flaw = (step - 1, "step {1} appears twice") if is_repeat else (step, "step {1} is missing")
        return walk._replace(flaws=(flaw,), first=first) if is_binding or not is_walk else None
    return walk


def read_flat(numbers: bytes, board: Board) -> Grid | Walk:
    """The grid row by row, or the squares by their numbers, whichever has more moves."""
    squares, area, has_zero = memoryview(numbers).cast("i"), board.rows * board.cols, places_of(numbers, 0)
    origin = 0 if has_zero else 1 if places_of(numbers, area) else None
    pairs = (array("i", (part for at in squares for part in divmod(at - low, board.cols))) for low in (0, 1))
    walks = [Walk(own.tobytes(), origin=0) for low, own in enumerate(pairs) if origin in (low, None)]
    walk = max(walks, key=lambda walk: survey_pairs(walk.pairs, board._core)[0])
    # The survey has no move from a step 0.
    moves = survey_numbers(numbers, board.cols, board._core)[0] + bool(has_zero)
    is_grid = len(squares) == area and moves >= survey_pairs(walk.pairs, board._core)[0]
    return Grid(numbers, board.rows, board.cols) if is_grid else walk
