"""Buffers that grow and shrink, within a limit on the memory that they keep resident.

The heap keeps freed blocks for later, so a sum of heap blocks says little about what the system sees.
Only tiny buffers and the first few megabytes come from it. All others have pages of their own.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc, PyMem_RawRealloc
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport uintptr_t
from libc.string cimport memcpy

from knightcore.runtime.outcomes import Limit, Stopped
from knightcore.runtime.system import free_memory


cdef extern from "runtime/memory_limit.h" nogil:
    void* map_pages(size_t size)
    void unmap_pages(void* pages, size_t size)


cdef extern from "Python.h" nogil:
    int PyTraceMalloc_Track(unsigned int domain, uintptr_t address, size_t size)
    int PyTraceMalloc_Untrack(unsigned int domain, uintptr_t address)


cdef enum:
    LEAST_MAPPED = 32 << 10  # Whole pages would waste much of a smaller buffer.
    MOST_FROM_HEAP = 32 << 20
    INTERPRETER = 64 << 20  # Set aside for Python itself, the threads' stacks and gaps in the heap.
    WORTH_ASKING = 64 << 20  # Below this, the system is not asked what it has left.
    PYTHON_DOMAIN = 0  # For tracemalloc.


@cython.final
cdef class MemoryLimit:
    def __init__(self, int64_t limit):
        cdef int64_t page_rounding = limit // 32  # A Mac has pages of 16 kB, and a large buffer has about 16 of those.
        self.limit = limit
        self.usable = limit - page_rounding - min(limit // 5, INTERPRETER)
        self.heap_allowance = min(limit // 32, MOST_FROM_HEAP)

    cdef int charge(self, int64_t size) except -1 nogil:
        cdef int64_t used = atomic_add(&self.used, size)
        if used > self.usable and size > 0:
            atomic_add(&self.used, -size)
            refuse(used + self.limit - self.usable, self.limit)
        return 0

    cdef int check_headroom(self) except -1:
        """Stop before the system runs out, since other processes may have grown."""
        cdef int64_t headroom = self.used // 12  # More than one wave of a large layer adds.
        if self.used >= WORTH_ASKING and free_memory() < headroom:
            refuse(self.used + headroom, self.used)
        return 0

    cdef int resize(self, Buffer* buffer, int64_t size) except -1 nogil:
        """Keeps the contents, but may move them. After an error, the buffer is as it was."""
        cdef bint small_so_far = atomic_add(&self.used, 0) + size <= self.heap_allowance
        cdef Buffer resized = Buffer(NULL, size, size >= LEAST_MAPPED and not small_so_far)
        cdef bint within_heap = not buffer.is_mapped and not resized.is_mapped
        self.charge(size)  # For a moment, both may exist.
        if within_heap:
            resized.data = PyMem_RawRealloc(buffer.data, size)
        elif size <= PY_SSIZE_T_MAX:
            resized.data = new_pages(size) if resized.is_mapped else PyMem_RawMalloc(size)
        if resized.data == NULL:
            atomic_add(&self.used, -size)
            out_of_memory()
        if within_heap:
            buffer.data = NULL
        elif buffer.data != NULL:
            memcpy(resized.data, buffer.data, min(size, buffer.size))
        self.release(buffer)
        buffer[0] = resized
        return 0

    cdef void release(self, Buffer* buffer) noexcept nogil:
        if buffer.is_mapped:
            PyTraceMalloc_Untrack(PYTHON_DOMAIN, <uintptr_t>buffer.data)
            unmap_pages(buffer.data, buffer.size)
        else:
            PyMem_RawFree(buffer.data)
        atomic_add(&self.used, -buffer.size)
        buffer[0] = NO_BUFFER()


cdef void* new_pages(size_t size) noexcept nogil:
    cdef void* pages = map_pages(size)
    if pages != NULL:
        prefer_huge_pages(pages, size)
        PyTraceMalloc_Track(PYTHON_DOMAIN, <uintptr_t>pages, size)
    return pages


cdef int refuse(int64_t needed, int64_t limit) except -1 with gil:
    raise Stopped(Limit.MEMORY_RAN_OUT, (needed, limit))


cdef int out_of_memory() except -1 with gil:
    raise MemoryError()
