"""A diagram of cycles, copied into the form that is quickest to walk.

Most nodes have only one arc, so a path meets a fork only every few levels. Each edge gets a bit, in the
order of the levels, and one *shortcut* takes all the edges from one fork to the next. It also ends
where a word of bits does.
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint32_t, uint64_t

from knightcore.exact cimport Edge
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, require_memory

cdef enum:
    WORD_BITS = 64


cdef struct Shortcut:
    # Those that leave one node lie side by side.
    uint64_t edges
    int32_t next  # The first that leaves the node where this one ends, or NONE.
    uint32_t word  # Doubled, and plus 1 if another leaves the same node.


@cython.final
@cython.internal
cdef class Shortcuts:
    cdef Plan plan
    cdef Arena arena
    cdef Shortcut* items
    cdef int32_t count
    cdef int32_t root  # The first that leaves the root.
    cdef int32_t words
    cdef Edge* edge_of  # By bit, counted through all words.
    cdef int32_t* bit_of  # By arc of the graph, plus one.
    cdef int32_t* word_of  # By level, plus one.

    def __init__(self, Diagram diagram not None):
        """The diagram is not empty."""
        self.plan, self.arena = diagram.plan, Arena()
        self.number_edges()
        cdef int64_t arcs = 0, widest = 0
        cdef int32_t level, node
        for level in range(diagram.depth):
            arcs += first_arcs(diagram, level)[diagram.layers[level].count]
            widest = max(widest, diagram.layers[level + 1].count)
        require_memory(arcs * sizeof(Shortcut))
        if arcs > INT32_MAX:
            raise MemoryError()
        self.items = <Shortcut*>self.arena.zeros(arcs, sizeof(Shortcut))
        cdef Shortcut* own = <Shortcut*>self.arena.zeros(widest, sizeof(Shortcut))
        cdef Shortcut* below = <Shortcut*>self.arena.zeros(widest, sizeof(Shortcut))
        for node in range(diagram.layers[diagram.depth].count):
            below[node].next = NONE
        with nogil:
            for level in range(diagram.depth - 1, -1, -1):
                self.copy_layer(diagram, level, below, own)
                own, below = below, own
        self.root = below[0].next

    cdef int number_edges(self) except -1:
        """The edges of one level share a word."""
        cdef Link onward[MOST_ONWARD]
        cdef int32_t level, vertex, index, count, bit = 0, arcs = self.plan.graph.first[self.plan.graph.size]
        self.bit_of, self.word_of = self.arena.ints(arcs + 1), self.arena.ints(self.plan.depth + 1)
        self.edge_of = <Edge*>self.arena.zeros(<int64_t>arcs + WORD_BITS, sizeof(Edge))
        self.word_of[0] = NONE
        for level in range(self.plan.depth):
            vertex = self.plan.levels[level].vertex
            count = onward_links(self.plan, vertex, onward)
            if bit % WORD_BITS + count > WORD_BITS:
                bit += WORD_BITS - bit % WORD_BITS
            self.word_of[level + 1] = bit // WORD_BITS
            for index in range(count):
                if onward[index].arc != NONE:
                    self.bit_of[onward[index].arc + 1], self.edge_of[bit] = bit, Edge(vertex, onward[index].vertex)
                    bit += 1
        self.words = bit // WORD_BITS + 1
        return 0

    cdef void copy_layer(self, Diagram diagram, int32_t level, const Shortcut* below, Shortcut* own) noexcept nogil:
        """`below` has, for each node of the next layer, the way from there to a fork. `own` gets those of this one."""
        cdef const uint32_t* first = first_arcs(diagram, level)
        cdef const uint32_t* arcs = arcs_of(diagram, level)
        cdef bint begins_word = self.word_of[level + 1] != self.word_of[level]
        cdef Shortcut shortcut
        cdef uint32_t index
        cdef int32_t node
        for node in range(diagram.layers[level].count):
            own[node] = Shortcut(0, self.count, 0)
            for index in range(first[node], first[node + 1]):
                shortcut = below[child_of(diagram, arcs[index])]
                shortcut.edges |= self.edges_of(move_of(self.plan, level, arcs[index]))
                shortcut.word = 2 * self.word_of[level + 1] + (index + 1 < first[node + 1])
                self.items[self.count] = shortcut
                self.count += 1
            if self.count == own[node].next + 1 and not begins_word:
                self.count -= 1
                own[node] = self.items[self.count]

    cdef inline uint64_t edges_of(self, const Move* move) noexcept nogil:
        cdef int32_t one = move.links[0].arc, other = move.links[1].arc
        cdef uint64_t edges = <uint64_t>(one != NONE) << self.bit_of[one + 1] % WORD_BITS
        return edges | <uint64_t>(other != NONE) << self.bit_of[other + 1] % WORD_BITS
