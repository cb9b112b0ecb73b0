"""What a layout makes of some lines."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from knighttour._reading.tours.scanning.page import Run
from knighttour._reading.written import Grid, Walk

GRID, FLAT = "grid", "flat list"


class Reading(NamedTuple):
    written: Grid | Walk
    runs: Sequence[Run]
    notation: str  # GRID, FLAT, or that of a Form.
    doubt: Callable[[], str] = str  # Why a fault in it may come from misreading, or "".
    ambiguity: str = ""  # Why it gets no verdict, even if it is a tour.
    is_log: bool = False  # Whether it looks like the record of a search.
