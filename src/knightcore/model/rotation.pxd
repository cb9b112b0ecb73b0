from libc.stdint cimport int32_t


cdef bytes rotated(bytes path, int32_t square, int32_t step, bint backwards)
