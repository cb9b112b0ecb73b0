"""The choice of method for each question: find, list, split, count and draw."""

from knightcore.dispatch._dispatch import (
    Listing,
    Sampling,
    TourSource,
    count,
    count_remotely,
    count_tours,
    exists,
    next_path_of,
    solve,
    split,
    working_start,
)

__all__ = [
    "Listing",
    "Sampling",
    "TourSource",
    "count",
    "count_remotely",
    "count_tours",
    "exists",
    "next_path_of",
    "solve",
    "split",
    "working_start",
]
