from libc.stdint cimport int64_t, uint64_t


cdef extern from "runtime/machine.h" nogil:
    int lowest_bit(uint64_t bits)
    int count_bits(uint64_t bits)
    int64_t atomic_add(int64_t* value, int64_t change)
    double monotonic_seconds()
    void prefer_huge_pages(void* block, size_t size)
