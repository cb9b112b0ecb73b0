"""Makes every placement that is left in a pocket, hundreds at a time.

One placement at a time is slow, because each waits for the one before, and the processor cannot guess which
will be a dead end. But a pocket with no tour costs the same placements in whatever order they are made.
So keep a stack of positions, and let each of the top few hundred try one move:

    (targets, vacant)  ->  (targets less t, vacant)                      the same position, to go on later
                           (neighbours[t] & vacant, vacant less t)       the knight placed on t

A position with no targets is dropped. No placement waits for another, and no branch depends on a position.
Nothing is pruned, and no position is recognised again: these are the classroom program's own placements.
"""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy

from knightcore.runtime cimport lowest_bit


cdef extern from "backtrack/batches_avx2.h" nogil:
    enum: LANES
    bint prepare_avx2()
    Py_ssize_t place_with_avx2(
        const uint32_t* neighbours, uint32_t tour_ends,
        const uint32_t* targets, const uint32_t* vacant, Py_ssize_t count,
        uint32_t* new_targets, uint32_t* new_vacant,
    )


cdef enum:
    BATCH = 512  # Enough to hide the cost of starting one, and small enough for the first-level cache.
    STACK = 16 * BATCH  # The deepest stack seen is about 5 batches. A full one costs only time.
    MET_A_TOUR = -1
    UNFINISHED = -1


cdef struct Batches:
    # Positions are kept as two arrays, so that one vector register loads the same field of several.
    uint32_t targets[STACK]
    uint32_t vacant[STACK]
    uint32_t batch_targets[BATCH]
    uint32_t batch_vacant[BATCH]


cdef bint HAS_AVX2 = prepare_avx2()


cdef int64_t exhaust(const Pocket* pocket, Batches* room, int64_t allowed, bint use_avx2) noexcept nogil:
    """The placements left in a pocket. UNFINISHED if one of them completes a tour, or if more than `allowed` are."""
    cdef Py_ssize_t count, written, height = pocket.positions
    cdef int64_t placements = 0
    memcpy(room.targets, pocket.targets, height * sizeof(uint32_t))
    memcpy(room.vacant, pocket.vacant, height * sizeof(uint32_t))

    while height:
        count = min(height, BATCH)
        if count > LANES:
            count -= count % LANES
        placements += count
        if placements > allowed or height + count > STACK:
            return UNFINISHED

        # The batch leaves the stack, and up to twice as many positions take its place.
        height -= count
        memcpy(room.batch_targets, room.targets + height, count * sizeof(uint32_t))
        memcpy(room.batch_vacant, room.vacant + height, count * sizeof(uint32_t))
        written = (place_with_avx2 if use_avx2 and count >= LANES else place_portably)(
            pocket.neighbours, pocket.tour_ends,
            room.batch_targets, room.batch_vacant, count,
            room.targets + height, room.vacant + height,
        )
        if written == MET_A_TOUR:
            return UNFINISHED
        height += written
    return placements


cdef Py_ssize_t place_portably(
    const uint32_t* neighbours, uint32_t tour_ends,
    const uint32_t* targets, const uint32_t* vacant, Py_ssize_t count,
    uint32_t* new_targets, uint32_t* new_vacant,
) noexcept nogil:
    """Make one placement from each of `count` positions. Return how many positions were written, or MET_A_TOUR."""
    cdef Py_ssize_t position, written = 0
    cdef uint32_t choices, vacant_before, later, target, onward
    for position in range(count):
        choices, vacant_before = targets[position], vacant[position]
        assert choices and choices & vacant_before == choices
        later = choices & (choices - 1)
        target = choices ^ later
        onward = neighbours[lowest_bit(choices)] & vacant_before
        if target == vacant_before and target & tour_ends:
            return MET_A_TOUR

        # Both are written in any case. One with no targets is overwritten by the next.
        new_targets[written], new_vacant[written] = later, vacant_before
        written += later != 0
        new_targets[written], new_vacant[written] = onward, vacant_before ^ target
        written += onward != 0
    return written
