"""Cuts one axis of a rectangle into bands. Where two bands cross lies a block."""

cimport cython
from libc.stdint cimport int32_t, int64_t

from knightcore.runtime cimport Arena, Budget, spend


cdef struct Spacing:
    int32_t least  # The narrowest band.
    int32_t usual
    int32_t margin  # The lines that lie between an end and a cut, at least.

cdef Spacing WIDE = Spacing(6, 8, 1)
cdef Spacing STRIP = Spacing(14, 20, 4)  # Along a board with fewer than 6 rows.


@cython.final
@cython.internal
cdef class Bands:
    """The cuts across one axis. Every band is even, except that of the start on an odd axis."""

    cdef Arena arena
    cdef int32_t* edge  # By band: its first line. One more entry ends the last band.
    cdef int32_t count
    cdef int32_t of_start, of_end

    def __init__(self, int64_t size, int64_t start, int64_t end, Spacing spacing, Budget budget):
        cdef int64_t cut = 0
        self.arena = Arena()
        self.edge = self.arena.ints(size // spacing.usual + 2)
        while True:
            cut += spacing.usual
            while not may_cut(cut, size, start, end, spacing.margin):
                cut += 1
            self.count += 1
            if size - cut < spacing.least:
                break
            self.edge[self.count] = <int32_t>cut
            self.of_start += cut <= start
            self.of_end += cut <= end
            spend(budget, 1)
        self.edge[self.count] = <int32_t>size


cdef inline bint may_cut(int64_t cut, int64_t size, int64_t start, int64_t end, int32_t margin) noexcept:
    """Whether the side that lacks the start has an even number of lines, and both ends are clear of the cut."""
    cdef int64_t lines_without_start = cut if cut <= start else size - cut
    cdef bint is_near_start = -margin < cut - start <= margin
    cdef bint is_near_end = -margin < cut - end <= margin
    return lines_without_start % 2 == 0 and not is_near_start and not is_near_end
