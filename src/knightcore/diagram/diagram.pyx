"""A layered decision diagram: a sweep that keeps its layers.

    layer 0       o           A node is a state of the sweep. Its arcs lead to the next layer,
                 / \\          and each has a label: the edges that it takes at that level.
    layer 1     o   o
                |\\ /|         Each path from the root to the last layer is one set of edges.
    layer 2     o o o         Every node lies on such a path, so a walk meets no dead end.

See Knuth, The Art of Computer Programming, section 7.1.4, for diagrams of paths and cycles.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memmove, memset

from knightcore.model cimport NONE
from knightcore.runtime cimport Buffer, MemoryLimit


cdef struct Layer:
    # The buffer holds the first arc of each node, one more entry that ends the last node's, and the arcs.
    # An arc is the number of its child, followed by the bits of its label.
    Buffer buffer
    int32_t count  # Nodes.
    int64_t before  # The nodes of all earlier layers.


@cython.final
@cython.no_gc
@cython.internal
cdef class Diagram:
    cdef Plan plan
    cdef MemoryLimit memory
    cdef Array layer_array
    cdef Layer* layers  # One for each level, and a last one that has no arcs.
    cdef int32_t depth
    cdef int label_bits
    cdef int64_t nodes

    def __init__(self, Plan plan not None, int label_bits):
        """It is empty until a refinement fills it."""
        self.plan, self.memory, self.label_bits = plan, plan.memory, label_bits
        self.layer_array = Array(self.memory)
        self.layers = <Layer*>self.layer_array.exactly(plan.depth + 1, sizeof(Layer))
        memset(self.layers, 0, (plan.depth + 1) * sizeof(Layer))
        self.depth = plan.depth

    def __dealloc__(self):
        cdef int32_t level
        for level in range(self.depth):
            self.memory.release(&self.layers[level].buffer)


cdef inline bint is_empty(Diagram diagram) noexcept nogil:
    return diagram.layers[0].count == 0


cdef inline uint32_t* first_arcs(Diagram diagram, int32_t level) noexcept nogil:
    return <uint32_t*>diagram.layers[level].buffer.data


cdef inline uint32_t* arcs_of(Diagram diagram, int32_t level) noexcept nogil:
    return first_arcs(diagram, level) + diagram.layers[level].count + 1


cdef inline int32_t child_of(Diagram diagram, uint32_t arc) noexcept nogil:
    return arc >> diagram.label_bits


cdef inline uint32_t label_of(Diagram diagram, uint32_t arc) noexcept nogil:
    return arc & (1U << diagram.label_bits) - 1


cdef int64_t prune_layer(Diagram diagram, int32_t level, const int32_t* below, int32_t* numbers) noexcept nogil:
    """Drop the arcs to dead nodes, and the nodes that then have none. Returns the bytes that are still in use.

    `below` has the new number of each node of the next layer, or NONE. `numbers` gets those of this one.
    """
    cdef uint32_t* first = first_arcs(diagram, level)
    cdef uint32_t* arcs = arcs_of(diagram, level)
    cdef uint32_t index, begin = 0, end, kept = 0
    cdef int32_t node, child, count = 0
    cdef int label_bits = diagram.label_bits
    for node in range(diagram.layers[level].count):
        end = first[node + 1]
        first[count] = kept
        for index in range(begin, end):
            child = below[arcs[index] >> label_bits]
            arcs[kept] = <uint32_t>child << label_bits | arcs[index] & (1U << label_bits) - 1
            kept += child != NONE
        numbers[node] = count if kept > first[count] else NONE
        count += kept > first[count]
        begin = end
    first[count] = kept
    memmove(first + count + 1, arcs, kept * sizeof(uint32_t))
    diagram.layers[level].count = count
    return (<int64_t>count + 1 + kept) * sizeof(uint32_t)


cdef void count_nodes(Diagram diagram) noexcept nogil:
    cdef int32_t level
    diagram.nodes = 0
    for level in range(diagram.depth + 1):
        diagram.layers[level].before = diagram.nodes
        diagram.nodes += diagram.layers[level].count
