"""A set of states, which numbers them in the order of their arrival."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

from knightcore.runtime cimport MemoryLimit

cdef extern from * nogil:
    """
    #ifdef __GNUC__
    #define prefetch_state(address) __builtin_prefetch(address)
    #else
    #define prefetch_state(address) ((void)(address))
    #endif
    """
    void prefetch_state(const void* address)

cdef uint64_t NODE_FACTOR = 0xBF58476D1CE4E5B9ULL  # Odd numbers with well-mixed bits.
cdef uint64_t HASH_FACTOR = 0x9E3779B97F4A7C15ULL


cdef struct State:
    uint64_t value
    int32_t node
    uint32_t extra  # No part of the state: a label on the way in, and the number plus one in the table.


@cython.final
@cython.internal
cdef class StateSet:
    cdef Array in_order
    cdef Array hashed  # Open addressing, at most two thirds full.
    cdef State* table
    cdef int bits
    cdef int32_t count

    def __init__(self, MemoryLimit memory not None):
        self.in_order, self.hashed = Array(memory), Array(memory)

    cdef void clear(self) noexcept nogil:
        self.count = self.bits = 0

    cdef int make_room(self, int64_t count) except -1 nogil:
        """For `count` states in all. It comes before any other use, and after each `clear`."""
        cdef State* states = <State*>self.in_order.room(count, sizeof(State))
        if 3 * count < 2LL << self.bits and self.bits:
            return 0
        cdef int bits = bits_for(count + count // 2 + 1)
        self.table = <State*>self.hashed.exactly(1LL << bits, sizeof(State))
        self.bits = bits
        memset(self.table, 0, sizeof(State) << bits)
        cdef int32_t index
        for index in range(self.count):
            entry_for(self, states + index)[0] = states[index]
        return 0


cdef inline uint64_t home_of(StateSet states, const State* state) noexcept nogil:
    cdef uint64_t mixed = state.value + <uint64_t>state.node * NODE_FACTOR
    return (mixed ^ mixed >> 29) * HASH_FACTOR >> 64 - states.bits


cdef inline State* entry_for(StateSet states, const State* state) noexcept nogil:
    """The state's entry, or the empty one where it belongs."""
    cdef uint64_t place = home_of(states, state)
    cdef State* entry = states.table + place
    while entry.extra and (entry.value != state.value or entry.node != state.node):
        place = (place + 1) & (1ULL << states.bits) - 1
        entry = states.table + place
    return entry


cdef inline int32_t number_of(StateSet states, const State* state) noexcept nogil:
    """Adds the state if it is new."""
    cdef State* entry = entry_for(states, state)
    if not entry.extra:
        entry[0] = State(state.value, state.node, states.count + 1)
        (<State*>states.in_order.buffer.data)[states.count] = entry[0]
        states.count += 1
    return entry.extra - 1
