"""The last rule: each gap has exactly its length.

A value holds, for each gap, how many edges it still lacks. That alone would give far too many states.
So each node of the parent first learns the fewest and the most edges that the paths below it put in
each gap, and a state lives only while what it lacks lies within those bounds.

Between two rounds of the gap rule, such bounds from above and below strike out arcs, at no cost in nodes.
"""

cimport cython
from libc.stdint cimport UINT16_MAX, int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from knightcore.model cimport NONE
from knightcore.runtime cimport spend


cdef struct Bounds:
    uint16_t fewest, most


@cython.final
@cython.internal
cdef class LengthRule(Rule):
    cdef GapRule gaps
    cdef int gap_count  # The rest counts as one.
    cdef int32_t lengths[MOST_GAPS + 1]  # By gap.
    cdef int shift[MOST_GAPS + 2]  # By gap: where its field of a value begins. The next one's is where it ends.
    cdef Array bound_array
    cdef Bounds* bounds  # For each node of the parent, one for each gap.
    cdef int32_t unbounded  # The layers, from the top, that have no bounds yet.
    cdef int32_t trimmed  # Those that have been trimmed.
    cdef Array above, next_above  # In trimming, for two layers: bounds on the edges above each node.

    def __init__(self, Diagram parent not None, GapRule gaps not None):
        self.plan, self.parent, self.label_bits = parent.plan, parent, parent.label_bits
        self.gaps, self.gap_count, self.unbounded = gaps, gaps.rest, parent.depth + 1
        cdef int gap
        for gap in range(1, gaps.pins.gap_count + 1):
            self.lengths[min(gap, gaps.rest)] += gaps.pins.gaps[gap].length
        for gap in range(1, self.gap_count + 1):
            self.shift[gap + 1] = self.shift[gap] + bits_for(self.lengths[gap])
            if self.shift[gap + 1] > 64 or self.plan.graph.size > UINT16_MAX:
                refuse_as_too_wide()
            self.root_value |= <uint64_t>self.lengths[gap] << self.shift[gap]
        self.bound_array, self.above, self.next_above = Array(parent.memory), Array(parent.memory), Array(parent.memory)
        self.bounds = <Bounds*>self.bound_array.exactly(parent.nodes * self.gap_count, sizeof(Bounds))
        memset(self.above.room(self.gap_count, sizeof(Bounds)), 0, self.gap_count * sizeof(Bounds))

    cdef int prepare(self) except -1 nogil:
        """Find the bounds, from the last layer up."""
        cdef int32_t level, node
        while self.unbounded:
            level = self.unbounded - 1
            for node in range(self.parent.layers[level].count):
                self.bound_node(level, node)
            self.unbounded = level
            self.pay_for(level)
        return 0

    cdef int trim(self) except -1 nogil:
        """Drop the arcs on which no path has every gap within bounds. That leaves the parent fit only to be refined."""
        self.prepare()
        while self.trimmed < self.parent.depth and not is_empty(self.parent):
            self.trim_layer(self.trimmed)
            swap_contents(self.above, self.next_above)
            self.trimmed += 1
            self.pay_for(self.trimmed)
        return 0

    cdef inline int pay_for(self, int32_t level) except -1 nogil:
        return spend(self.plan.budget, <int64_t>self.parent.layers[level].count * (WORK_PER_STATE + self.gap_count))

    cdef int trim_layer(self, int32_t level) except -1 nogil:
        cdef int64_t place, places = <int64_t>self.parent.layers[level + 1].count * self.gap_count
        cdef Bounds* reached = <Bounds*>self.next_above.room(places, sizeof(Bounds))
        for place in range(places):
            reached[place] = Bounds(UINT16_MAX, 0)
        cdef const Bounds* above = <Bounds*>self.above.buffer.data
        cdef uint32_t* first = first_arcs(self.parent, level)
        cdef uint32_t* arcs = arcs_of(self.parent, level)
        cdef int32_t added[MOST_GAPS + 1]
        cdef int32_t node, child
        cdef uint32_t index, begin = 0, kept = 0
        for node in range(self.parent.layers[level].count):
            for index in range(begin, first[node + 1]):
                child = child_of(self.parent, arcs[index])
                self.count_edges(level, arcs[index], added)
                if self.can_add_up(above, added, self.bounds_of(level + 1, child)):
                    self.widen(reached + <int64_t>child * self.gap_count, above, added)
                    arcs[kept], kept = arcs[index], kept + 1
            begin, first[node + 1] = first[node + 1], kept
            above += self.gap_count
        return 0

    cdef inline bint can_add_up(self, const Bounds* above, const int32_t* added, const Bounds* below) noexcept nogil:
        cdef int gap
        cdef int32_t lacks
        for gap in range(self.gap_count):
            lacks = self.lengths[gap + 1] - added[gap + 1]
            if not above[gap].fewest + below[gap].fewest <= lacks <= above[gap].most + below[gap].most:
                return False
        return True

    cdef inline void widen(self, Bounds* own, const Bounds* other, const int32_t* added) noexcept nogil:
        """Make a node's bounds allow for the paths through one more of its arcs."""
        cdef int gap
        for gap in range(self.gap_count):
            own[gap].fewest = min(own[gap].fewest, other[gap].fewest + added[gap + 1])
            own[gap].most = max(own[gap].most, other[gap].most + added[gap + 1])

    cdef inline Bounds* bounds_of(self, int32_t level, int32_t node) noexcept nogil:
        return self.bounds + (self.parent.layers[level].before + node) * self.gap_count

    cdef void bound_node(self, int32_t level, int32_t node) noexcept nogil:
        cdef Bounds* own = self.bounds_of(level, node)
        cdef int32_t added[MOST_GAPS + 1]
        cdef bint is_last = level == self.parent.depth
        cdef uint32_t index, arc
        cdef int gap
        for gap in range(self.gap_count):
            own[gap] = Bounds(0 if is_last else UINT16_MAX, 0)
        if is_last:
            return
        for index in range(first_arcs(self.parent, level)[node], first_arcs(self.parent, level)[node + 1]):
            arc = arcs_of(self.parent, level)[index]
            self.count_edges(level, arc, added)
            self.widen(own, self.bounds_of(level + 1, child_of(self.parent, arc)), added)

    cdef inline void count_edges(self, int32_t level, uint32_t label, int32_t* added) noexcept nogil:
        """How many edges of the graph a label puts in each gap."""
        cdef const Move* move = move_of(self.plan, level, label)
        cdef const Passage* passage = &self.gaps.passages[self.plan.levels[level].vertex]
        cdef int which, gap
        for gap in range(MOST_GAPS + 1):
            added[gap] = 0
        for which in range(move.count):
            gap = self.gaps.gap_of(label, which)
            if move.links[which].arc != NONE:
                added[gap] += 1
            else:
                added[gap] += passage.near
                added[passage.leaves_in[gap]] += passage.far

    cdef inline int32_t lacking(self, uint64_t value, int gap) noexcept nogil:
        return <int32_t>(value >> self.shift[gap] & (1ULL << self.shift[gap + 1] - self.shift[gap]) - 1)

    cdef int expand(self, int32_t level, const State* state, State* successors) noexcept nogil:
        cdef const uint32_t* first = first_arcs(self.parent, level) + state.node
        cdef const uint32_t* arcs = arcs_of(self.parent, level)
        cdef const Bounds* below
        cdef int32_t added[MOST_GAPS + 1]
        cdef int32_t lacks, child
        cdef uint64_t value
        cdef uint32_t index
        cdef int gap, count = 0
        for index in range(first[0], first[1]):
            child, value = child_of(self.parent, arcs[index]), 0
            below = self.bounds_of(level + 1, child)
            self.count_edges(level, arcs[index], added)
            for gap in range(1, self.gap_count + 1):
                lacks = self.lacking(state.value, gap) - added[gap]
                if not below[gap - 1].fewest <= lacks <= below[gap - 1].most:
                    break
                value |= <uint64_t>lacks << self.shift[gap]
            else:
                successors[count] = State(value, child, label_of(self.parent, arcs[index]))
                count += 1
        return count

    cdef int32_t slack(self, int32_t level, const State* state) noexcept nogil:
        """How far from its bounds a state is, on a scale that is the same for each gap."""
        cdef const Bounds* own = self.bounds_of(level, state.node)
        cdef int64_t lacks, width, product = 1 << 30
        cdef int gap
        for gap in range(self.gap_count):
            lacks, width = self.lacking(state.value, gap + 1), own[gap].most - own[gap].fewest + 2
            product = product * 4 * (lacks - own[gap].fewest + 1) * (own[gap].most - lacks + 1) // (width * width)
        return <int32_t>product
