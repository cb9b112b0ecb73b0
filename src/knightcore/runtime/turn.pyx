"""A limit on the work of one block of code."""

cimport cython
from libc.stdint cimport int64_t

from knightcore.runtime.outcomes import Limit, Stopped


@cython.final
cdef class Turn:
    """A `with` block that is left, quietly, once so much work is spent in it."""

    cdef Budget budget
    cdef int64_t work, outer_limit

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
