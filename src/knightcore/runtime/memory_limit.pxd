cimport cython
from libc.stdint cimport int64_t


cdef struct Buffer:
    void* data
    int64_t size  # In bytes.


@cython.final
cdef class MemoryLimit:
    # The memory that a count may hold at once. Its threads share it.
    cdef int64_t limit
    cdef int64_t used
    cdef bint was_large

    cdef int charge(self, int64_t size) except -1 nogil
    cdef int check_headroom(self) except -1
    cdef int resize(self, Buffer* buffer, int64_t size) except -1 nogil
    cdef void release(self, Buffer* buffer) noexcept nogil


cdef inline int reserve(MemoryLimit memory, Buffer* buffer, int64_t size) except -1 nogil:
    return memory.resize(buffer, size + size // 2) if size > buffer.size else 0
