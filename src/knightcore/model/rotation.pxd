from libc.stdint cimport int32_t


cdef bytes rotated(bytes path, int32_t square, int32_t step, bint backwards)
cdef void copy_rotated(
    const int32_t* old, int32_t* new, Py_ssize_t length, int32_t square, int32_t step, bint backwards
) noexcept nogil
