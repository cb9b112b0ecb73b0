"""Which patterns of the two halves face each other: those whose degrees add up to 2 at every vertex."""

from libc.stdint cimport int64_t

from knightcore.runtime cimport Budget, spend

cdef enum:
    SEARCHES_AT_ONCE = 32
    WORK_PER_SEARCH = 32


cdef struct Facing:
    int count
    int own[MOST_SLOTS]  # The slots of the middle in one half, ascending,
    int opposite[MOST_SLOTS]  # and in the other.


cdef int read_facing(dict slots, bint backwards, Facing* facing) except -1:
    if backwards:
        slots = dict(zip(slots.values(), slots))
    facing.count = 0
    for own in sorted(slots):
        facing.own[facing.count], facing.opposite[facing.count] = own, slots[own]
        facing.count += 1
    return 0


cdef void find_facing(
    Patterns opposite, const Facing* facing, const int64_t* patterns, int64_t count, int64_t* found
) noexcept nogil:
    """For each of a few patterns: the index of the one that faces it, or -1.

    The binary searches go in step, so that their misses of the cache overlap.
    """
    cdef int64_t wanted[SEARCHES_AT_ONCE]
    cdef int64_t search, degree, half, size = opposite.count
    cdef const int64_t* items = opposite.items
    cdef int slot
    for search in range(count):
        wanted[search] = found[search] = 0
        for slot in range(facing.count):
            degree = patterns[search] >> 2 * facing.own[slot] & 3
            wanted[search] |= (2 - degree) << 2 * facing.opposite[slot]
    while size > 1:
        half = size // 2
        for search in range(count):
            found[search] += half * (items[found[search] + half] <= wanted[search])
        size -= half
    for search in range(count):
        if items[found[search]] != wanted[search]:
            found[search] = -1


cdef int keep_facing(Patterns own, Patterns opposite, const Facing* facing, Budget budget) except -1:
    cdef Patterns kept = Patterns(own.memory)  # Apart, because `opposite` may be this very set.
    cdef int64_t found[SEARCHES_AT_ONCE]
    cdef int64_t search, count, first = 0
    with nogil:
        make_room(kept, own.count)
        while first < own.count:
            count = min(own.count - first, SEARCHES_AT_ONCE)
            find_facing(opposite, facing, own.items + first, count, found)
            for search in range(count):
                kept.items[kept.count] = own.items[first + search]
                kept.count += found[search] >= 0
            first += count
            spend(budget, count * WORK_PER_SEARCH)
        own.buffer, kept.buffer = kept.buffer, own.buffer
        trim(own, kept.count)
    return 0
