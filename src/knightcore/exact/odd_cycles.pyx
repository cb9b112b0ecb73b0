"""Alternating walks, for a graph that has odd cycles: that of a piece which can keep its colour, or a quotient.

A search for a path visits each vertex once. Round an odd cycle, a vertex can be reached both by a used and by an
unused edge, so that search can fail although a path exists. A search for a *walk* allows both, and so:

- Where there is no walk, there is no cover. This is a proof.
- The shortest walk may use an edge twice. It is then followed as far as it is valid, which carries the shortage
  round the odd cycle. Another try from there nearly always ends it.
"""

from knightcore.runtime cimport spend

cdef enum:
    ANY_TWIST = 2


cdef enum Walk:
    NO_WALK
    STOPPED_SHORT
    COMPLETED


cdef int walk_from(Cover cover, int32_t origin, int wanted_twist) except -1 nogil:
    """Swap edges along a shortest alternating walk from one short vertex to another. Returns a Walk."""
    cdef int32_t node, vertex, arc, across, lost, beyond, done = 0
    cdef int twist, twist_here, place
    begin_search(cover, origin)
    while done < cover.queued:
        node = cover.queue[done]
        done += 1
        twist_here = node >= cover.graph.size
        vertex = node - twist_here * cover.graph.size
        for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
            if not is_spare(cover, vertex, arc):
                continue
            across = cover.graph.head[arc]
            twist = twist_here ^ twist_of(cover, arc)
            if has_room_beside(cover, across, origin) and (wanted_twist == ANY_TWIST or wanted_twist == twist):
                return swap_along(cover, origin, node, arc)
            for place in range(2):
                lost = cover.links[2 * across + place]
                if not is_loose(cover, lost):
                    continue
                beyond = node_of(cover, cover.graph.head[lost], twist ^ twist_of(cover, lost))
                if cover.seen_in[beyond] != cover.search:
                    cover.seen_in[beyond] = cover.search
                    cover.swap_to[beyond] = Swap(arc, lost)
                    cover.queue[cover.queued] = beyond
                    cover.queued += 1
        spend(cover.edges.budget, 24)
    return NO_WALK


cdef int swap_along(Cover cover, int32_t origin, int32_t node, int32_t last_arc) noexcept nogil:
    """Make the swaps that led to `node`, from the first one on, as long as each is still possible."""
    cdef int32_t* nodes = cover.queue
    cdef int32_t count = 0
    cdef int twist
    cdef Swap swap
    while node != origin:
        nodes[count] = node
        count += 1
        swap = cover.swap_to[node]
        twist = (node >= cover.graph.size) ^ twist_of(cover, swap.gained) ^ twist_of(cover, swap.lost)
        node = node_of(cover, tail(cover.graph, swap.gained), twist)
    while count:
        count -= 1
        swap = cover.swap_to[nodes[count]]
        if is_linked(cover, swap.gained) or not is_linked(cover, swap.lost):
            return stop_at(cover, tail(cover.graph, swap.gained))
        unlink(cover, swap.lost)
        link(cover, swap.gained)
    if is_linked(cover, last_arc):
        return stop_at(cover, tail(cover.graph, last_arc))
    link(cover, last_arc)
    return COMPLETED


cdef inline int stop_at(Cover cover, int32_t vertex) noexcept nogil:
    note_short(cover, vertex)
    return STOPPED_SHORT


cdef inline int32_t node_of(Cover cover, int32_t vertex, int twist) noexcept nogil:
    """A *node* is a vertex, together with the twist of the walk to it."""
    return vertex + twist * cover.graph.size


cdef inline bint has_room_beside(Cover cover, int32_t vertex, int32_t origin) noexcept nogil:
    """Whether a vertex is still short once the origin has gained an edge."""
    return cover.links[2 * vertex] == NONE if vertex == origin else is_short(cover, vertex)


cdef inline bint is_linked(Cover cover, int32_t arc) noexcept nogil:
    return is_used(cover, tail(cover.graph, arc), arc)


cdef inline int twist_of(Cover cover, int32_t arc) noexcept nogil:
    return cover.graph.twisted != NULL and cover.graph.twisted[arc]
