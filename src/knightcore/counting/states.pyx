"""The states of one pattern, and how a step adds them up.

A state is a word for its pairing, followed by the 64-bit *limbs* of its count, lowest first.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from knightcore.runtime cimport count_bits

cdef enum:
    PLACES_PER_STATE = 3  # At least, in the table. A sparse table seldom needs a second look.

cdef uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15ULL  # For Fibonacci hashing.


cdef struct Group:
    const uint64_t* states
    int64_t count


cdef struct Source:
    # A group of the old layer, and what the choice that leads on from it does to its pairings.
    Group group
    Rewiring rewiring


cdef struct Tally:
    # A group of the new layer, while it is being made.
    uint64_t* states
    int64_t count
    uint32_t* table  # Open addressing. It holds the number of each state, from 1.
    int bits  # Of the table's size.


cdef bint pairs_all_ends(uint64_t pairing, int64_t pattern) noexcept nogil:
    """The invariant of a state: each end has a mate, whose mate it is, and the other bits are 0."""
    cdef int rank, ends = count_bits(ends_of(pattern))
    for rank in range(ends):
        if mate_of(pairing, rank) == rank or mate_of(pairing, mate_of(pairing, rank)) != rank:
            return False
    return ends == MOST_ENDS or pairing >> 4 * ends == 0


cdef inline int table_bits(int64_t most_states) noexcept nogil:
    cdef int bits = 3
    while (1LL << bits) < PLACES_PER_STATE * most_states:
        bits += 1
    return bits


cdef inline void gather_states(
    Tally* tally, const Source* sources, int source_count, int old_limbs, int limbs
) noexcept nogil:
    """Fill an empty tally, which has room for all the states of the sources."""
    cdef int source
    if source_count == 1 and sources[0].rewiring.effect != CONNECT:
        copy_states(tally, sources[0], old_limbs, limbs)
        return
    memset(tally.table, 0, sizeof(uint32_t) << tally.bits)
    for source in range(source_count):
        if limbs == 1:  # The same call, but the compiler can drop its loops over limbs.
            add_states(tally, sources[source], 1, 1)
        else:
            add_states(tally, sources[source], old_limbs, limbs)


cdef inline void copy_states(Tally* tally, Source source, int old_limbs, int limbs) noexcept nogil:
    """Where nothing is connected, different pairings stay different."""
    cdef const uint64_t* old = source.group.states
    cdef uint64_t* state = tally.states
    cdef int64_t _
    for _ in range(source.group.count):
        state[0] = rewired(old[0], &source.rewiring)
        copy_count(state, old, old_limbs, limbs)
        state += 1 + limbs
        old += 1 + old_limbs
    tally.count = source.group.count


cdef inline void add_states(Tally* tally, Source source, int old_limbs, int limbs) noexcept nogil:
    cdef uint64_t* states = tally.states
    cdef uint32_t* table = tally.table
    cdef const uint64_t* old
    cdef uint64_t pairing, place, last_place = (1ULL << tally.bits) - 1
    cdef int64_t index, count = tally.count, words = 1 + limbs
    cdef int shift = 64 - tally.bits
    for index in range(source.group.count):
        old = source.group.states + index * (1 + old_limbs)
        if closes_cycle(old[0], &source.rewiring):
            continue
        pairing = rewired(old[0], &source.rewiring)
        place = pairing * GOLDEN_RATIO >> shift
        while table[place] and states[(table[place] - 1) * words] != pairing:
            place = (place + 1) & last_place
        if table[place]:
            add_count(states + (table[place] - 1) * words, old, old_limbs, limbs)
        else:
            states[count * words] = pairing
            copy_count(states + count * words, old, old_limbs, limbs)
            count += 1
            table[place] = <uint32_t>count
    tally.count = count


cdef inline void copy_count(uint64_t* state, const uint64_t* old, int old_limbs, int limbs) noexcept nogil:
    cdef int limb
    state[limbs] = 0  # There is at most one limb more than before.
    for limb in range(1, old_limbs + 1):
        state[limb] = old[limb]


cdef inline void add_count(uint64_t* state, const uint64_t* old, int old_limbs, int limbs) noexcept nogil:
    cdef uint64_t carry = 0, total
    cdef int limb
    for limb in range(1, old_limbs + 1):
        total = state[limb] + carry
        state[limb] = total + old[limb]
        carry = (total < carry) | (state[limb] < total)
    if limbs > old_limbs:
        state[limbs] += carry
