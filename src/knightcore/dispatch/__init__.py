"""The choice of method for each question: find, list, split, count and draw."""

from knightcore.dispatch._dispatch import (
    ArrayStream,
    Listing,
    Sampling,
    TourSource,
    TourStream,
    count,
    count_remotely,
    count_tours,
    exists,
    exists_at_a_glance,
    first_in_order,
    next_path_of,
    solve,
    split,
    tour_or_none,
    working_start,
)

__all__ = [
    "ArrayStream",
    "Listing",
    "Sampling",
    "TourSource",
    "TourStream",
    "count",
    "count_remotely",
    "count_tours",
    "exists",
    "exists_at_a_glance",
    "first_in_order",
    "next_path_of",
    "solve",
    "split",
    "tour_or_none",
    "working_start",
]
