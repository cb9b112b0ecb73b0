"""The tours that a schedule has handed out, so that one method does not repeat those of another."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from knightcore.runtime cimport Arena, scrambled, squares_of

cdef enum:
    KNOWN_BYTES = 32 << 20
    BYTES_PER_ENTRY = 100
    HASH_VALUES = 4096


@cython.final
@cython.internal
cdef class KnownTours:
    cdef int32_t length
    cdef int32_t* candidate  # Room for the tour that is in question.
    cdef int64_t count
    cdef set paths
    cdef bytes first
    cdef uint8_t has_hash[HASH_VALUES]  # Mostly the tours are few, and this answers without the GIL.
    cdef Arena arena

    def __init__(self, int32_t length):
        self.length, self.paths, self.arena = length, set(), Arena()
        self.candidate = self.arena.ints(length)

    cdef bint has_candidate(self) except -1 nogil:
        if not self.has_hash[self.hash_of_candidate()]:
            return False
        with gil:
            return self.candidate_as_bytes() in self.paths

    cdef int add_candidate(self) except -1:
        cdef bytes path = self.candidate_as_bytes()
        self.paths.add(path)
        self.first = self.first or path
        self.has_hash[self.hash_of_candidate()] = True
        self.count += 1
        return 0

    cdef bint is_full(self) noexcept nogil:
        return self.count * (<int64_t>self.length * <int64_t>sizeof(int32_t) + BYTES_PER_ENTRY) > KNOWN_BYTES

    cdef const int32_t* first_tour(self) noexcept:
        return squares_of(self.first)

    cdef bytes candidate_as_bytes(self):
        return (<char*>self.candidate)[:self.length * sizeof(int32_t)]

    cdef int hash_of_candidate(self) noexcept nogil:
        cdef uint32_t step, total = 0
        for step in range(<uint32_t>self.length):
            total += step * step * <uint32_t>self.candidate[step]
        return scrambled(total) % HASH_VALUES
