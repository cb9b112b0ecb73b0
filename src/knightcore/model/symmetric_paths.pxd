from libc.stdint cimport int32_t


cdef bint is_symmetric(Board board, int symmetry, const int32_t* path, bint is_cycle) noexcept nogil
cdef bint is_canonical(Problem problem, int group, const int32_t* path) noexcept nogil
cdef bint keeps_moves(Problem problem, const int32_t* path) except -1
