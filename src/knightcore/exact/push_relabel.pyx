"""Completes a cover that is short of many edges, by push and relabel (Goldberg and Tarjan 1988).

1. Measure how far each vertex is from a short vertex of side 1.
2. Each short vertex of side 0 links to its nearest neighbour, and that one's other partner is short instead.
   So a shortage runs downhill, until it meets one of side 1 and both are gone.
3. The distances go stale as the cover changes, so after a while they are measured again.
"""

from libc.stdint cimport int32_t
from libc.stdlib cimport abs

from knightcore.model cimport NONE
from knightcore.runtime cimport spend

cdef enum:
    UNREACHED = 1 << 30


cdef int32_t push_shortages(Cover cover) except -2 nogil:
    """Close all but a few shortages. Returns NONE, or stops early and returns a vertex that must stay short."""
    cdef int32_t size = cover.graph.size, vertex, index, waiting, kept, pushes, _
    cdef int32_t* distance = cover.came_by  # No breadth-first search is under way, so its arrays are free.
    cdef int32_t* short_ones = cover.queue
    cdef int32_t unmatched = unmatched_shortage(cover)
    while cover.shortage > max(2, unmatched):
        measure_distances(cover, distance)
        waiting = 0
        for vertex in range(size):
            if cover.graph.side[vertex] == 0 and is_short(cover, vertex):
                if distance[vertex] >= UNREACHED:
                    return vertex
                for _ in range(links_lacking(cover, vertex)):
                    short_ones[waiting] = vertex
                    waiting += 1
        pushes = 0
        while waiting and pushes < size // 2 and cover.shortage > unmatched:
            kept = 0
            for index in range(waiting):
                short_ones[kept] = push(cover, short_ones[index], distance)
                kept += short_ones[kept] != NONE
                spend(cover.edges.budget, 16)
            pushes += waiting
            waiting = kept
    return NONE


cdef int32_t unmatched_shortage(Cover cover) noexcept nogil:
    """What is left when one side has all its links. It is 0 where the sides are equal."""
    cdef int32_t index, vertex, surplus = 0
    for index in range(cover.pending_count):
        vertex = cover.pending[index]
        surplus += links_lacking(cover, vertex) * (1 if cover.graph.side[vertex] else -1)
    return abs(surplus) // 2


cdef int32_t push(Cover cover, int32_t vertex, int32_t* distance) noexcept nogil:
    """Move one shortage of `vertex` a step. Returns the vertex that has it now, or NONE."""
    cdef int32_t arc, best = NONE, nearest = UNREACHED, across, held = NONE, beyond = UNREACHED, place
    for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
        if distance[cover.graph.head[arc]] < nearest and is_spare(cover, vertex, arc):
            best, nearest = arc, distance[cover.graph.head[arc]]
    if best == NONE:
        return NONE
    distance[vertex] = nearest + 1
    across = cover.graph.head[best]
    if is_short(cover, across):
        link(cover, best)
        return NONE
    for place in range(2):
        arc = cover.links[2 * across + place]
        if is_loose(cover, arc) and distance[cover.graph.head[arc]] < beyond:
            held, beyond = arc, distance[cover.graph.head[arc]]
    if beyond >= nearest:  # The way on is not downhill after all: relabel, and try again.
        distance[across] = beyond + 1
        return vertex
    unlink(cover, held)
    link(cover, best)
    note_short(cover, cover.graph.head[held])
    return cover.graph.head[held]


cdef int measure_distances(Cover cover, int32_t* distance) except -1 nogil:
    """How many edges each vertex is from a short vertex of side 1, along paths that could be swapped."""
    cdef int32_t vertex, arc, other, place, done = 0
    cover.queued = 0
    for vertex in range(cover.graph.size):
        distance[vertex] = UNREACHED
        if cover.graph.side[vertex] == 1 and is_short(cover, vertex):
            enqueue_at(cover, vertex, 0, distance)
    while done < cover.queued:
        vertex = cover.queue[done]
        done += 1
        if cover.graph.side[vertex] == 1:
            for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
                other = cover.graph.head[arc]
                if distance[other] == UNREACHED and is_spare(cover, vertex, arc):
                    enqueue_at(cover, other, distance[vertex] + 1, distance)
        else:
            for place in range(2):
                arc = cover.links[2 * vertex + place]
                if is_loose(cover, arc) and distance[cover.graph.head[arc]] == UNREACHED:
                    enqueue_at(cover, cover.graph.head[arc], distance[vertex] + 1, distance)
        spend(cover.edges.budget, 8)
    return 0


cdef inline void enqueue_at(Cover cover, int32_t vertex, int32_t edges_away, int32_t* distance) noexcept nogil:
    distance[vertex] = edges_away
    cover.queue[cover.queued] = vertex
    cover.queued += 1
