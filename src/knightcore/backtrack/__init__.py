"""The classroom search, and its relatives. Begin at methods.pyx, and then read these in their order."""

from knightcore.backtrack._backtrack import (
    CODES_PER_ACTION,
    VECTOR_BITS,
    Population,
    Tracer,
    can_be_completed,
    cut_off_squares,
    literal,
    pruned,
    warnsdorff,
)

__all__ = [
    "CODES_PER_ACTION",
    "VECTOR_BITS",
    "Population",
    "Tracer",
    "can_be_completed",
    "cut_off_squares",
    "literal",
    "pruned",
    "warnsdorff",
]
