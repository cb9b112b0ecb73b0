"""What `Reasoner` finds. The wrapper puts it into words."""

from enum import Enum, auto
from typing import NamedTuple


class Ground(Enum):
    """Why a step has a square, with the easiest to see first."""

    ONLY_EXIT = auto()  # The known step beside it has one empty neighbour.
    ONLY_SQUARE = auto()  # The step has one pencil mark.
    ONLY_NUMBER = auto()  # The square has one pencil mark.
    TRIAL = auto()  # None of those applies.


class Finding(NamedTuple):
    ground: Ground
    step: int  # From 0.
    squares: list[int]  # Where the step can be. For a trial they are several, or none if they are not known.
    beside: int | None = None  # For ONLY_EXIT: the known step.
