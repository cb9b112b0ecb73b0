cimport cython
from libc.stdint cimport int64_t, uint64_t

from knightcore.runtime cimport MemoryLimit, Budget, Buffer

cdef enum:
    MOST_CHOICES = 64  # No more than two of eight moves, a hub and a forced edge.


# These mirror the classes of the schedule.
cdef struct Choice:
    int64_t mask, value, delta
    int low, high


cdef struct Step:
    int count
    Choice choices[MOST_CHOICES]
    uint64_t not_empty, full, not_full


cdef struct Facing:
    int count
    int own[MOST_SLOTS]  # The slots of the middle in one half, ascending,
    int opposite[MOST_SLOTS]  # and in the other.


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
    cdef int keep_facing(self, Patterns opposite, const Facing* facing, Budget budget) except -1


cdef Patterns empty_frontier(MemoryLimit memory)
cdef int read_step(object planned, Step* step) except -1
cdef int read_facing(dict slots, Facing* facing) except -1


cdef inline bint applies(const Choice* choice, int64_t pattern) noexcept nogil:
    return pattern & choice.mask == choice.value


cdef inline int64_t first_from(Patterns patterns, int64_t pattern) noexcept nogil:
    # The index of the first item that is not below `pattern`.
    cdef int64_t low = 0, size = patterns.count, half
    while size > 1:
        half = size // 2
        low += half * (patterns.items[low + half - 1] < pattern)
        size -= half
    return low + (patterns.items[low] < pattern)


cdef inline int64_t index_facing(Patterns opposite, const Facing* facing, int64_t pattern) noexcept nogil:
    # The index of the opposite pattern that brings every degree to two, or -1.
    cdef int64_t wanted = 0
    cdef int slot
    for slot in range(facing.count):
        wanted |= (2 - (pattern >> 2 * facing.own[slot] & 3)) << 2 * facing.opposite[slot]
    cdef int64_t index = first_from(opposite, wanted)
    return index if index < opposite.count and opposite.items[index] == wanted else -1


cdef inline bint is_hopeless(const Step* step, int64_t pattern) noexcept nogil:
    cdef uint64_t full = full_of(pattern), used = ends_of(pattern) | full
    return (~used & step.not_empty | ~full & step.full | full & step.not_full) != 0
