cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from knightcore.model cimport NONE
from knightcore.runtime cimport Arena


cdef struct Swap:
    # One step of an alternating walk: the cover gains an arc, and then loses one from that arc's head.
    int32_t gained, lost


@cython.final
cdef class Cover:
    # Two edges at every vertex, within the decisions made: disjoint cycles that cover the graph.
    # A tour is a cover with one cycle, so where there is no cover there is no tour.
    cdef Edges edges
    cdef Graph graph
    cdef Arena arena
    cdef int32_t* links  # Two for each vertex: the arcs in use, or NONE while it is short of one.
    # A vertex whose edges are all out may hold another negative number in both. Then the cover leaves it out.
    cdef int32_t shortage  # How many more edges complete the cover.
    cdef int32_t* pending  # Every short vertex, and some that no longer are,
    cdef int32_t pending_count
    cdef uint8_t* is_pending  # each once.
    # The state of a breadth-first search along edges that are in turn unused and used.
    cdef int32_t* queue
    cdef int32_t queued
    cdef int32_t* came_by  # By vertex: the arc that reached it.
    cdef uint32_t* seen_in  # By vertex: the search that last reached it.
    cdef uint32_t search
    cdef int64_t nodes  # The length of `seen_in`, which odd_cycles.pyx may need twice for each vertex.
    cdef Swap* swap_to  # By node, for that file. NULL in a graph with sides.

    cdef void clear(self) noexcept nogil
    cdef void adopt_links(self) noexcept nogil
    cdef int scatter(self, uint64_t* rng) except -1 nogil
    cdef int repair(self) except -1 nogil
    cdef int reroute(self, int32_t origin, int32_t first_arc, int32_t reach) except -1 nogil


# Steps of a repair. Trimming takes them itself, since it drops a square where a repair would fail.
cdef int32_t push_shortages(Cover cover) except -2 nogil
cdef void begin_search(Cover cover, int32_t origin) noexcept nogil


cdef inline bint is_short(Cover cover, int32_t vertex) noexcept nogil:
    return cover.links[2 * vertex + 1] == NONE


cdef inline int links_lacking(Cover cover, int32_t vertex) noexcept nogil:
    return (cover.links[2 * vertex] == NONE) + is_short(cover, vertex)


cdef inline bint is_used(Cover cover, int32_t vertex, int32_t arc) noexcept nogil:
    return cover.links[2 * vertex] == arc or cover.links[2 * vertex + 1] == arc


cdef inline bint is_spare(Cover cover, int32_t vertex, int32_t arc) noexcept nogil:
    # Whether the cover could begin to use an arc that leaves this vertex.
    return cover.edges.state[arc] == UNDECIDED and not is_used(cover, vertex, arc)


cdef inline bint is_loose(Cover cover, int32_t link) noexcept nogil:
    # Whether the cover could give up one of its links.
    return link != NONE and cover.edges.state[link] == UNDECIDED


cdef inline void link(Cover cover, int32_t arc) noexcept nogil:
    cdef int32_t back = cover.graph.twin[arc]
    cdef int32_t* one = cover.links + 2 * cover.graph.head[back]
    cdef int32_t* other = cover.links + 2 * cover.graph.head[arc]
    assert one[1] == NONE and other[1] == NONE, "only short vertices take a link"
    one[one[0] != NONE] = arc  # The first place if that is free, else the second.
    other[other[0] != NONE] = back
    cover.shortage -= 1


cdef inline void unlink(Cover cover, int32_t arc) noexcept nogil:
    # A vertex keeps its one remaining link in its first place.
    cdef int32_t back = cover.graph.twin[arc]
    cdef int32_t* one = cover.links + 2 * cover.graph.head[back]
    cdef int32_t* other = cover.links + 2 * cover.graph.head[arc]
    assert arc in (one[0], one[1]), "only a link can be given up"
    one[0] ^= one[1] ^ arc  # The XOR of both links and one of them is the other.
    other[0] ^= other[1] ^ back
    one[1] = other[1] = NONE
    cover.shortage += 1


cdef inline void note_short(Cover cover, int32_t vertex) noexcept nogil:
    if not cover.is_pending[vertex]:
        cover.is_pending[vertex] = True
        cover.pending[cover.pending_count] = vertex
        cover.pending_count += 1


cdef inline void give_up(Cover cover, int32_t arc) noexcept nogil:
    unlink(cover, arc)
    note_short(cover, tail(cover.graph, arc))
    note_short(cover, cover.graph.head[arc])
