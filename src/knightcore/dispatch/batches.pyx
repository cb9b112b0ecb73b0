"""Finds tours in batches, so that finding them needs no GIL and no bytecode."""

from libc.stdint cimport int32_t, int64_t

from knightcore.model cimport Problem
from knightcore.runtime cimport Budget, new_path, squares_of

from knightcore.runtime.outcomes import Stopped


cdef class TourSource:
    """One thread at a time may use it. After an error, such as a timeout, it carries on where it was."""

    cdef Problem problem
    cdef Budget budget
    cdef bytes found  # The paths that have been written,
    cdef int64_t found_count  # and how many of them there are.
    cdef int64_t given

    cdef bint begin(self) except -1:
        """Comes before each batch. Returns False if a quick proof says that there is no tour."""
        return False

    cdef int next_path(self, int32_t* path) except -1 nogil:
        """Write the next tour. Returns whether there is one."""
        return False

    cdef int fill(self, int64_t wanted, int64_t patience) except -1:
        """Find up to `wanted` tours, unless some are in hand. After `patience` work, one is enough."""
        if self.found_count or not self.begin():
            return 0
        cdef int64_t began = self.budget.work, length = self.problem.board.length
        if self.found is None or len(self.found) < wanted * length * <int64_t>sizeof(int32_t):
            self.found = new_path(wanted * length)
        cdef int32_t* paths = squares_of(self.found)
        try:
            with nogil:
                while self.found_count < wanted and self.next_path(paths + self.found_count * length):
                    self.found_count += 1
                    if self.budget.work - began > patience:
                        break
        except Stopped:
            if not self.found_count:  # Otherwise the tours in hand did come in time.
                raise
        return 0
