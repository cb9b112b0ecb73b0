"""What every search for tours offers, so that any of them can take turns with any other."""

from libc.stdint cimport INT64_MAX

from knightcore.runtime cimport new_path, squares_of

from knightcore.runtime.outcomes import Limit, Stopped


cdef class Method:
    cdef int run(self, int64_t until) except -1 nogil:
        """Search until the next tour, or until the budget's work reaches `until`. Returns an Outcome."""
        return GAVE_UP

    cdef void write(self, int32_t* path) noexcept nogil:
        """After FOUND: the square at each step."""

    cdef void follow(self, const int32_t* path) noexcept nogil:
        """Begin again, and head for a known tour, near which others are likely. Only before FOUND."""

    cdef bint advance(self) except -1 nogil:
        """Search until the next tour, however long that takes. Returns whether there is one."""
        cdef int outcome = self.run(INT64_MAX)
        if outcome == GAVE_UP:
            with gil:
                raise Stopped(Limit.WORK)
        return outcome == FOUND

    cdef bytes path(self, int32_t length):
        cdef bytes path = new_path(length)
        self.write(squares_of(path))
        return path
