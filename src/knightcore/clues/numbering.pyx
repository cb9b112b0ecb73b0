"""Step numbers for a search with clues, and what the distances between them imply."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from knightcore.exact cimport OUT, Edges, Graph, arc_between, step_of_hub
from knightcore.model cimport MOST_MOVES, NONE, OPEN, fewest_moves
from knightcore.runtime cimport Arena, require_memory, spend


cdef struct Frontier:
    # A numbered vertex whose next step in one direction is still unknown.
    int32_t vertex
    int32_t step  # The unknown step.
    int32_t length  # The moves from the vertex to the far end of its gap.
    int32_t count
    int32_t arcs[MOST_MOVES]  # Those that may lead to the unknown step.


cdef struct Distances:
    # Moves from one end of a gap, through unnumbered vertices. A vertex has two *ports*, one for each
    # of its edges in the tour: a walk that comes in by one leaves by the other.
    int32_t* to_leave  # By port: the fewest moves after which a walk can leave by it, or FAR.
    int32_t* reached  # The ports that are not FAR.
    int32_t count

cdef enum:
    FAR = 1 << 29
    BYTES_PER_VERTEX = 64
    SLACK = 48  # A gap with this many moves beyond twice the fewest can use nearly any edge, so it is not measured.


@cython.final
@cython.internal
cdef class Numbering:
    # Which vertex has which step. Steps go round the whole cycle, and the hubs have the last ones.
    # A *gap* is a run of unknown steps between two known ones.
    cdef Edges edges
    cdef Graph graph
    cdef Arena arena
    cdef int32_t* step_of  # By vertex, or NONE.
    cdef int32_t* vertex_at  # By step, or NONE.
    cdef int32_t* trail  # The numbered vertices, in order.
    cdef int32_t top
    cdef Distances forward, backward
    cdef uint8_t* supported  # By arc: whether some gap can use it.
    cdef Frontier* frontiers  # After `settle`: the ends of all gaps, except hubs.
    cdef int32_t frontier_count
    cdef int32_t gap_count
    cdef bint has_slack  # Whether some gap was too long to be worth measuring.
    cdef int32_t culprit  # After a failure: a step that could not be placed, or NONE.

    def __init__(self, Edges edges not None):
        """Number the hubs and the pins. A contradiction is left as the culprit of `edges`."""
        cdef Graph graph = edges.graph
        cdef int32_t step, square, hub, port, size = graph.size
        self.edges, self.graph = edges, graph
        require_memory(<int64_t>size * BYTES_PER_VERTEX)
        self.arena = Arena()
        self.step_of, self.vertex_at = self.arena.ints(size), self.arena.ints(size)
        self.trail = self.arena.ints(size)
        self.forward = Distances(self.arena.ints(2 * size), self.arena.ints(2 * size), 0)
        self.backward = Distances(self.arena.ints(2 * size), self.arena.ints(2 * size), 0)
        self.supported = self.arena.flags(graph.first[size])
        self.frontiers = <Frontier*>self.arena.zeros(2 * len(graph.problem.pins) + 4, sizeof(Frontier))
        memset(self.step_of, NONE, size * sizeof(int32_t))
        memset(self.vertex_at, NONE, size * sizeof(int32_t))
        for port in range(2 * size):
            self.forward.to_leave[port] = self.backward.to_leave[port] = FAR

        step, square = graph.problem.pins[0]
        for hub in range(graph.squares, size):
            self.assign(hub, step_of_hub(graph, hub, graph.vertex_of[square], step))
        for step, square in graph.problem.pins:
            if not self.assign(graph.vertex_of[square], step):
                edges.culprit = graph.vertex_of[square]

    cdef bint assign(self, int32_t vertex, int32_t step) noexcept nogil:
        """Number a vertex, and take its edges to the steps beside it. Returns False on a contradiction."""
        cdef int32_t beside, arc, direction
        if self.step_of[vertex] != NONE or self.vertex_at[step] != NONE:
            return self.step_of[vertex] == step
        self.step_of[vertex], self.vertex_at[step] = step, vertex
        self.trail[self.top] = vertex
        self.top += 1
        for direction in range(-1, 2, 2):
            beside = self.vertex_at[wrapped(self, step + direction)]
            if beside != NONE:
                arc = arc_between(self.graph, vertex, beside)
                if arc == NONE:
                    return False
                self.edges.take(arc)
        if self.graph.problem.closure == OPEN and (step == 0 or step == self.graph.squares - 1):
            keep_open(self, vertex)
        return self.edges.culprit == NONE

    cdef int settle(self) except -1 nogil:
        """Draw all consequences, and find the frontiers. Returns whether a tour is still possible."""
        cdef int32_t numbered, decided, index
        cdef Frontier* frontier
        self.culprit = NONE
        while True:
            if not self.edges.settle() or not follow_fragments(self):
                return False
            numbered, decided = self.top, self.edges.top
            if not measure_gaps(self):
                return False
            if not self.has_slack:
                rule_out_unsupported(self)
            for index in range(self.frontier_count):
                frontier = &self.frontiers[index]
                if frontier.count == 1 and not self.assign(self.graph.head[frontier.arcs[0]], frontier.step):
                    self.culprit = frontier.step
                    return False
            if self.top == numbered and self.edges.top == decided:
                return self.edges.culprit == NONE

    cdef void undo(self, int32_t mark) noexcept nogil:
        cdef int32_t vertex
        while self.top > mark:
            self.top -= 1
            vertex = self.trail[self.top]
            self.vertex_at[self.step_of[vertex]] = NONE
            self.step_of[vertex] = NONE


cdef inline int32_t wrapped(Numbering numbering, int32_t step) noexcept nogil:
    return around(step, numbering.graph.size)


cdef inline bint is_known(Numbering numbering, int32_t step) noexcept nogil:
    return numbering.vertex_at[wrapped(numbering, step)] != NONE


cdef void keep_open(Numbering numbering, int32_t end) noexcept nogil:
    """No neighbour of one end may be the other. A square's last arc is the one to its hub, if it has one."""
    cdef int32_t arc, neighbour, last
    for arc in range(numbering.graph.first[end], numbering.graph.first[end + 1]):
        neighbour = numbering.graph.head[arc]
        last = numbering.graph.first[neighbour + 1] - 1
        if neighbour < numbering.graph.squares <= numbering.graph.head[last]:
            numbering.edges.rule_out(last)


