"""Hands out tours in batches, so that finding them needs no GIL and no bytecode."""

from libc.stdint cimport int32_t, int64_t

from knightcore.model cimport Problem
from knightcore.runtime cimport Budget, new_path, squares_of

from knightcore.convert import wrap_paths
from knightcore.runtime.outcomes import Stopped

cdef enum:
    BATCH_SQUARES = 1 << 14  # For Tour objects,
    ARRAY_SQUARES = 1 << 23  # and for arrays.
    # A batch ends early after this much work, so that rare tours are not held back.
    BATCH_WORK = 1 << 17
    ARRAY_WORK = 1 << 28


cdef class TourSource:
    """One thread at a time may use it. After an error, such as a timeout, it carries on where it was.

    A batch is taken and kept in one call, so that Ctrl-C cannot fall between. The timeout counts from that call.
    """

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

    def add_tours(self, tours, type kind not None, board):
        """Extend `tours` with instances of `kind`, and return whether any were left."""
        cdef Py_ssize_t index, length = self.problem.board.length, size = length * sizeof(int32_t)
        # The first tours come one by one: a second one may be all that is wanted, and a third may take long.
        self.fill(max(1, min(self.given // 4, BATCH_SQUARES // length)), BATCH_WORK)
        cdef list paths = []
        for index in range(self.found_count):
            paths.append((<char*>self.found)[index * size:(index + 1) * size])
        tours.extend(wrap_paths(kind, board, paths))
        self.given, self.found_count = self.given + self.found_count, 0
        return bool(paths)

    def add_array(self, arrays, int64_t rows):
        """Append to `arrays` a view of up to `rows` tours, and return whether any were left."""
        cdef Py_ssize_t length = self.problem.board.length
        self.fill(max(1, min(rows, ARRAY_SQUARES // length)), ARRAY_WORK)
        if not self.found_count:
            return False
        cdef bytes paths = self.found[:self.found_count * length * sizeof(int32_t)]  # No copy where it is full.
        arrays.append(memoryview(paths).cast("i", (self.found_count, length)))
        self.found, self.found_count = None, 0
        return True

    cdef int fill(self, int64_t wanted, int64_t patience) except -1:
        self.budget.restart()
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
