"""Draws a path of a diagram, each with exactly the same chance.

The textbook way counts the paths below each node, and walks down by those counts. On a long strip
they would have thousands of digits. So each node gets a *weight* instead: a short floating number
that is at least the sum of its children's. The walk takes a child with the chance (child's weight) /
(node's weight), and with the small chance that is left over it gives up. The chances along a path
multiply to 1 / (root's weight), whichever path it is. All arithmetic is on integers.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

from knightcore.runtime cimport exactly_below, random_bits, spend

cdef enum:
    WORK_PER_LEVEL = 16
    FULL_PRECISION = 30


cdef struct Weight:
    uint32_t mantissa  # Times two to the power of
    int32_t exponent


@cython.final
@cython.internal
cdef class UniformPaths:
    cdef Diagram diagram
    cdef Array weight_array
    cdef Weight* weights  # By node.
    cdef int precision  # The bits of a mantissa. Fewer make the walk give up more often, but bias nothing.
    cdef int32_t unweighed  # The layers, from the top, that have no weights yet.
    cdef uint32_t* labels  # By level: those of the last path.

    def __init__(self, Diagram diagram not None, int precision=FULL_PRECISION):
        """The diagram is not empty."""
        self.diagram, self.precision, self.unweighed = diagram, precision, diagram.depth
        self.weight_array = Array(diagram.memory)
        self.weights = <Weight*>self.weight_array.exactly(diagram.nodes, sizeof(Weight))
        self.labels = <uint32_t*>diagram.plan.new_array(diagram.depth, sizeof(uint32_t))
        cdef int64_t node
        for node in range(diagram.layers[diagram.depth].before, diagram.nodes):
            self.weights[node] = Weight(1, 0)

    cdef int weigh(self) except -1 nogil:
        """After an error it carries on where it was."""
        while self.unweighed:
            self.weigh_layer()
        return 0

    cdef int weigh_layer(self) except -1 nogil:
        cdef int32_t node, level = self.unweighed - 1
        cdef const uint32_t* first = first_arcs(self.diagram, level)
        cdef const uint32_t* arcs = arcs_of(self.diagram, level)
        cdef Weight* own = self.weights + self.diagram.layers[level].before
        cdef const Weight* below = self.weights + self.diagram.layers[level + 1].before
        for node in range(self.diagram.layers[level].count):
            own[node] = self.weight_above(arcs + first[node], first[node + 1] - first[node], below)
        self.unweighed = level
        return spend(self.diagram.plan.budget, WORK_PER_LEVEL * <int64_t>self.diagram.layers[level].count)

    cdef inline Weight weight_above(self, const uint32_t* arcs, uint32_t count, const Weight* below) noexcept nogil:
        cdef int32_t exponent = 0
        cdef uint64_t total
        cdef uint32_t index
        for index in range(count):
            exponent = max(exponent, below[child_of(self.diagram, arcs[index])].exponent)
        while True:
            total = 0
            for index in range(count):
                total += share_of(below[child_of(self.diagram, arcs[index])], exponent)
            if total <= (1ULL << self.precision) + count:
                return Weight(<uint32_t>total, exponent)
            exponent += 1

    cdef int draw(self, uint64_t* rng, int32_t* links) except -1 nogil:
        """Walk down once, and write the links of that path. Returns False if the walk gave up."""
        self.weigh()
        spend(self.diagram.plan.budget, WORK_PER_LEVEL * <int64_t>self.diagram.depth)
        cdef int32_t level, node = 0
        cdef const uint32_t* arc
        for level in range(self.diagram.depth):
            arc = self.choose_arc(level, node, rng)
            if arc == NULL:
                return False
            node, self.labels[level] = child_of(self.diagram, arc[0]), label_of(self.diagram, arc[0])
            apply_label(self.diagram.plan, level, arc[0], links)
        return True

    cdef inline const uint32_t* choose_arc(self, int32_t level, int32_t node, uint64_t* rng) noexcept nogil:
        cdef const uint32_t* first = first_arcs(self.diagram, level) + node
        cdef const uint32_t* arc = arcs_of(self.diagram, level) + first[0]
        if first[1] - first[0] == 1:
            return arc  # Its child has the same weight.
        cdef Weight own = self.weights[self.diagram.layers[level].before + node], child
        cdef const Weight* below = self.weights + self.diagram.layers[level + 1].before
        cdef uint64_t share, ticket = exactly_below(rng, own.mantissa)
        while True:
            child = below[child_of(self.diagram, arc[0])]
            share = share_of(child, own.exponent)
            if ticket < share:
                return arc if ticket + 1 < share or wins_last_ticket(child, own.exponent, rng) else NULL
            ticket, arc = ticket - share, arc + 1


cdef inline uint64_t share_of(Weight weight, int32_t exponent) noexcept nogil:
    """The weight in units of two to the power of `exponent`, rounded up: its number of tickets."""
    return (<uint64_t>weight.mantissa - 1 >> min(exponent - weight.exponent, 32)) + 1


cdef bint wins_last_ticket(Weight weight, int32_t exponent, uint64_t* rng) noexcept nogil:
    """True with the chance of that fraction of its last ticket which the weight really has."""
    cdef int32_t bits = exponent - weight.exponent
    while bits > 32:  # A long random number is below the mantissa only if it begins with zeros.
        if random_bits(rng) & 1:
            return False
        bits -= 1
    cdef uint64_t fraction = (1ULL << bits) - 1
    return random_bits(rng) & fraction <= (weight.mantissa - 1) & fraction
