"""An array that can grow, and counts against a limit on memory."""

cimport cython
from libc.stdint cimport int64_t

from knightcore.runtime cimport Buffer, MemoryLimit, reserve


@cython.final
@cython.no_gc
@cython.internal
cdef class Array:
    cdef MemoryLimit memory
    cdef Buffer buffer

    def __cinit__(self, MemoryLimit memory not None):
        self.memory = memory

    def __dealloc__(self):
        if self.buffer.data != NULL:
            self.memory.release(&self.buffer)

    cdef void* room(self, int64_t count, int64_t item_size) except NULL nogil:
        """Make room for `count` items, and return where they are. The contents stay, but may move."""
        reserve(self.memory, &self.buffer, max(count, 1) * item_size)
        return self.buffer.data

    cdef void* exactly(self, int64_t count, int64_t item_size) except NULL nogil:
        """The same, with nothing to spare."""
        if self.buffer.size < max(count, 1) * item_size:
            self.memory.resize(&self.buffer, max(count, 1) * item_size)
        return self.buffer.data


cdef inline void swap_contents(Array one, Array other) noexcept nogil:
    one.buffer, other.buffer = other.buffer, one.buffer
