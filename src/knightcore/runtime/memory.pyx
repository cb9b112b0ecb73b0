"""Allocation. It all goes through Python's raw allocator, where tests can count it and make it fail."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from cpython.pyport cimport PY_SSIZE_T_MAX

from knightcore.runtime.system import free_memory

cdef enum:
    ALWAYS_GRANTED = 64 << 20  # Asking the system costs more than a smaller allocation does.


cpdef int require_memory(int64_t size) except -1:
    """Refuse what does not fit. Linux would grant it, and kill the process when it is used."""
    if size > ALWAYS_GRANTED:
        free = min(free_memory(), PY_SSIZE_T_MAX)
        if size > free:
            raise MemoryError(f"this needs about {size >> 20:,} MiB of memory, and {free >> 20:,} MiB are free")
    return 0


cdef bytes new_path(int64_t length):
    """Room for `length` squares, not yet filled."""
    require_memory(4 * length)
    cdef bytes path = PyBytes_FromStringAndSize(NULL, 4 * length)
    prefer_huge_pages(squares_of(path), 4 * length)
    return path


@cython.final
cdef class Arena:
    def __dealloc__(self):
        for index in range(self.count):
            PyMem_RawFree(self.arrays[index])

    cdef void* zeros(self, int64_t count, size_t item_size) except NULL:
        if self.count == MOST_ARRAYS:
            raise SystemError("an arena was asked for too many arrays")
        cdef void* array = PyMem_RawCalloc(count, item_size)
        if array == NULL:
            raise MemoryError()
        prefer_huge_pages(array, count * item_size)
        self.arrays[self.count] = array
        self.count += 1
        return array

    cdef int32_t* ints(self, int64_t count) except NULL:
        return <int32_t*>self.zeros(count, sizeof(int32_t))

    cdef uint8_t* flags(self, int64_t count) except NULL:
        return <uint8_t*>self.zeros(count, 1)
