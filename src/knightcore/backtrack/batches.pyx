"""Makes every placement that is left in a pocket, hundreds at a time.

One placement at a time is slow, because each waits for the one before, and the processor cannot guess which
will be a dead end. But a pocket with no tour costs the same placements in whatever order they are made.
So keep a stack of positions, and let each of the top few hundred try one move:

    (targets, vacant)  ->  (targets less t, vacant)                      the same position, to go on later
                           (neighbours[t] & vacant, vacant less t)       the knight placed on t

A position with no targets is dropped. No placement waits for another, and no branch depends on a position.
There are two such stacks, which take turns: a batch is read from one, and its results go onto the other.

Nothing is pruned, and no position is recognised again: these are the classroom program's own placements.
"""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy, memset

from knightcore.runtime cimport lowest_bit

ctypedef Py_ssize_t (*PlaceBatch)(
    const uint32_t* neighbours, uint32_t tour_ends,
    const uint32_t* targets, const uint32_t* vacant, Py_ssize_t count,
    uint32_t* new_targets, uint32_t* new_vacant,
) noexcept nogil


cdef extern from "backtrack/batches_x86.h" nogil:
    enum: AVX2_LANES, AVX512_LANES, MET_A_TOUR
    int prepare_lanes()
    PlaceBatch place_with_avx2, place_with_avx512


cdef enum:
    BATCH = 512  # Enough to hide the cost of starting one, and small enough for the first-level cache.
    STACK = 12 * BATCH  # Pockets are shallow, so this is ample. A full one would cost only time.
    PADDING = 16  # The positions in the widest vector.
    UNFINISHED = -1


cdef struct Stack:
    # Positions are kept as two arrays, so that one vector register loads the same field of several.
    Py_ssize_t height
    uint32_t targets[STACK + PADDING]
    uint32_t vacant[STACK + PADDING]


cdef int LANES = prepare_lanes()


cdef PlaceBatch widest_method(int max_lanes) noexcept:
    """Of those that this processor can run."""
    cdef int lanes = min(LANES, max_lanes)
    if lanes >= AVX512_LANES:
        return place_with_avx512
    if lanes >= AVX2_LANES:
        return place_with_avx2
    return place_portably


cdef int64_t exhaust(const Pocket* pocket, Stack* two_stacks, int64_t allowed, PlaceBatch place) noexcept nogil:
    """The placements left in a pocket. UNFINISHED if one of them completes a tour, or if more than `allowed` are."""
    cdef Stack* source = &two_stacks[0]
    cdef Stack* sink = &two_stacks[1]
    cdef Py_ssize_t count, written
    cdef int64_t placements = 0
    source.height, sink.height = pocket.positions, 0
    memcpy(source.targets, pocket.targets, sizeof(pocket.targets))
    memcpy(source.vacant, pocket.vacant, sizeof(pocket.vacant))

    while source.height or sink.height:
        count = min(source.height, BATCH)
        placements += count
        if placements > allowed or sink.height + 2 * count > STACK:
            return UNFINISHED

        # Empty positions fill up the last vector. They give nothing.
        memset(source.targets + source.height, 0, PADDING * sizeof(uint32_t))
        memset(source.vacant + source.height, 0, PADDING * sizeof(uint32_t))
        source.height -= count
        written = place(
            pocket.neighbours, pocket.tour_ends,
            source.targets + source.height, source.vacant + source.height, count,
            sink.targets + sink.height, sink.vacant + sink.height,
        )
        if written == MET_A_TOUR:
            return UNFINISHED
        sink.height += written
        source, sink = sink, source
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
