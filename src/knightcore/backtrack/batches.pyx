"""Makes every placement that is left in a pocket, hundreds at a time.

One placement at a time is slow, because each waits for the one before, and the processor cannot guess which
will be a dead end. But a pocket with no tour costs the same placements in whatever order they are made.
So keep a stack of positions for each colour, and let each of the top few hundred of one stack try one move, to t:

    (targets, own, other)  ->  (targets less t, own, other)                  the same position, to go on later
                               (neighbours[t] & other, other, own less t)    the knight on t, for the other stack

A position with no targets is dropped. No placement waits for another, and no branch depends on a position.
That step is in batch_method.h, in C because Cython has no vector types.

Nothing is pruned, and no position is recognised again: these are the classroom program's own placements.
"""

from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int64_t
from libc.string cimport memset


cdef extern from "backtrack/vectors.h" nogil:
    ctypedef struct Stack:
        # One array for each field of a position, so that a vector loads the same field of several.
        Set* targets
        Set* own
        Set* other
        ptrdiff_t height

    ctypedef void (*PlaceBatch)(const Set* neighbours, Stack* source, ptrdiff_t start, Stack* sink) noexcept nogil

    void prepare_vectors()
    int widest_vector_bits()
    PlaceBatch method_for(int bits)


cdef enum:
    BATCH = 1024  # Enough to hide the cost of starting one, and small enough for the first-level cache.
    PADDING = 32  # The positions in the widest vector.
    FIRST_CAPACITY = 8 * BATCH

cdef enum:  # In place of a number of placements.
    UNFINISHED = -1
    STACK_IS_FULL = -2
    NO_MEMORY = -3


cdef struct Batches:
    # What one thread needs. Not from an arena: to clear the stacks would take longer than a short search.
    PlaceBatch place
    Set* memory
    Py_ssize_t capacity  # The positions that each stack can hold.


prepare_vectors()
VECTOR_BITS = widest_vector_bits()


cdef int64_t exhaust(const Pocket* pocket, Batches* batches, int64_t allowed) except NO_MEMORY nogil:
    """The placements left in a pocket that holds no tour. UNFINISHED if more than `allowed` are."""
    cdef int64_t placements
    if batches.memory == NULL:
        make_room(batches, FIRST_CAPACITY)
    while (placements := try_to_exhaust(pocket, batches, allowed)) == STACK_IS_FULL:
        make_room(batches, 2 * batches.capacity)
    return placements


cdef int make_room(Batches* batches, Py_ssize_t capacity) except -1 nogil:
    PyMem_RawFree(batches.memory)
    batches.memory = <Set*>PyMem_RawMalloc(2 * 3 * (capacity + PADDING) * sizeof(Set))
    if batches.memory == NULL:
        raise MemoryError()
    batches.capacity = capacity
    return 0


cdef int64_t try_to_exhaust(const Pocket* pocket, const Batches* batches, int64_t allowed) noexcept nogil:
    cdef Stack stacks[2]
    cdef Stack* source
    cdef Stack* sink
    cdef Py_ssize_t start, count
    cdef int colour
    cdef int64_t placements = 0
    set_up_stacks(stacks, pocket, batches)

    while stacks[0].height or stacks[1].height:
        colour = stacks[1].height > stacks[0].height  # Serving the taller keeps both short, and the batches full.
        source, sink = &stacks[colour], &stacks[1 - colour]
        start = max(source.height - BATCH, 0) // PADDING * PADDING
        count = source.height - start
        placements += count
        if placements > allowed:
            return UNFINISHED
        if sink.height + count > batches.capacity:
            return STACK_IS_FULL

        # Empty positions fill up the last vector. They give nothing.
        memset(source.targets + source.height, 0, PADDING * sizeof(Set))
        memset(source.other + source.height, 0, PADDING * sizeof(Set))
        batches.place(pocket.neighbours[colour], source, start, sink)
    return placements


cdef inline void set_up_stacks(Stack* stacks, const Pocket* pocket, const Batches* batches) noexcept nogil:
    cdef Py_ssize_t length = batches.capacity + PADDING
    cdef const Fork* fork
    cdef Stack* stack
    cdef Set* arrays
    cdef int colour, index
    for colour in range(2):
        arrays = batches.memory + 3 * length * colour
        stacks[colour] = Stack(arrays, arrays + length, arrays + 2 * length, 0)
    for index in range(pocket.fork_count):
        fork = &pocket.forks[index]
        stack = &stacks[fork.colour]
        stack.targets[stack.height] = fork.targets
        stack.own[stack.height] = fork.own
        stack.other[stack.height] = fork.other
        stack.height += 1