cdef int follow_fragments(Numbering numbering) except -1 nogil:
    """Where two steps in a row are known, the numbers run on along the edges that are in."""
    cdef int32_t index = 0, vertex, step, place, other, direction
    while index < numbering.top:
        vertex = numbering.trail[index]
        step = numbering.step_of[vertex]
        index += 1
        if is_known(numbering, step - 1) and is_known(numbering, step + 1):
            continue
        for place in range(2 - numbering.edges.need[vertex]):
            other = numbering.graph.head[numbering.edges.links[2 * vertex + place]]
            for direction in range(-1, 2, 2):
                if numbering.vertex_at[wrapped(numbering, step - direction)] not in (NONE, other):
                    if not numbering.assign(other, wrapped(numbering, step + direction)):
                        numbering.culprit = step
                        return False
        spend(numbering.edges.budget, 4)
    return numbering.edges.settle()


cdef int measure_gaps(Numbering numbering) except -1 nogil:
    """Mark the arcs that lie on a short enough walk across some gap. Returns whether each gap has one."""
    cdef int32_t step, length, size = numbering.graph.size
    memset(numbering.supported, 0, numbering.graph.first[size])
    numbering.frontier_count = numbering.gap_count = 0
    numbering.has_slack = False
    spend(numbering.edges.budget, size)
    for step in range(size):
        if numbering.vertex_at[step] == NONE:
            continue
        length = 1
        while not is_known(numbering, step + length):
            length += 1
        if length > 1 and not measure_gap(numbering, step, length):
            numbering.culprit = wrapped(numbering, step + 1)
            return False
    return True


