"""The third rule: the cycle meets the pins in their order.

Each edge is put in one gap. The two edges of a vertex lie in the same gap, except at a pin, where
they lie in the gaps before and after it. A value has four bits for each slot whose vertex has one
edge: the gap that it *owes* its second edge. A label gains the gaps of the move's two edges.
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from knightcore.exact cimport OUT, Edges
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena

cdef enum:
    GAP_BITS = 4
    MOST_GAPS = 15
    MOST_GAP_SLOTS = 16


cdef struct Passage:
    # What happens between the edge by which the cycle enters a fragment and the edge by which it leaves.
    uint8_t leaves_in[MOST_GAPS + 1]  # By the gap of the first edge. NO_GAP where that gap is impossible.
    int32_t near, far  # The fragment's edges before its first pin, and after its last.
    bint is_single  # It is one vertex.


@cython.final
@cython.internal
cdef class GapRule(Rule):
    cdef Pins pins
    cdef Passage* passages  # By the vertex where the cycle enters.

    def __init__(self, Diagram cycles not None, Pins pins not None):
        """The plan's edges are as they were when it was made."""
        self.plan, self.parent, self.pins = cycles.plan, cycles, pins
        self.label_bits = cycles.label_bits + 2 * GAP_BITS
        cdef int32_t level, vertex, size = self.plan.graph.size
        for level in range(self.plan.depth):
            if pins.gap_count > MOST_GAPS or self.plan.slot_of[self.plan.levels[level].vertex] >= MOST_GAP_SLOTS:
                refuse_as_too_wide()
        cdef Arena arena = Arena()
        cdef int32_t* within_reach = arena.ints(size)
        mark_within_reach(self.plan.edges, pins, within_reach, arena.ints(3 * <int64_t>size))
        self.passages = <Passage*>self.plan.new_array(size, sizeof(Passage))
        memset(self.passages, 0, size * sizeof(Passage))
        for level in range(self.plan.depth):
            vertex = self.plan.levels[level].vertex
            find_passage(self.plan.edges, pins, vertex, within_reach, &self.passages[vertex])

    cdef int expand(self, int32_t level, const State* state, State* successors) noexcept nogil:
        cdef const uint32_t* first = first_arcs(self.parent, level) + state.node
        cdef const uint32_t* arcs = arcs_of(self.parent, level)
        cdef int32_t vertex = self.plan.levels[level].vertex
        cdef int gap, second_gap, owed = self.owed_by(vertex, state.value), count = 0
        cdef const Move* move
        cdef State successor
        cdef uint32_t index
        for index in range(first[0], first[1]):
            move = move_of(self.plan, level, arcs[index])
            for gap in range(owed or 1, (owed or (self.pins.gap_count if move.count else 1)) + 1):
                successor = State(state.value, child_of(self.parent, arcs[index]), label_of(self.parent, arcs[index]))
                if move.count and not self.put_edge(vertex, move, 0, gap, &successor):
                    continue
                second_gap = self.owed_by(vertex, successor.value)
                if move.count < 2 or self.put_edge(vertex, move, 1, second_gap, &successor):
                    successors[count] = successor
                    count += 1
        return count

    cdef inline int owed_by(self, int32_t vertex, uint64_t value) noexcept nogil:
        return value >> GAP_BITS * self.plan.slot_of[vertex] & MOST_GAPS

    cdef inline bint put_edge(self, int32_t vertex, const Move* move, int which, int gap, State* state) noexcept nogil:
        """Put one edge of a move in a gap. Returns whether both its vertices agree."""
        cdef const Link* link = &move.links[which]
        cdef int far_gap = gap if link.arc != NONE else self.passages[vertex].leaves_in[gap]
        state.extra |= <uint32_t>gap << self.plan.label_bits + GAP_BITS * which
        return self.arrive(vertex, gap, state) and self.arrive(link.vertex, far_gap, state)

    cdef inline bint arrive(self, int32_t vertex, int gap, State* state) noexcept nogil:
        cdef const Passage* passage = &self.passages[vertex]
        cdef int owed = self.owed_by(vertex, state.value)
        cdef uint64_t toggled = passage.leaves_in[gap] if passage.is_single and not owed else gap
        state.value ^= toggled << GAP_BITS * self.plan.slot_of[vertex]
        return owed == gap if owed else passage.leaves_in[gap] != NO_GAP


