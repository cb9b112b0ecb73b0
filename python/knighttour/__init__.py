"""Find, count, list, check and draw knight's tours.

Start with `solve` for a tour, `backtrack` for the classroom search, or `verify` to check a tour of your own.
A board is a side such as 8, a (rows, cols) pair, a Board or a Puzzle. A square is (row, col), counted from 0
at the top left, or a chess name, with "a1" at the bottom left.

>>> import knighttour as kt
>>> kt.backtrack(5).grid[0]
[1, 14, 19, 10, 25]
"""

from typing import TYPE_CHECKING

from knighttour._api.backtrack import backtrack, warnsdorff
from knighttour._api.count import count
from knighttour._api.sample import sample
from knighttour._api.solve import exists, solve
from knighttour._api.split import split
from knighttour._api.tours import tour_batches, tours
from knighttour._board import Board
from knighttour._errors import GaveUpError, InvalidTourError, KnightTourError, NoTourError, Reason
from knighttour._puzzle import Puzzle
from knighttour._tour import Tour

if TYPE_CHECKING:
    from knighttour._api.draw import draw
    from knighttour._api.estimate import Estimate, estimate
    from knighttour._api.hint import hint
    from knighttour._api.make_puzzle import make_puzzle
    from knighttour._api.trace import trace
    from knighttour._auditing.audit import Audit, audit
    from knighttour._hinting import Hint
    from knighttour._picture import Picture
    from knighttour._reading.puzzles.puzzle import read_puzzle
    from knighttour._reading.verify import verify, verify_all
    from knighttour._trace import Event, Trace

__version__ = "1.2.0"

__all__ = [
    "Audit",
    "Board",
    "Estimate",
    "Event",
    "GaveUpError",
    "Hint",
    "InvalidTourError",
    "KnightTourError",
    "NoTourError",
    "Picture",
    "Puzzle",
    "Reason",
    "Tour",
    "Trace",
    "audit",
    "backtrack",
    "count",
    "draw",
    "estimate",
    "exists",
    "hint",
    "make_puzzle",
    "read_puzzle",
    "sample",
    "solve",
    "split",
    "tour_batches",
    "tours",
    "trace",
    "verify",
    "verify_all",
    "warnsdorff",
]

# These load on first use, which keeps `import knighttour` quick.
_LAZY = {
    "Audit": "_auditing.audit",
    "Estimate": "_api.estimate",
    "Event": "_trace",
    "Hint": "_hinting",
    "Picture": "_picture",
    "Trace": "_trace",
    "audit": "_auditing.audit",
    "draw": "_api.draw",
    "estimate": "_api.estimate",
    "hint": "_api.hint",
    "make_puzzle": "_api.make_puzzle",
    "read_puzzle": "_reading.puzzles.puzzle",
    "trace": "_api.trace",
    "verify": "_reading.verify",
    "verify_all": "_reading.verify",
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        value = globals()[name] = getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY} - {"TYPE_CHECKING"})
