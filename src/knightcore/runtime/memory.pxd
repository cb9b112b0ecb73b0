cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int32_t, int64_t, uint8_t

cdef enum:
    MOST_ARRAYS = 16


@cython.final
cdef class Arena:
    # Owns the arrays of one object, and frees them with it.
    cdef void* arrays[MOST_ARRAYS]
    cdef int count

    cdef void* zeros(self, int64_t count, size_t item_size) except NULL
    cdef int32_t* ints(self, int64_t count) except NULL
    cdef uint8_t* flags(self, int64_t count) except NULL


cpdef int require_memory(int64_t size) except -1
cdef bytes new_path(int64_t length)


cdef inline int32_t* squares_of(bytes path) noexcept:
    # Writable only until the path is handed to Python.
    return <int32_t*>PyBytes_AS_STRING(path)