cdef inline int gap_of(Plan plan, uint32_t label, int which) noexcept nogil:
    return label >> plan.label_bits + GAP_BITS * which & MOST_GAPS


cdef int mark_within_reach(Edges edges, Pins pins, int32_t* gaps_of, int32_t* scratch) except -1:
    """For each vertex, a bit for each gap that is long enough to pass through it."""
    cdef int32_t gap, vertex, size = edges.graph.size
    cdef int32_t* from_first = scratch + size
    cdef int32_t* from_last = from_first + size
    for gap in range(1, pins.gap_count + 1):
        measure_from(edges, pins, pins.gaps[gap].first, from_first, scratch)
        measure_from(edges, pins, pins.gaps[gap].last, from_last, scratch)
        for vertex in range(size):
            gaps_of[vertex] |= (<int64_t>from_first[vertex] + from_last[vertex] <= pins.gaps[gap].length) << gap
    return 0


cdef void measure_from(Edges edges, Pins pins, int32_t source, int32_t* distance, int32_t* queue) noexcept:
    """Breadth-first search that passes no other pin."""
    cdef int32_t vertex, other, arc, taken = 0, queued = 1
    for vertex in range(edges.graph.size):
        distance[vertex] = INT32_MAX
    queue[0], distance[source] = source, 0
    while taken < queued:
        vertex, taken = queue[taken], taken + 1
        for arc in range(edges.graph.first[vertex], edges.graph.first[vertex + 1]):
            other = edges.graph.head[arc]
            if edges.state[arc] != OUT and distance[other] == INT32_MAX and pins.position[other] == NONE:
                distance[other] = distance[vertex] + 1
                queue[queued], queued = other, queued + 1


cdef void find_passage(Edges edges, Pins pins, int32_t vertex, const int32_t* within_reach, Passage* passage) noexcept:
    """Walk along the fragment from one end. It may run with the numbers or against them, if its pins fit."""
    cdef int32_t end = edges.mate[vertex], arc = edges.links[2 * vertex], size = edges.graph.size
    cdef int32_t first_pin = NONE, last_pin = NONE, walked = 0, gap, gaps = within_reach[vertex] & within_reach[end]
    cdef bint forwards = True, backwards = True
    passage.is_single = vertex == end
    while True:
        if pins.position[vertex] != NONE:
            if first_pin == NONE:
                first_pin, passage.near = vertex, walked
            else:
                forwards &= (pins.position[last_pin] + walked) % size == pins.position[vertex]
                backwards &= (pins.position[vertex] + walked) % size == pins.position[last_pin]
            last_pin, walked = vertex, 0
        if vertex == end:
            break
        vertex, walked = edges.graph.head[arc], walked + 1
        arc = other_link(edges.links, vertex, edges.graph.twin[arc])
    if first_pin == NONE:
        passage.near = walked
        for gap in range(1, pins.gap_count + 1):
            passage.leaves_in[gap] = gap if gaps >> gap & 1 else NO_GAP
        return
    passage.far = walked
    if forwards and pins.gap_before[first_pin] != NO_GAP:
        passage.leaves_in[pins.gap_before[first_pin]] = pins.gap_after[last_pin]
    if backwards and pins.gap_after[first_pin] != NO_GAP:
        passage.leaves_in[pins.gap_after[first_pin]] = pins.gap_before[last_pin]


cdef bint number_by_gaps(
    Plan plan, Pins pins, const uint32_t* labels, const int32_t* links, int32_t* path
) noexcept nogil:
    """Write the tour of a path whose labels have gaps, and return whether it keeps the pins.

    A cycle may keep them both ways round. The gap of any one edge tells which way this path means.
    """
    cdef int32_t level = 0
    while move_of(plan, level, labels[level]).links[0].arc == NONE:
        level += 1
    cdef int32_t arc = move_of(plan, level, labels[level]).links[0].arc, gap = gap_of(plan, labels[level], 0)
    return pins.number(links, 0, arc, gap, path) or pins.number(links, 1, arc, gap, path)
