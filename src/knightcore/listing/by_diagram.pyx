"""Lists the paths of a diagram of cycles, depth first.

No path is a dead end, and the next one differs from the last only below its deepest fork. So a tour
costs little more than writing it down.
"""

cimport cython
from libc.stdint cimport int32_t, uint32_t

from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, spend


cdef struct Stop:
    # One level, with all that a walk needs of it.
    const uint32_t* first
    const uint32_t* arcs
    const Move* moves
    const uint32_t* untried  # The arcs of the path's node that have not been followed yet,
    const uint32_t* end  # and where they end.


@cython.final
@cython.internal
cdef class DiagramListing:
    cdef Diagram diagram
    cdef Arena arena
    cdef int32_t* links  # Those of the last cycle.
    cdef Stop* stops
    cdef Stop* last_stop  # No later level has an edge to choose.
    cdef Stop** forks  # The stops that have untried arcs.
    cdef int32_t fork_count

    def __init__(self, Diagram diagram not None):
        self.diagram, self.arena = diagram, Arena()
        self.links = diagram.plan.new_links(self.arena)
        self.stops = self.last_stop = <Stop*>self.arena.zeros(diagram.depth, sizeof(Stop))
        self.forks = <Stop**>self.arena.zeros(diagram.depth + 1, sizeof(Stop*))
        if is_empty(diagram):
            return
        cdef int32_t level
        cdef uint32_t* arcs
        for level in range(diagram.depth):
            arcs = arcs_of(diagram, level)
            self.stops[level] = Stop(
                first_arcs(diagram, level), arcs, diagram.plan.levels[level].moves, arcs, arcs
            )
            if has_free_edges(&diagram.plan.levels[level]):
                self.last_stop = self.stops + level
        self.stops[0].end += self.stops[0].first[1]
        self.forks[0], self.fork_count = self.stops, 1

    cdef int advance(self) except -1 nogil:
        """Move to the next cycle. Returns whether there is one."""
        if not self.fork_count:
            return False
        spend(self.diagram.plan.budget, self.diagram.depth)
        cdef Stop** fork = self.forks + self.fork_count - 1
        cdef Stop* stop = fork[0]
        cdef const Stop* last_stop = self.last_stop
        cdef const uint32_t* untried = stop.untried
        cdef const uint32_t* end = stop.end
        cdef int32_t* links = self.links
        cdef int label_bits = self.diagram.label_bits
        cdef uint32_t arc, label_mask = (1U << label_bits) - 1
        while True:
            arc = untried[0]
            stop.untried, stop.end, fork[0] = untried + 1, end, stop
            fork += untried + 1 != end
            apply_move(stop.moves + ((arc & label_mask) >> DEGREE_BITS), arc, links)
            if stop == last_stop:
                break
            stop += 1
            untried = stop.arcs + stop.first[arc >> label_bits]
            end = stop.arcs + stop.first[(arc >> label_bits) + 1]
        self.fork_count = <int32_t>(fork - self.forks)
        return True


cdef bint has_free_edges(const Level* level) noexcept:
    cdef int index
    for index in range(level.move_count):
        if level.moves[index].links[0].arc != NONE:
            return True
    return False
