# The state of a sweep's frontier, which is a row of *slots*.
#
# A *pattern* has two bits for each slot: how many edges its vertex has so far. The vertices with one
# edge are the *ends* of paths, ranked in slot order. A *pairing* has four bits for each rank: the rank
# of the path's other end.

from libc.stdint cimport int64_t, uint64_t

from knightcore.runtime cimport count_bits

cdef enum:
    MOST_SLOTS = 31
    MOST_ENDS = 16


cdef enum Effect:
    UNCHANGED
    BEGIN  # A new path between ranks `one` and `other`.
    EXTEND  # The end at rank `one` moves to rank `other`.
    CONNECT  # The paths that end at ranks `one` and `other` become one.


cdef struct Rewiring:
    # What one edge does to all the pairings of a pattern.
    Effect effect
    int one, other
    uint64_t in_use  # The bits of the ranks that exist afterwards.


cdef inline uint64_t ends_of(int64_t pattern) noexcept nogil:
    return pattern & 0x5555555555555555LL


cdef inline uint64_t full_of(int64_t pattern) noexcept nogil:
    return pattern >> 1 & 0x5555555555555555LL


cdef inline int rank_of(int64_t pattern, int slot) noexcept nogil:
    return count_bits(ends_of(pattern) & (1ULL << 2 * slot) - 1)


cdef inline Rewiring rewiring_of(int64_t pattern, int low, int high) noexcept nogil:
    # For an edge between two slots, low < high. Equal slots mean no edge.
    cdef int one = rank_of(pattern, low), other = rank_of(pattern, high)
    cdef bint low_is_end = pattern >> 2 * low & 1, high_is_end = pattern >> 2 * high & 1
    cdef int ends = count_bits(ends_of(pattern)) + 2 - 2 * (low_is_end + high_is_end)
    cdef uint64_t in_use = (1ULL << 4 * ends) - 1 if ends < MOST_ENDS else ~0ULL
    if low == high:
        return Rewiring(UNCHANGED, 0, 0, 0)
    if low_is_end and high_is_end:
        return Rewiring(CONNECT, one, other, in_use)
    if low_is_end:
        return Rewiring(EXTEND if one != other - 1 else UNCHANGED, one, other - 1, in_use)
    if high_is_end:
        return Rewiring(EXTEND if one != other else UNCHANGED, other, one, in_use)
    return Rewiring(BEGIN, one, other + 1, in_use)


cdef inline int mate_of(uint64_t pairing, int rank) noexcept nogil:
    return pairing >> 4 * rank & 15


cdef inline uint64_t paired(uint64_t pairing, int one, int other) noexcept nogil:
    pairing &= ~(15ULL << 4 * one | 15ULL << 4 * other)
    return pairing | <uint64_t>other << 4 * one | <uint64_t>one << 4 * other


cdef inline uint64_t at_least(uint64_t pairing, int rank) noexcept nogil:
    # A 1 in each field that holds `rank` or more. Even and odd fields take turns, to have room to carry.
    cdef uint64_t ones = 0x0101010101010101ULL, lift = (16 - rank) * ones
    return ((pairing & 15 * ones) + lift) >> 4 & ones | ((pairing >> 4 & 15 * ones) + lift) & ones << 4


cdef inline uint64_t with_rank(uint64_t pairing, int rank) noexcept nogil:
    cdef uint64_t below = (1ULL << 4 * rank) - 1
    pairing += at_least(pairing, rank)
    return pairing & below | (pairing & ~below) << 4


cdef inline uint64_t without_rank(uint64_t pairing, int rank) noexcept nogil:
    cdef uint64_t below = (1ULL << 4 * rank) - 1
    pairing -= at_least(pairing, rank + 1)
    return pairing & below | pairing >> 4 & ~below


cdef inline bint closes_cycle(uint64_t pairing, const Rewiring* rewiring) noexcept nogil:
    return rewiring.effect == CONNECT and mate_of(pairing, rewiring.one) == rewiring.other


cdef inline uint64_t rewired(uint64_t pairing, const Rewiring* rewiring) noexcept nogil:
    cdef int one = rewiring.one, other = rewiring.other, mate
    if rewiring.effect == UNCHANGED:
        return pairing
    if rewiring.effect == BEGIN:
        return paired(with_rank(with_rank(pairing, one), other), one, other) & rewiring.in_use
    mate = mate_of(pairing, one)
    if rewiring.effect == CONNECT:
        return without_rank(without_rank(paired(pairing, mate, mate_of(pairing, other)), other), one)
    pairing = with_rank(without_rank(pairing & ~(15ULL << 4 * mate), one), other)
    mate -= mate > one
    return paired(pairing, mate + (mate >= other), other) & rewiring.in_use
