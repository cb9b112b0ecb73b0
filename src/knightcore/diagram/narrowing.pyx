"""The first tour in a move order, from a diagram of cycles.

At each step the walk takes the first move that some path of the diagram has. All paths without that
edge are then struck out, so what is left is exactly the tours that begin with the walk.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t
from libc.string cimport memcpy, memset

from knightcore.exact cimport IN, OUT, Edges, arc_between, tail
from knightcore.model cimport NONE, Order, order_of, square_after
from knightcore.runtime cimport Arena, MemoryLimit, spend

cdef uint32_t STRUCK = UINT32_MAX  # In place of an arc.


@cython.final
cdef class Narrowing(Sweep):
    """It finds one tour, of a problem that pins its start."""

    cdef Order order
    cdef Diagram diagram
    cdef Plan plan
    cdef Array flags
    cdef Arena arena
    cdef int32_t* walk
    cdef int32_t steps  # In the walk.
    cdef int32_t above, below  # The next levels to strike from, since an edge was chosen between them.

    def __init__(self, Edges edges not None, MemoryLimit memory not None, moves):
        Sweep.__init__(self, edges, memory)
        self.order = order_of(moves)

    cdef int begin_reading(self, Diagram diagram) except -1:
        self.diagram, self.plan, self.flags = diagram, diagram.plan, Array(diagram.memory)
        self.arena = Arena()
        self.walk = self.arena.ints(self.plan.graph.squares)
        self.walk[0], self.steps = self.plan.graph.problem.start, 1
        self.above, self.below = NONE, diagram.depth
        return 0

    cdef bint read_tour(self) except -1 nogil:
        while self.steps < self.plan.graph.squares:
            while self.above != NONE:
                self.above = self.above - 1 if self.strike_dead_ends(self.above) else NONE
            while self.below < self.diagram.depth:
                self.below = self.below + 1 if self.strike_unreached(self.below) else self.diagram.depth
            self.walk[self.steps] = self.choose_square()
            self.steps += 1
        return True

    cdef void write(self, int32_t* path) noexcept nogil:
        memcpy(path, self.walk, self.steps * sizeof(int32_t))

    cdef int32_t choose_square(self) except -1 nogil:
        cdef int32_t here = self.walk[self.steps - 1], square = NONE
        cdef int32_t previous = self.walk[self.steps - 2] if self.steps > 1 else NONE
        cdef const int32_t* vertex_of = self.plan.graph.vertex_of
        cdef int move
        for move in range(self.order.count):
            square = square_after(self.plan.graph.problem.board, here, &self.order, move)
            if square not in (NONE, previous):
                if self.try_edge(arc_between(self.plan.graph, vertex_of[here], vertex_of[square])):
                    break
        return square

    cdef int try_edge(self, int32_t arc) except -1 nogil:
        """If some path has the edge, strike out the others at its level. Returns whether one has."""
        if self.plan.edges.state[arc] in (IN, OUT):
            return self.plan.edges.state[arc] == IN
        cdef int32_t level = min(
            self.plan.level_of[self.plan.graph.head[arc]], self.plan.level_of[tail(self.plan.graph, arc)]
        )
        cdef uint32_t* arcs = arcs_of(self.diagram, level)
        cdef uint32_t index, count = self.arc_count(level), having = 0, struck = 0
        spend(self.plan.budget, 2 * <int64_t>count)
        for index in range(count):
            having += arcs[index] != STRUCK and has_edge(move_of(self.plan, level, arcs[index]), arc)
        for index in range(count if having else 0):
            if arcs[index] != STRUCK and not has_edge(move_of(self.plan, level, arcs[index]), arc):
                arcs[index], struck = STRUCK, struck + 1
        if struck:
            self.above, self.below = level - 1, level + 1
        return having > 0

    cdef inline uint32_t arc_count(self, int32_t level) noexcept nogil:
        return first_arcs(self.diagram, level)[self.diagram.layers[level].count]

    cdef int strike_dead_ends(self, int32_t level) except -1 nogil:
        """Strike out the arcs to nodes that have none left. Returns whether there were any."""
        cdef uint32_t* arcs = arcs_of(self.diagram, level)
        cdef const uint32_t* first_below = first_arcs(self.diagram, level + 1)
        cdef const uint32_t* arcs_below = arcs_of(self.diagram, level + 1)
        cdef uint32_t index, onward
        cdef int32_t child
        cdef bint changed = False
        spend(self.plan.budget, self.arc_count(level))
        for index in range(self.arc_count(level)):
            if arcs[index] == STRUCK:
                continue
            child = child_of(self.diagram, arcs[index])
            for onward in range(first_below[child], first_below[child + 1]):
                if arcs_below[onward] != STRUCK:
                    break
            else:
                arcs[index], changed = STRUCK, True
        return changed

    cdef int strike_unreached(self, int32_t level) except -1 nogil:
        """Strike out the arcs from nodes that none leads to. Returns whether there were any."""
        cdef int32_t node, count = self.diagram.layers[level].count
        cdef uint8_t* reached = <uint8_t*>memset(self.flags.room(count, 1), 0, count)
        cdef const uint32_t* arcs_above = arcs_of(self.diagram, level - 1)
        cdef const uint32_t* first = first_arcs(self.diagram, level)
        cdef uint32_t* arcs = arcs_of(self.diagram, level)
        cdef uint32_t index
        cdef bint changed = False
        spend(self.plan.budget, self.arc_count(level))
        for index in range(self.arc_count(level - 1)):
            if arcs_above[index] != STRUCK:
                reached[child_of(self.diagram, arcs_above[index])] = True
        for node in range(count):
            for index in range(first[node], first[node] if reached[node] else first[node + 1]):
                arcs[index], changed = STRUCK, changed or arcs[index] != STRUCK
        return changed


cdef inline bint has_edge(const Move* move, int32_t arc) noexcept nogil:
    return arc in (move.links[0].arc, move.links[0].back, move.links[1].arc, move.links[1].back)
