from libc.stdint cimport uint64_t

from knightcore.model cimport Board, Problem
from knightcore.runtime cimport Budget


cdef bint is_large_rectangle(Board board) noexcept
cdef Problem with_both_ends(Problem problem, uint64_t seed)
cdef bytes build_tour(Problem problem, Budget budget, uint64_t seed)
