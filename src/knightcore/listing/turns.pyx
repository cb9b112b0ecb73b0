"""Lets methods take turns, when nobody can tell which will be the quicker."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t

from knightcore.runtime cimport Budget

from knightcore.runtime.outcomes import Limit, Stopped


@cython.final
cdef class Turn:
    """A `with` block that is left, quietly, once it has spent the turn's work."""

    cdef Budget budget
    cdef readonly int64_t work
    cdef int64_t outer_limit

    def __init__(self, Budget budget not None, int64_t work):
        self.budget, self.work = budget, work

    def __enter__(self):
        self.outer_limit = self.budget.work_limit
        self.budget.work_limit = self.budget.work + min(self.work, self.outer_limit - self.budget.work)
        self.budget.next_poll = min(self.budget.next_poll, self.budget.work_limit)

    def __exit__(self, kind, error, traceback):
        cdef bint is_over = self.budget.work_limit <= self.budget.work < self.outer_limit
        self.budget.work_limit = self.outer_limit
        return is_over and kind is Stopped and error.limit is Limit.WORK

    cpdef void lengthen(self, int share) noexcept:
        """By one part in `share`. A method that starts afresh at each turn still ends, if the turns grow."""
        self.work += min(self.work // share, INT64_MAX - self.work)

    cdef void make_endless(self) noexcept:
        self.work = INT64_MAX
