"""Makes a diagram from another one, and keeps only the paths that obey one more rule.

A node of the new diagram is a *state*: a node of the parent, and a value in which the rule remembers
what it needs of the path so far. Equal states are one node. There are two phases:

1. Downwards: `expand` each state of a layer, to make the next layer.
2. Upwards: prune the nodes that lead nowhere.

This is "subsetting" in Iwashita and Minato, Efficient Top-Down ZDD Construction Techniques Using
Recursive Specifications (2013). The parent has no dead ends, so far fewer states arise than in one
sweep with all the rules at once.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from knightcore.runtime cimport MemoryLimit, spend

from knightcore.counting.steps import TooWide
from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    BLOCK = 128  # States that are looked up together, so that their cache misses overlap.
    MOST_SUCCESSORS = 1024  # Of one state: each move, in each gap between pins.
    WORK_PER_STATE = 6
    FIRST_JUDGED_LAYER = 1 << 20  # Bytes.

cdef double BEYOND_ANY_MACHINE = 1e11  # Bytes.


@cython.internal
cdef class Rule:
    cdef Plan plan
    cdef Diagram parent  # None for the first rule, which has all moves to choose from.
    cdef int label_bits
    cdef uint64_t root_value

    cdef int prepare(self) except -1 nogil:
        """Long work that must come before all else. After an error, it carries on where it was."""
        return 0

    cdef int enter(self, int32_t level) except -1 nogil:
        """Prepare to expand a layer. It may be called twice for one level."""
        return 0

    cdef double layers_to_come(self, int32_t level) noexcept nogil:
        """The later layers together take at least about so many times the memory of this one."""
        return 0

    cdef int expand(self, int32_t level, const State* state, State* successors) noexcept nogil:
        """Write the states that follow, each with the label of its arc. Returns how many there are."""
        return 0


@cython.final
@cython.internal
cdef class Refinement:
    # After an error, such as a timeout, `finish` carries on where it was.
    cdef Rule rule
    cdef Diagram diagram
    cdef int32_t level
    cdef bint pruning
    cdef Array current  # The states of this layer,
    cdef int32_t count, expanded  # how many there are, and how many have their arcs.
    cdef StateSet following
    cdef Array first, arcs  # Those of this layer, until it is complete. In pruning, the new numbers of two layers.
    cdef uint32_t arc_count
    cdef int64_t judged_size  # A layer larger than this is a reason to ask whether the rest will fit.

    def __init__(self, Rule rule not None):
        memory = rule.plan.memory
        self.rule, self.diagram = rule, Diagram(rule.plan, rule.label_bits)
        self.current, self.first, self.arcs = Array(memory), Array(memory), Array(memory)
        self.following = StateSet(memory)
        (<State*>self.current.room(1, sizeof(State)))[0] = State(rule.root_value, 0, 0)
        self.count, self.judged_size = 1, FIRST_JUDGED_LAYER

    cdef int finish(self) except -1 nogil:
        while not self.pruning:
            if not self.expanded:
                self.rule.enter(self.level)
            while self.expanded < self.count:
                self.expand_block()
            self.close_layer()
            self.judge_layer(self.level - 1)
        while self.level > 0:
            self.prune()
        count_nodes(self.diagram)
        return 0

    cdef int expand_block(self) except -1 nogil:
        cdef State found[BLOCK + MOST_SUCCESSORS]
        cdef const State* states = <State*>self.current.buffer.data
        cdef uint32_t* first = <uint32_t*>self.first.room(self.count + 1, sizeof(uint32_t))
        cdef int32_t node = self.expanded, last = min(self.count, node + BLOCK)
        cdef int index, count = 0, label_bits = self.diagram.label_bits
        while node < last and count < BLOCK:
            first[node] = self.arc_count + count
            count += self.rule.expand(self.level, states + node, found + count)
            node += 1
        if (<int64_t>self.following.count + count + 1) >> 32 - label_bits or self.arc_count >> 31:
            refuse_as_too_wide()
        cdef uint32_t* arcs = <uint32_t*>self.arcs.room(<int64_t>self.arc_count + count, sizeof(uint32_t))
        self.following.make_room(max(self.count, self.following.count + count))
        for index in range(count):
            prefetch_state(self.following.table + home_of(self.following, found + index))
        arcs += self.arc_count
        for index in range(count):
            arcs[index] = <uint32_t>number_of(self.following, found + index) << label_bits | found[index].extra
        self.arc_count += count
        cdef int64_t work = WORK_PER_STATE * (node - self.expanded + count)
        self.expanded = node
        return spend(self.rule.plan.budget, work)

    cdef int close_layer(self) except -1 nogil:
        """Move the layer into the diagram. After the last one, or an empty one, pruning begins."""
        cdef Layer* layer = &self.diagram.layers[self.level]
        cdef int32_t node, reached = self.following.count
        cdef bint is_last = self.level + 1 == self.diagram.depth or reached == 0
        self.diagram.memory.resize(&layer.buffer, (<int64_t>self.count + 1 + self.arc_count) * sizeof(uint32_t))
        layer.count = self.count
        cdef uint32_t* first = <uint32_t*>layer.buffer.data
        memcpy(first, self.first.buffer.data, self.count * sizeof(uint32_t))
        first[self.count] = self.arc_count
        memcpy(first + self.count + 1, self.arcs.buffer.data, self.arc_count * sizeof(uint32_t))
        if is_last:
            for node in range(reached):  # There is room: each has an arc that leads to it.
                (<int32_t*>self.arcs.buffer.data)[node] = node
            layer[1].count = reached
        swap_contents(self.current, self.following.in_order)
        self.following.clear()
        self.count, self.expanded, self.arc_count = reached, 0, 0
        self.level, self.pruning = self.level + 1, is_last
        return 0

    cdef int judge_layer(self, int32_t level) except -1 nogil:
        """Layers reach their full size within a few lines. So what cannot fit shows long before memory is full."""
        cdef int64_t size = self.diagram.layers[level].buffer.size
        if size > self.judged_size and not self.pruning:
            self.judged_size = size + size // 8
            with gil:
                expect(self.diagram.memory, self.diagram.memory.used + size * self.rule.layers_to_come(level))
        return 0

    cdef int prune(self) except -1 nogil:
        cdef Layer* layer = &self.diagram.layers[self.level - 1]
        cdef int64_t work = layer.buffer.size // sizeof(uint32_t)
        cdef int32_t* numbers = <int32_t*>self.first.room(layer.count, sizeof(int32_t))
        cdef int64_t size = prune_layer(self.diagram, self.level - 1, <int32_t*>self.arcs.buffer.data, numbers)
        swap_contents(self.first, self.arcs)
        self.level -= 1
        self.diagram.memory.resize(&layer.buffer, size)
        return spend(self.rule.plan.budget, work)


cdef int expect(MemoryLimit memory, double size) except -1:
    """Refuses a diagram of that many bytes, if it would not fit."""
    if size > BEYOND_ANY_MACHINE:
        raise TooWide
    if size > memory.limit:
        raise Stopped(Limit.MEMORY_RAN_OUT, (size, memory.limit))
    return 0


cdef int refuse_as_too_wide() except -1 with gil:
    raise TooWide
