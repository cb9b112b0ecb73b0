from knightcore.budget cimport Budget
from knightcore.enumeration cimport Enumeration
from knightcore.problem cimport Problem


cdef bint is_about_cycles(Problem problem) noexcept
cdef Enumeration enumeration_of(Problem problem, Budget budget)
