"""Lets methods take turns, when nobody can tell which will be the quicker."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t

from knightcore.runtime cimport Budget

from knightcore.runtime.outcomes import Limit, Stopped


@cython.final
cdef class Turn:
    """A `with` block that is left, quietly, once the turn's work is spent.

    If it is left sooner, as by a timeout, the next block has the work that remains.
    """

    cdef Budget budget
    cdef readonly int64_t left
    cdef int64_t began, outer_limit

    def __init__(self, Budget budget not None, int64_t work=INT64_MAX):
        self.budget, self.left = budget, work

    def __enter__(self):
        self.began, self.outer_limit = self.budget.work, self.budget.work_limit
        self.budget.work_limit = self.began + min(self.left, self.outer_limit - self.began)
        self.budget.next_poll = min(self.budget.next_poll, self.budget.work_limit)

    def __exit__(self, kind, error, traceback):
        cdef bint is_over = self.budget.work_limit <= self.budget.work < self.outer_limit
        self.budget.work_limit = self.outer_limit
        self.left = max(self.left - (self.budget.work - self.began), 0)
        return is_over and kind is Stopped and error.limit is Limit.WORK
