"""Buffers that grow and shrink, within a limit on their sum."""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawRealloc

from knightcore.runtime.outcomes import Limit, Stopped
from knightcore.runtime.system import free_memory

cdef enum:
    LARGE = 64 << 20


@cython.final
cdef class MemoryLimit:
    def __init__(self, int64_t limit):
        self.limit = limit

    def __dealloc__(self):
        if self.was_large:
            return_freed_memory()

    cdef int charge(self, int64_t size) except -1 nogil:
        cdef int64_t used = atomic_add(&self.used, size)
        if used > self.limit and size > 0:
            atomic_add(&self.used, -size)
            refuse(used, self.limit)
        return 0

    cdef int check_headroom(self) except -1:
        """Stop before the system runs out: the heap has gaps, and other processes may have grown."""
        cdef int64_t headroom = self.used // 12  # More than one wave of a large layer adds.
        if self.used >= LARGE:
            self.was_large = True
            if free_memory() < headroom:
                return_freed_memory()
                if free_memory() < headroom:
                    refuse(self.used + headroom, self.used)
        return 0

    cdef int resize(self, Buffer* buffer, int64_t size) except -1 nogil:
        """Keeps the contents. After an error, the buffer is as it was."""
        self.charge(size - buffer.size)
        cdef void* data = PyMem_RawRealloc(buffer.data, size)
        if data == NULL:
            atomic_add(&self.used, buffer.size - size)
            out_of_memory()
        prefer_huge_pages(data, size)
        buffer.data, buffer.size = data, size
        return 0

    cdef void release(self, Buffer* buffer) noexcept nogil:
        PyMem_RawFree(buffer.data)
        atomic_add(&self.used, -buffer.size)
        buffer.data, buffer.size = NULL, 0


cdef int refuse(int64_t needed, int64_t limit) except -1 with gil:
    raise Stopped(Limit.MEMORY_RAN_OUT, (needed, limit))


cdef int out_of_memory() except -1 with gil:
    raise MemoryError()
