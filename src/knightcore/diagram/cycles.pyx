"""The first two rules: every vertex has two edges, and the edges form one cycle."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from knightcore.counting cimport (
    MOST_ENDS,
    Choice,
    Rewiring,
    applies,
    closes_cycle,
    ends_of,
    full_of,
    is_hopeless,
    rewired,
    rewiring_of,
)
from knightcore.runtime cimport count_bits

cdef double LEAST_LAYER_RATIO = 0.75  # Of a later layer to an earlier one that is as wide, on average.


@cython.final
@cython.internal
cdef class CoverRule(Rule):
    """The paths of the diagram are the cycle covers. A value is a pattern of degrees."""

    def __init__(self, Plan plan not None):
        self.plan, self.label_bits = plan, plan.label_bits

    cdef double layers_to_come(self, int32_t level) noexcept nogil:
        """A later frontier that allows for as many patterns has about as many, or more."""
        cdef int32_t later, as_wide = 0
        for later in range(level + 1, self.plan.depth):
            as_wide += self.plan.levels[later].patterns >= self.plan.levels[level].patterns
        return LEAST_LAYER_RATIO * as_wide

    cdef int expand(self, int32_t level, const State* state, State* successors) noexcept nogil:
        cdef const Level* own = &self.plan.levels[level]
        cdef const Move* move
        cdef int64_t pattern = state.value, reached
        cdef uint32_t degrees
        cdef int index, count = 0
        for index in range(own.move_count):
            move = own.moves + index
            reached = pattern + move.choice.delta
            degrees = (pattern & move.links[0].has_edge != 0) | (pattern & move.links[1].has_edge != 0) << 1
            successors[count] = State(reached, 0, index << DEGREE_BITS | degrees)
            count += applies(move.choice, pattern) & (not is_hopeless(own.step, reached))
        return count


@cython.final
@cython.internal
cdef class CycleRule(Rule):
    """Refines the covers to those that are one cycle. A value is a pairing of the ends of paths."""

    cdef Array patterns, next_patterns  # By node of the parent, in this layer and the next.
    cdef Array rewirings  # By arc of the parent, in this layer.
    cdef int32_t entered

    def __init__(self, Diagram covers not None):
        self.plan, self.parent, self.label_bits = covers.plan, covers, covers.label_bits
        self.patterns, self.next_patterns = Array(covers.memory), Array(covers.memory)
        self.rewirings = Array(covers.memory)
        (<int64_t*>self.patterns.room(1, sizeof(int64_t)))[0] = 0

    cdef int enter(self, int32_t level) except -1 nogil:
        if level != self.entered:
            swap_contents(self.patterns, self.next_patterns)
            self.entered = level
        cdef const uint32_t* first = first_arcs(self.parent, level)
        cdef const uint32_t* arcs = arcs_of(self.parent, level)
        cdef const int64_t* patterns = <int64_t*>self.patterns.buffer.data
        cdef int64_t* reached = <int64_t*>self.next_patterns.room(self.parent.layers[level + 1].count, sizeof(int64_t))
        cdef int32_t node, count = self.parent.layers[level].count
        cdef Rewiring* rewirings = <Rewiring*>self.rewirings.room(first[count], sizeof(Rewiring))
        cdef const Choice* choice
        cdef uint32_t index
        for node in range(count):
            for index in range(first[node], first[node + 1]):
                choice = move_of(self.plan, level, arcs[index]).choice
                reached[child_of(self.parent, arcs[index])] = patterns[node] + choice.delta
                rewirings[index] = rewiring_of(patterns[node], choice.low, choice.high)
        for node in range(self.parent.layers[level + 1].count):
            if count_bits(ends_of(reached[node])) > MOST_ENDS:
                refuse_as_too_wide()
        return 0

    cdef int expand(self, int32_t level, const State* state, State* successors) noexcept nogil:
        cdef const uint32_t* first = first_arcs(self.parent, level) + state.node
        cdef const uint32_t* arcs = arcs_of(self.parent, level)
        cdef const Rewiring* rewirings = <Rewiring*>self.rewirings.buffer.data
        cdef const int64_t* reached = <int64_t*>self.next_patterns.buffer.data
        cdef int32_t vertices_left = self.plan.depth - 1 - level
        cdef uint64_t pairing
        cdef uint32_t index
        cdef int count = 0
        for index in range(first[0], first[1]):
            if not closes_cycle(state.value, rewirings + index):
                pairing = rewired(state.value, rewirings + index)
            elif count_bits(full_of(reached[child_of(self.parent, arcs[index])])) == vertices_left:
                pairing = 0  # The cycle holds every vertex.
            else:
                continue
            successors[count] = State(pairing, child_of(self.parent, arcs[index]), label_of(self.parent, arcs[index]))
            count += 1
        return count