cdef int measure_gap(Numbering numbering, int32_t step, int32_t length) except -1 nogil:
    cdef int32_t far_step = wrapped(numbering, step + length)
    cdef int32_t origin = numbering.vertex_at[step], target = numbering.vertex_at[far_step]
    cdef int32_t index, port, arc, moves
    numbering.gap_count += 1
    if length > SLACK + 2 * fewest_between(numbering.graph, origin, target):
        numbering.has_slack = True
        return (
            add_frontier(numbering, origin, wrapped(numbering, step + 1), length, NULL)
            and add_frontier(numbering, target, wrapped(numbering, far_step - 1), length, NULL)
        )
    spread(numbering, &numbering.backward, target, length, NULL)
    spread(numbering, &numbering.forward, origin, length, &numbering.backward)
    for index in range(numbering.forward.count):
        port = numbering.forward.reached[index]
        moves = length - numbering.forward.to_leave[port]
        for arc in range(numbering.graph.first[port // 2], numbering.graph.first[port // 2 + 1]):
            if leaves_by(numbering, port, arc) and moves_after(numbering, &numbering.backward, arc) < moves:
                numbering.supported[arc] = numbering.supported[numbering.graph.twin[arc]] = True
        spend(numbering.edges.budget, 16)
    return (
        add_frontier(numbering, origin, wrapped(numbering, step + 1), length, &numbering.backward)
        and add_frontier(numbering, target, wrapped(numbering, far_step - 1), length, &numbering.forward)
    )


cdef inline int64_t fewest_between(Graph graph, int32_t one, int32_t other) noexcept nogil:
    if max(one, other) >= graph.squares:
        return 0
    return fewest_moves(graph.problem.board, graph.square_of[one], graph.square_of[other])


cdef inline int32_t port_of(Numbering numbering, int32_t vertex, int32_t arc) noexcept nogil:
    """A vertex's first edge that is in has port 0. All its other arcs have port 1."""
    return 2 * vertex + (numbering.edges.need[vertex] == 2 or numbering.edges.links[2 * vertex] != arc)


cdef inline bint leaves_by(Numbering numbering, int32_t port, int32_t arc) noexcept nogil:
    return numbering.edges.state[arc] != OUT and port_of(numbering, port // 2, arc) == port


cdef inline int32_t moves_after(Numbering numbering, const Distances* far_end, int32_t arc) noexcept nogil:
    """The fewest moves that lead on from an arc's head to the far end of a gap."""
    return far_end.to_leave[port_of(numbering, numbering.graph.head[arc], numbering.graph.twin[arc])]


cdef int spread(
    Numbering numbering, Distances* found, int32_t origin, int32_t length, const Distances* far_end
) except -1 nogil:
    """Breadth-first search from one end of a gap. With `far_end`, only where the rest is near enough."""
    cdef int32_t index, port, arc, vertex, onward, moves
    for index in range(found.count):
        found.to_leave[found.reached[index]] = FAR
    for index in range(2):
        found.reached[index] = 2 * origin + index
        found.to_leave[2 * origin + index] = 0
    found.count, index = 2, 0
    while index < found.count:
        port = found.reached[index]
        index += 1
        moves = found.to_leave[port] + 1
        if moves == length:
            break
        for arc in range(numbering.graph.first[port // 2], numbering.graph.first[port // 2 + 1]):
            vertex = numbering.graph.head[arc]
            if numbering.step_of[vertex] != NONE or not leaves_by(numbering, port, arc):
                continue
            onward = port_of(numbering, vertex, numbering.graph.twin[arc]) ^ (numbering.edges.need[vertex] < 2)
            if found.to_leave[onward] == FAR and (
                far_end == NULL or moves + moves_after(numbering, far_end, arc) <= length
            ):
                found.to_leave[onward] = moves
                found.reached[found.count] = onward
                found.count += 1
        spend(numbering.edges.budget, 16)
    return 0


cdef bint add_frontier(
    Numbering numbering, int32_t vertex, int32_t step, int32_t length, const Distances* far_end
) noexcept nogil:
    """Returns whether any move can lead into the gap from this end."""
    cdef Frontier* frontier = &numbering.frontiers[numbering.frontier_count]
    cdef int32_t arc
    if vertex >= numbering.graph.squares:
        return True
    frontier.vertex, frontier.step, frontier.length, frontier.count = vertex, step, length, 0
    numbering.frontier_count += 1
    for arc in range(numbering.graph.first[vertex], numbering.graph.first[vertex + 1]):
        if (
            numbering.edges.state[arc] != OUT
            and numbering.step_of[numbering.graph.head[arc]] == NONE
            and (far_end == NULL or moves_after(numbering, far_end, arc) < length)
        ):
            frontier.arcs[frontier.count] = arc
            frontier.count += 1
    return frontier.count > 0


cdef int rule_out_unsupported(Numbering numbering) except -1 nogil:
    cdef int32_t vertex, arc, step, other
    for vertex in range(numbering.graph.squares):
        step = numbering.step_of[vertex]
        for arc in range(numbering.graph.first[vertex], numbering.graph.first[vertex + 1]):
            if numbering.supported[arc] or numbering.edges.state[arc] == OUT:
                continue
            other = numbering.graph.head[arc]
            if step == NONE or other not in (
                numbering.vertex_at[wrapped(numbering, step - 1)], numbering.vertex_at[wrapped(numbering, step + 1)]
            ):
                numbering.edges.rule_out(arc)
        spend(numbering.edges.budget, 8)
    return 0
