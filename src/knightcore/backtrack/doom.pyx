"""The one question that dooms.py puts to the exact search."""

from libc.stdint cimport int64_t

from knightcore.exact cimport search_path
from knightcore.model cimport Problem
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget

from knightcore.runtime.outcomes import Limit, Stopped


def can_be_completed(Problem problem not None, Budget budget not None, int64_t work):
    """Whether a tour begins with the pinned walk, which is not yet one. None if `work` does not settle it."""
    try:
        return seems_possible(problem) and search_path(problem, budget.portion(work), 0) is not None
    except Stopped as stopped:
        if stopped.limit is not Limit.WORK:
            raise
    return None
