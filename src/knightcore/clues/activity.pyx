"""Which variable to choose next: the one that took part in the most conflicts of late (VSIDS)."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, random_below

cdef enum:
    # Activities are integers, so that they compare alike on every platform.
    FIRST_BUMP = 1 << 24
    BUMP_GROWTH = 19  # Each conflict counts 1/19 more than the one before.
    RESCALE_AT_BIT = 56
    RESCALE_BITS = 32
    PRIOR = 1 << 16  # Shared among a step's placings, so that steps with few come first.


@cython.final
@cython.internal
cdef class Activities:
    cdef Arena arena
    cdef int32_t variables
    cdef int64_t* activity  # By variable.
    cdef int64_t bump_size
    cdef int32_t* heap  # A binary heap that has every unset variable, the most active on top.
    cdef int32_t heap_size
    cdef int32_t* place_of  # By variable: its place in the heap, or NONE.

    def __init__(self, Formula formula not None, uint64_t rng):
        cdef int32_t variable, share
        self.variables, self.bump_size = formula.variables, FIRST_BUMP
        self.arena = Arena()
        self.activity = <int64_t*>self.arena.zeros(self.variables, sizeof(int64_t))
        self.heap, self.place_of = self.arena.ints(self.variables), self.arena.ints(self.variables)
        for variable in range(self.variables):
            if variable < formula.placings:
                share = PRIOR // length_of(&formula.quotas, step_of_placing(formula, variable))
                self.activity[variable] = share + random_below(&rng, 1 + share // 8)
            self.place_of[variable] = NONE
            self.offer(variable)

    cdef inline void offer(self, int32_t variable) noexcept nogil:
        if self.place_of[variable] == NONE:
            self.heap_size += 1
            sift_up(self, variable, self.heap_size - 1)

    cdef inline void bump(self, int32_t variable) noexcept nogil:
        self.activity[variable] += self.bump_size
        if self.place_of[variable] != NONE:
            sift_up(self, variable, self.place_of[variable])

    cdef void age(self) noexcept nogil:
        """After each conflict."""
        cdef int32_t variable
        self.bump_size += self.bump_size // BUMP_GROWTH
        if self.bump_size >> RESCALE_AT_BIT:
            self.bump_size >>= RESCALE_BITS
            for variable in range(self.variables):
                self.activity[variable] >>= RESCALE_BITS

    cdef int32_t pop(self) noexcept nogil:
        cdef int32_t top = self.heap[0], place = 0, child = 1
        self.heap_size -= 1
        cdef int32_t last = self.heap[self.heap_size]
        # The hole sinks to the bottom, which takes one comparison a level, and `last` rises from there.
        while child < self.heap_size:
            if child + 1 < self.heap_size:
                child += self.activity[self.heap[child + 1]] > self.activity[self.heap[child]]
            self.heap[place] = self.heap[child]
            self.place_of[self.heap[place]] = place
            place, child = child, 2 * child + 1
        sift_up(self, last, place)
        self.place_of[top] = NONE
        return top


cdef inline void sift_up(Activities order, int32_t variable, int32_t place) noexcept nogil:
    cdef int32_t parent
    while place:
        parent = order.heap[(place - 1) >> 1]
        if order.activity[parent] >= order.activity[variable]:
            break
        order.heap[place], order.place_of[parent] = parent, place
        place = (place - 1) >> 1
    order.heap[place], order.place_of[variable] = variable, place
