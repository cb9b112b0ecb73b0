from knightcore.model cimport Problem


cpdef int check_quickly(Problem problem) except -1
cdef bint seems_possible(Problem problem) except -1
