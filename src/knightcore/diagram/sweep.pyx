"""What the methods share that first build the diagram of cycles, and then read it."""

cimport cython
from libc.stdint cimport int64_t

from knightcore.exact cimport EXHAUSTED, FOUND, GAVE_UP, Edges, Method
from knightcore.runtime cimport MemoryLimit


@cython.internal
cdef class Sweep(Method):
    """Its tours are those that keep the decisions in `edges`, which must stay as they are. It ignores inner pins."""

    cdef Stages stages  # None where the decisions contradict each other, and once the diagram is read.
    cdef bint is_ready

    def __init__(self, Edges edges not None, MemoryLimit memory not None):
        assert not edges.graph.problem.symmetry
        self.budget = edges.budget
        self.stages = Stages(edges, memory) if edges.settle_everywhere() else None

    cdef int run(self, int64_t until) except -1 nogil:
        if self.is_ready:
            return FOUND if self.read_tour() else EXHAUSTED
        with gil:
            if self.stages is not None and not self.stages.reach(CYCLES):
                return GAVE_UP
            if self.stages is None or is_empty(self.stages.diagram):
                return EXHAUSTED
            self.begin_reading(self.stages.diagram)
            self.stages, self.is_ready = None, True
        return self.run(until)

    cdef int begin_reading(self, Diagram diagram) except -1:
        """The diagram is not empty."""
        return 0

    cdef bint read_tour(self) except -1 nogil:
        """Move to the next tour. Returns whether there is one."""
        return False
