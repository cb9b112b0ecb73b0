from libc.stdint cimport uint64_t

from knightcore.model cimport Problem
from knightcore.runtime cimport Budget


cdef bint is_symmetric_rectangle(Problem problem) noexcept
cdef bytes build_symmetric_tour(Problem problem, Budget budget, uint64_t seed)
