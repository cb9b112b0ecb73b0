# SplitMix64 (Steele, Lea and Flood 2014): the same numbers from the same seed on every platform.
#
# Give each draw a statement of its own. C leaves open in which order the parts of an expression are
# evaluated, and compilers differ.

from libc.stdint cimport UINT64_MAX, int32_t, uint64_t


cdef inline uint64_t scrambled(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline uint64_t random_bits(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return scrambled(state[0])


cdef inline int32_t random_below(uint64_t* state, int32_t bound) noexcept nogil:
    # Takes 32 bits as a fraction of the bound. That is near enough to uniform for a heuristic.
    return <int32_t>((random_bits(state) >> 32) * <uint64_t>bound >> 32)


cdef inline uint64_t exactly_below(uint64_t* state, uint64_t bound) noexcept nogil:
    # Each number has just the same chance: the last, incomplete run of `bound` values is drawn again.
    cdef uint64_t bits
    while True:
        bits = random_bits(state)
        if bits - bits % bound <= UINT64_MAX - (bound - 1):
            return bits % bound
