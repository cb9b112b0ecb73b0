"""What can be wrong with a placement."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple


class Symptom(Enum):
    STEP_JUMPS = auto()
    STEP_NEVER_FALLS = auto()
    STAYS_MARKED = auto()
    OFF_BOARD = auto()
    EDGE_UNSEEN = auto()
    OCCUPIED = auto()
    NO_MOVE = auto()
    TRIED_TWICE = auto()
    STARTED_TWICE = auto()
    MOVE_MISSING = auto()
    SKIPPED = auto()


class Finding(NamedTuple):
    symptom: Symptom
    step: int  # Of the wrong placement, as the log numbers it.
    square: tuple[int, int]
    witness: int  # The step of the walk, from 0, that shows the symptom. It is -1 if none does.
    skipped: tuple[int, int] | None  # Where an untried move from the witness leads.
    goes_on: bool  # Whether the next placement has a later step.
