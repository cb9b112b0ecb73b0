cimport cython
from libc.stdint cimport int64_t, uint64_t

from knightcore.runtime cimport Budget, Buffer, MemoryLimit

cdef enum:
    MOST_CHOICES = 112  # Any two of ten edges, and twice for a twist. A step with more is TooWide.


# These mirror the classes of steps.py.
cdef struct Choice:
    int64_t mask, value, delta
    int low, high


cdef struct Step:
    int count
    Choice choices[MOST_CHOICES]
    uint64_t not_empty, full, not_full, empty  # Each has the lower bit of some slots.


@cython.final
@cython.no_gc
cdef class Patterns:
    # The degree patterns of one frontier, in ascending order. A choice adds a constant to a pattern,
    # which keeps that order, so every pass over two frontiers is a merge.
    cdef MemoryLimit memory
    cdef Buffer buffer
    cdef int64_t* items  # INT64_MAX follows the last.
    cdef int64_t count

    cdef Patterns after(self, const Step* step, Budget budget)
    cdef int keep_leading_to(self, Patterns targets, const Step* step, Budget budget) except -1


cdef Patterns empty_frontier(MemoryLimit memory)
cdef int read_step(object planned, Step* step) except -1


cdef inline bint applies(const Choice* choice, int64_t pattern) noexcept nogil:
    return pattern & choice.mask == choice.value


cdef inline bint is_hopeless(const Step* step, int64_t pattern) noexcept nogil:
    # Whether the step has left some vertex with a degree from which it cannot recover.
    cdef uint64_t full = full_of(pattern), used = ends_of(pattern) | full
    return (~used & step.not_empty | ~full & step.full | full & step.not_full | used & step.empty) != 0


cdef inline int64_t first_from(Patterns patterns, int64_t pattern) noexcept nogil:
    # The index of the first item that is not below `pattern`.
    cdef int64_t low = 0, size = patterns.count, half
    while size > 1:
        half = size // 2
        low += half * (patterns.items[low + half - 1] < pattern)
        size -= half
    return low + (patterns.items[low] < pattern)
