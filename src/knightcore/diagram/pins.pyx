"""Where the pins of a problem lie on the cycle of its graph.

The *positions* around the cycle are the steps, and then the hubs, which count as pins. Between one
pin and the next lies a *gap*. Gaps are numbered from 1, the shortest first. One whose edges are all
known needs no number: it is NO_GAP.
"""

cimport cython
from libc.stdint cimport int32_t

from knightcore.exact cimport Edges, Graph, step_of_hub
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena

cdef enum:
    NO_GAP = 0


cdef struct Gap:
    int32_t first, last  # The pinned vertices at its ends.
    int32_t length  # In edges.


@cython.final
@cython.internal
cdef class Pins:
    cdef Graph graph
    cdef Arena arena
    cdef int32_t* position  # By vertex, or NONE.
    cdef int32_t* gap_before  # By pinned vertex,
    cdef int32_t* gap_after  # as is this.
    cdef Gap* gaps
    cdef int32_t gap_count
    cdef int32_t anchor  # Some pinned vertex.

    def __init__(self, Edges edges not None):
        """The problem has a pin, and has passed the quick proofs."""
        cdef Graph graph = edges.graph
        self.graph, self.arena = graph, Arena()
        self.position = self.arena.ints(graph.size)
        self.gap_before, self.gap_after = self.arena.ints(graph.size), self.arena.ints(graph.size)
        cdef int32_t* vertex_at = self.arena.ints(graph.size)
        self.place(vertex_at)

        cdef list open_gaps = []
        cdef int32_t offset, vertex, length = 0, previous = self.anchor
        for offset in range(1, graph.size + 1):
            vertex, length = vertex_at[(self.position[self.anchor] + offset) % graph.size], length + 1
            if vertex != NONE:
                if not self.is_known(edges, Gap(previous, vertex, length)):
                    open_gaps.append((length, previous, vertex))
                previous, length = vertex, 0
        open_gaps.sort()
        self.gaps = <Gap*>self.arena.zeros(len(open_gaps) + 1, sizeof(Gap))
        for length, previous, vertex in open_gaps:
            self.gap_count += 1
            self.gaps[self.gap_count] = Gap(previous, vertex, length)
            self.gap_after[previous] = self.gap_before[vertex] = self.gap_count

    cdef int place(self, int32_t* vertex_at) except -1:
        cdef Graph graph = self.graph
        cdef int32_t vertex, step, square
        for vertex in range(graph.size):
            self.position[vertex] = vertex_at[vertex] = NONE
        for step, square in graph.problem.pins:
            self.anchor = vertex_at[step] = graph.vertex_of[square]
            self.position[self.anchor] = step
        for vertex in range(graph.squares, graph.size):
            step = step_of_hub(graph, vertex, self.anchor, self.position[self.anchor])
            vertex_at[step], self.position[vertex] = vertex, step
        return 0

    cdef bint is_known(self, Edges edges, Gap gap) noexcept:
        """Whether edges that are in lead from one end to the other, in the gap's length and past no pin."""
        cdef int32_t way, arc, vertex, length
        for way in range(2 - edges.need[gap.first]):
            arc, length = edges.links[2 * gap.first + way], 1
            vertex = self.graph.head[arc]
            while self.position[vertex] == NONE and not edges.need[vertex]:
                arc, length = other_link(edges.links, vertex, self.graph.twin[arc]), length + 1
                vertex = self.graph.head[arc]
            if vertex == gap.last and length == gap.length:
                return True
        return False

    cdef bint number(self, const int32_t* links, int way, int32_t arc, int32_t gap, int32_t* path) noexcept nogil:
        """Write the tour that leaves the anchor by link `way`, and return whether it keeps the pins.

        Unless `arc` is NONE, its edge must also lie in `gap`.
        """
        cdef int32_t vertex = self.anchor, position = self.position[vertex], taken = links[2 * vertex + way]
        cdef int32_t current_gap = NO_GAP, back
        for _ in range(self.graph.size):
            if self.position[vertex] != NONE:
                if self.position[vertex] != position:
                    return False
                current_gap = self.gap_after[vertex]
            if position < self.graph.squares:
                path[position] = self.graph.square_of[vertex]
            vertex, back = self.graph.head[taken], self.graph.twin[taken]
            if arc in (taken, back) and current_gap != gap:
                return False
            taken = other_link(links, vertex, back)
            position = position + 1 if position + 1 < self.graph.size else 0
        return True


cdef inline int32_t other_link(const int32_t* links, int32_t vertex, int32_t arc) noexcept nogil:
    return links[2 * vertex] ^ links[2 * vertex + 1] ^ arc
