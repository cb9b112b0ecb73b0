"""The two ways in which a method ends without an answer. The wrapper puts them into words."""

from enum import Enum, auto


class Proof(Enum):
    """An argument that there is no tour."""

    STEP_ON_TWO_SQUARES = auto()
    SQUARE_WITH_TWO_STEPS = auto()
    ENDS_APART = auto()
    ENDS_ADJACENT = auto()
    OUT_OF_REACH = auto()
    COLOURS_UNBALANCED = auto()
    CLOSED_AND_ODD = auto()
    COLOUR_OF_AN_END = auto()
    COLOUR_OF_A_STEP = auto()
    COLOURS_OF_TWO_STEPS = auto()
    TOO_NARROW = auto()
    TOO_SMALL = auto()
    TOO_SMALL_TO_CLOSE = auto()
    TOO_SHORT_TO_CLOSE = auto()
    FOUR_LINES = auto()
    FOUR_LINES_STEP = auto()
    FOUR_LINES_CLOSED = auto()
    ENDS_TRAPPED = auto()
    END_IS_NEEDED = auto()
    NOT_SQUARE = auto()
    HOLES_NOT_SYMMETRIC = auto()
    CYCLE_FIXED_SQUARES = auto()
    CYCLE_SHIFT_COLOURS = auto()
    PATH_QUARTER_TURN = auto()
    PATH_FIXED_SQUARES = auto()
    PATH_HAS_NO_MIDDLE = auto()
    CENTRAL_MOVE_AVOIDED = auto()
    PINS_NOT_SYMMETRIC = auto()
    IMAGES_OUT_OF_REACH = auto()
    MOVE_REQUIRED_AND_AVOIDED = auto()
    TOO_MANY_MOVES = auto()
    MOVES_CLOSE_LOOP = auto()
    MOVES_CLOSE_TOUR = auto()
    MOVES_JOIN_ENDS = auto()
    NO_WAY_IN = auto()
    NO_WAY_ON = auto()
    DEAD_END = auto()
    DEAD_ENDS = auto()
    OVERUSED = auto()
    PIECES = auto()
    NO_COVER = auto()
    EXHAUSTED = auto()


class Limit(Enum):
    """What ended a method before it knew the answer."""

    TIMEOUT = auto()
    MAX_PLACEMENTS = auto()
    MAX_BACKTRACKS = auto()
    MEMORY_RAN_OUT = auto()
    NEEDS_MORE_MEMORY = auto()
    TOO_MANY_PASSES = auto()
    TOO_WIDE = auto()
    TOO_MANY_TO_LIST = auto()
    DRAWS_NEED_MEMORY = auto()
    DRAWS_OUT_OF_REACH = auto()
    WORK = auto()  # A portion of a budget. It never leaves the core.


class Unsolved(Exception):
    """A method ended without a tour or a count."""


class Impossible(Unsolved):
    """There is no tour. `proof` names the argument, and `squares` and `numbers` are its facts."""

    def __init__(
        self,
        proof: Proof,
        squares: tuple[int, ...] = (),
        numbers: tuple[int, ...] = (),
        placements: int | None = None,
    ) -> None:
        self.proof = proof
        self.squares = squares
        self.numbers = numbers
        self.placements = placements


class Stopped(Unsolved):
    """A limit ran out, and nothing is known. `numbers` say by how much, `path` is the walk so far."""

    def __init__(
        self,
        limit: Limit,
        numbers: tuple[float, ...] = (),
        path: bytes | None = None,
        placements: int | None = None,
    ) -> None:
        self.limit = limit
        self.numbers = numbers
        self.path = path
        self.placements = placements
