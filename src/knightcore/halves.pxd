from knightcore.crew cimport Crew
from knightcore.edges cimport Edges


cdef object best_schedule(Edges edges)
cdef object count_by_halves(object schedule, Crew crew, double share)
