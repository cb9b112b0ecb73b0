"""Find, count, list, check and draw knight's tours.

>>> import knighttour as kt
>>> kt.backtrack(5).grid[0]
[1, 14, 19, 10, 25]
"""

from knighttour._backtrack import backtrack, warnsdorff
from knighttour._board import Board
from knighttour._errors import GaveUpError, InvalidTourError, KnightTourError, NoTourError, Reason
from knighttour._many import count, split, tours
from knighttour._solve import exists, solve
from knighttour._tour import Tour

__version__ = "1.0.0"

__all__ = [
    "Board",
    "GaveUpError",
    "InvalidTourError",
    "KnightTourError",
    "NoTourError",
    "Reason",
    "Tour",
    "backtrack",
    "count",
    "exists",
    "solve",
    "split",
    "tours",
    "warnsdorff",
]
