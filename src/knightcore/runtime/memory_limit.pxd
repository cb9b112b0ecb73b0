cimport cython
from libc.stdint cimport int64_t


cdef struct Buffer:
    void* data
    int64_t size  # In bytes.
    bint is_mapped  # It came straight from the system, not from the heap.


@cython.final
cdef class MemoryLimit:
    # The memory that a count may hold at once. Its threads share it.
    cdef readonly int64_t limit  # What the user allows,
    cdef readonly int64_t usable  # and what is left of that for buffers.
    cdef readonly int64_t used
    cdef int64_t heap_allowance  # Until this much is used, buffers come from the heap.

    cdef int charge(self, int64_t size) except -1 nogil
    cdef int check_headroom(self) except -1
    cdef int resize(self, Buffer* buffer, int64_t size) except -1 nogil
    cdef void release(self, Buffer* buffer) noexcept nogil


cdef inline Buffer NO_BUFFER() noexcept nogil:
    return Buffer(NULL, 0, False)


cdef inline int reserve(MemoryLimit memory, Buffer* buffer, int64_t size) except -1 nogil:
    # Grows by half at a time, so that copying takes linear time in all.
    return memory.resize(buffer, max(size, buffer.size + buffer.size // 2)) if size > buffer.size else 0
