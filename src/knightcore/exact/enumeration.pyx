"""What the two ways of listing tours share."""

from knightcore.model cimport Problem
from knightcore.runtime cimport Budget


cdef class Enumeration:
    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed=0):
        self.search = ExactSearch(problem, budget, seed)
        self.edges, self.graph = self.search.edges, self.search.graph

    cdef int advance(self) except -1 nogil:
        """Move to the next tour. Returns whether there is one."""
        return False

    cdef void write(self, int32_t* path) noexcept nogil:
        self.graph.write_path(self.edges.links, path)

    cdef double probe(self, uint64_t* rng) except -1 nogil:
        """An unbiased estimate of the number of tours, from one random descent (Knuth 1975).

        Only before the first `advance`.
        """
        return 0
