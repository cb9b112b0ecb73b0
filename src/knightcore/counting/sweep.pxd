from knightcore.exact cimport Edges
from knightcore.runtime cimport Workers


cdef object best_schedule(Edges edges)
cdef object count_by_halves(object schedule, Workers workers, double share)
