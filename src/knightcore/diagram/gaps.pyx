"""The third rule: the cycle meets the pins in their order.

Each edge is put in one gap. The two edges of a vertex lie in the same gap, except at a pin, where
they lie in the gaps before and after it. A value has four bits for each slot whose vertex has one
edge: the gap that it *owes* its second edge. A label gains the gaps of the move's two edges.

Guessing among all gaps at once would make a great many dead states. So the rule is applied in rounds.
The gaps from some number on pass for one, the *rest*, and each round splits the shortest off it.
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from knightcore.exact cimport OUT, Edges
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena

cdef enum:
    OWED_BITS = 4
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
    cdef int split  # The rest in the parent's labels,
    cdef int rest  # and in the new ones.
    cdef int gap_bits  # Of a label, for each edge. They hold the gap less one.
    cdef Array passage_array
    cdef Passage* passages  # By the vertex where the cycle enters.

    def __init__(self, Diagram parent not None, Pins pins not None, int split):
        """The plan's edges are as they were when it was made."""
        self.plan, self.parent, self.pins = parent.plan, parent, pins
        self.split, self.rest = split, min(split + 1, pins.gap_count)
        if not 0 < pins.gap_count <= MOST_GAPS or self.plan.slots > MOST_GAP_SLOTS:
            refuse_as_too_wide()
        self.gap_bits = bits_for(pins.gap_count - 1)
        self.label_bits = self.plan.label_bits + 2 * self.gap_bits
        cdef int32_t level, vertex, size = self.plan.graph.size
        cdef Arena arena = Arena()
        cdef int32_t* within_reach = arena.ints(size)
        mark_within_reach(self, within_reach, arena.ints(3 * <int64_t>size))
        self.passage_array = Array(parent.memory)
        self.passages = <Passage*>self.passage_array.exactly(size, sizeof(Passage))
        memset(self.passages, 0, size * sizeof(Passage))
        for level in range(self.plan.depth):
            vertex = self.plan.levels[level].vertex
            find_passage(self, vertex, within_reach, &self.passages[vertex])

    cdef inline int gap_of(self, uint32_t label, int which) noexcept nogil:
        return (label >> self.plan.label_bits + self.gap_bits * which & (1U << self.gap_bits) - 1) + 1

    cdef int expand(self, int32_t level, const State* state, State* successors) noexcept nogil:
        cdef const uint32_t* first = first_arcs(self.parent, level) + state.node
        cdef const uint32_t* arcs = arcs_of(self.parent, level)
        cdef int32_t vertex = self.plan.levels[level].vertex
        cdef int gap, known, owed = self.owed_by(vertex, state.value), count = 0
        cdef const Move* move
        cdef State successor
        cdef uint32_t index, label
        for index in range(first[0], first[1]):
            label = label_of(self.parent, arcs[index])
            move, known = move_of(self.plan, level, label), self.gap_of(label, 0)
            for gap in range(owed or known, (owed or (self.rest if known == self.split else known)) + 1):
                successor = State(state.value, child_of(self.parent, arcs[index]), label & self.plan.label_mask)
                if move.count and not self.put_edge(vertex, move, 0, gap, &successor):
                    continue
                if move.count < 2 or self.put_edge(vertex, move, 1, self.owed_by(vertex, successor.value), &successor):
                    successors[count] = successor
                    count += 1
                if not move.count:
                    break
        return count

    cdef inline int owed_by(self, int32_t vertex, uint64_t value) noexcept nogil:
        return value >> OWED_BITS * self.plan.slot_of[vertex] & MOST_GAPS

    cdef inline bint put_edge(self, int32_t vertex, const Move* move, int which, int gap, State* state) noexcept nogil:
        """Put one edge of a move in a gap. Returns whether both its vertices agree."""
        cdef const Link* link = &move.links[which]
        cdef int far_gap = gap if link.arc != NONE else self.passages[vertex].leaves_in[gap]
        state.extra |= <uint32_t>(gap - 1) << self.plan.label_bits + self.gap_bits * which
        return self.arrive(vertex, gap, state) and self.arrive(link.vertex, far_gap, state)

    cdef inline bint arrive(self, int32_t vertex, int gap, State* state) noexcept nogil:
        cdef const Passage* passage = &self.passages[vertex]
        cdef int owed = self.owed_by(vertex, state.value)
        cdef uint64_t toggled = passage.leaves_in[gap] if passage.is_single and not owed else gap
        state.value ^= toggled << OWED_BITS * self.plan.slot_of[vertex]
        return owed == gap if owed else passage.leaves_in[gap] != NO_GAP

    cdef bint number(self, const uint32_t* labels, const int32_t* links, int32_t* path) noexcept nogil:
        """After the last round: write the tour of a path, and return whether it keeps the pins.

        A cycle may keep them both ways round. The gap of any one edge tells which way this path means.
        """
        cdef int32_t level = 0
        while move_of(self.plan, level, labels[level]).links[0].arc == NONE:
            level += 1
        cdef int32_t arc = move_of(self.plan, level, labels[level]).links[0].arc, gap = self.gap_of(labels[level], 0)
        return self.pins.number(links, 0, arc, gap, path) or self.pins.number(links, 1, arc, gap, path)


cdef int mark_within_reach(GapRule rule, int32_t* gaps_of, int32_t* scratch) except -1:
    """For each vertex, a bit for each gap that is long enough to pass through it."""
    cdef int32_t number, vertex, size = rule.plan.graph.size
    cdef int32_t* from_first = scratch + size
    cdef int32_t* from_last = from_first + size
    cdef Gap gap
    for number in range(1, rule.pins.gap_count + 1):
        gap = rule.pins.gaps[number]
        measure_from(rule.plan.edges, rule.pins, gap.first, from_first, scratch)
        measure_from(rule.plan.edges, rule.pins, gap.last, from_last, scratch)
        for vertex in range(size):
            if <int64_t>from_first[vertex] + from_last[vertex] <= gap.length:
                gaps_of[vertex] |= 1 << min(number, rule.rest)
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


cdef void find_passage(GapRule rule, int32_t vertex, const int32_t* within_reach, Passage* passage) noexcept:
    """Walk along the fragment from one end. It may run with the numbers or against them, if its pins fit."""
    cdef Edges edges = rule.plan.edges
    cdef Pins pins = rule.pins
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
                forwards &= pins.gap_after[last_pin] == NO_GAP  # Otherwise it has passed over a pin.
                backwards &= (pins.position[vertex] + walked) % size == pins.position[last_pin]
                backwards &= pins.gap_before[last_pin] == NO_GAP
            last_pin, walked = vertex, 0
        if vertex == end:
            break
        vertex, walked = edges.graph.head[arc], walked + 1
        arc = other_link(edges.links, vertex, edges.graph.twin[arc])
    if first_pin == NONE:
        passage.near = walked
        for gap in range(1, rule.rest + 1):
            passage.leaves_in[gap] = gap if gaps >> gap & 1 else NO_GAP
        return
    passage.far = walked
    if forwards and pins.gap_before[first_pin] != NO_GAP:
        passage.leaves_in[min(pins.gap_before[first_pin], rule.rest)] = min(pins.gap_after[last_pin], rule.rest)
    if backwards and pins.gap_after[first_pin] != NO_GAP:
        passage.leaves_in[min(pins.gap_after[first_pin], rule.rest)] = min(pins.gap_before[last_pin], rule.rest)
