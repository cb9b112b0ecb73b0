"""Cycle covers. In a bipartite graph, finding one is a flow problem."""

cimport cython
from libc.stdint cimport INT32_MAX
from libc.string cimport memset

from knightcore.runtime cimport random_below, spend

cdef enum:
    FEW = 24  # Up to this shortage, a search from each short vertex beats pushing them all at once.
    FAR = 1 << 30


@cython.final
cdef class Cover:
    def __init__(self, Edges edges not None):
        cdef int32_t size = edges.graph.size
        self.edges, self.graph = edges, edges.graph
        self.arena = Arena()
        self.links = self.arena.ints(2 * size)
        self.queue = self.arena.ints(2 * size)
        self.came_by = self.arena.ints(size)
        self.seen_in = <uint32_t*>self.arena.ints(size)
        memset(self.links, NONE, 2 * sizeof(int32_t) * size)
        self.shortage = size

    cdef int scatter(self, uint64_t* rng) except -1 nogil:
        """Link random edges where there is room, so that what `repair` makes of it varies."""
        cdef int32_t vertex, first, degree, turn, index
        for vertex in range(self.graph.size - 1, -1, -1):  # The hubs choose first: that varies the ends.
            first = self.graph.first[vertex]
            degree = self.graph.first[vertex + 1] - first
            turn = random_below(rng, degree)
            for index in range(min(degree, 9)):
                link_if_room(self, vertex, first + (index * 11 + turn) % degree)
            spend(self.edges.budget, 16)
        return 0

    cdef int repair(self) except -1 nogil:
        """Make this a cover within the present decisions, changing little. Returns whether there is one."""
        cdef int32_t vertex, arc
        obey_decisions(self)
        for vertex in range(self.graph.size):
            if is_short(self, vertex):
                for arc in range(self.graph.first[vertex], self.graph.first[vertex + 1]):
                    link_if_room(self, vertex, arc)
                spend(self.edges.budget, 8)
        if self.shortage > FEW:
            push_shortages(self)
        for vertex in range(self.graph.size):
            while is_short(self, vertex):
                if not self.reroute(vertex, NONE, INT32_MAX):
                    self.edges.culprit = vertex
                    return False
        return True

    cdef int reroute(self, int32_t origin, int32_t first_arc, int32_t reach) except -1 nogil:
        """Swap used and unused edges along a shortest path from `origin`, if one is within `reach`.

        With no `first_arc`, the path ends at another short vertex. With one, it starts with that spare
        arc and comes back to `origin`. After a failure, `queue` holds what was reached on origin's side.
        """
        cdef int32_t vertex, arc, across, beyond, held, place, done = 0
        begin_search(self, origin)
        while done < min(self.queued, reach):
            vertex = self.queue[done]
            for arc in range(self.graph.first[vertex], self.graph.first[vertex + 1]):
                across = self.graph.head[arc]
                if self.seen_in[across] == self.search or not is_spare(self, vertex, arc):
                    continue
                if done == 0 and first_arc != NONE and arc != first_arc:
                    continue
                self.seen_in[across], self.came_by[across] = self.search, arc
                if is_short(self, across):
                    return swap_back_to(self, origin, across)
                for place in range(2):
                    held = self.links[2 * across + place]
                    beyond = self.graph.head[held]
                    if not is_loose(self, held):
                        continue
                    if beyond == origin and first_arc != NONE:
                        unlink(self, held)
                        return swap_back_to(self, origin, across)
                    if self.seen_in[beyond] != self.search:
                        self.seen_in[beyond], self.came_by[beyond] = self.search, held
                        self.queue[self.queued] = beyond
                        self.queued += 1
            done += 1
            spend(self.edges.budget, 16)
        return False


cdef inline void link_if_room(Cover cover, int32_t vertex, int32_t arc) noexcept nogil:
    if is_short(cover, vertex) and is_short(cover, cover.graph.head[arc]) and is_spare(cover, vertex, arc):
        link(cover, arc)


cdef void begin_search(Cover cover, int32_t origin) noexcept nogil:
    cover.search += 1
    if cover.search == 0:
        memset(cover.seen_in, 0, sizeof(uint32_t) * cover.graph.size)
        cover.search = 1
    cover.seen_in[origin] = cover.search
    cover.queue[0] = origin
    cover.queued = 1


cdef bint swap_back_to(Cover cover, int32_t origin, int32_t across) noexcept nogil:
    cdef int32_t arc = cover.came_by[across], held
    while tail(cover.graph, arc) != origin:
        held = cover.came_by[tail(cover.graph, arc)]
        unlink(cover, held)
        link(cover, arc)
        arc = cover.came_by[tail(cover.graph, held)]
    link(cover, arc)
    return True


cdef int obey_decisions(Cover cover) except -1 nogil:
    """Give up the edges that are out, and use those that are in."""
    cdef int32_t vertex, place, arc
    for vertex in range(cover.graph.size):
        for place in range(1, -1, -1):
            arc = cover.links[2 * vertex + place]
            if arc != NONE and cover.edges.state[arc] == OUT:
                unlink(cover, arc)
        for place in range(2 - cover.edges.need[vertex]):
            arc = cover.edges.links[2 * vertex + place]
            if not is_used(cover, vertex, arc):
                make_room(cover, vertex)
                make_room(cover, cover.graph.head[arc])
                link(cover, arc)
        spend(cover.edges.budget, 2)
    return 0


cdef inline void make_room(Cover cover, int32_t vertex) noexcept nogil:
    cdef int32_t* links = cover.links + 2 * vertex
    if not is_short(cover, vertex):
        unlink(cover, links[cover.edges.state[links[0]] == IN or cover.edges.state[links[1]] == OUT])


# Push and relabel (Goldberg and Tarjan 1988). Each short vertex of side 0 takes a link from a neighbour's
# other partner, which passes the shortage on, downhill towards the short vertices of side 1.

cdef int push_shortages(Cover cover) except -1 nogil:
    """Close all but a few shortages. Stops early at one that cannot be closed."""
    cdef int32_t size = cover.graph.size, vertex, index, waiting, kept, pushes, _
    cdef int32_t* distance = cover.came_by
    cdef int32_t* short_ones = cover.queue
    while cover.shortage > 2:
        measure_distances(cover, distance)
        waiting = 0
        for vertex in range(size):
            if cover.graph.side[vertex] == 0 and is_short(cover, vertex):
                if distance[vertex] >= FAR:
                    return 0
                for _ in range(1 + (cover.links[2 * vertex] == NONE)):
                    short_ones[waiting] = vertex
                    waiting += 1
        pushes = 0
        while waiting and pushes < size // 2:
            kept = 0
            for index in range(waiting):
                short_ones[kept] = push(cover, short_ones[index], distance)
                kept += short_ones[kept] != NONE
                spend(cover.edges.budget, 16)
            pushes += waiting
            waiting = kept
    return 0


cdef int32_t push(Cover cover, int32_t vertex, int32_t* distance) noexcept nogil:
    """Move one shortage of `vertex` a step. Returns the vertex that has it now, or NONE."""
    cdef int32_t arc, best = NONE, nearest = FAR, across, held = NONE, beyond = FAR, place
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
    if beyond >= nearest:
        distance[across] = beyond + 1
        return vertex
    unlink(cover, held)
    link(cover, best)
    return cover.graph.head[held]


cdef int measure_distances(Cover cover, int32_t* distance) except -1 nogil:
    """How many edges each vertex is from a short vertex of side 1, along paths that could be swapped."""
    cdef int32_t vertex, arc, other, place, done = 0, queued = 0
    for vertex in range(cover.graph.size):
        distance[vertex] = FAR
        if cover.graph.side[vertex] == 1 and is_short(cover, vertex):
            distance[vertex] = 0
            cover.queue[queued] = vertex
            queued += 1
    while done < queued:
        vertex = cover.queue[done]
        done += 1
        if cover.graph.side[vertex] == 1:
            for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
                other = cover.graph.head[arc]
                if distance[other] == FAR and is_spare(cover, vertex, arc):
                    distance[other] = distance[vertex] + 1
                    cover.queue[queued] = other
                    queued += 1
        else:
            for place in range(2):
                arc = cover.links[2 * vertex + place]
                if is_loose(cover, arc) and distance[cover.graph.head[arc]] == FAR:
                    distance[cover.graph.head[arc]] = distance[vertex] + 1
                    cover.queue[queued] = cover.graph.head[arc]
                    queued += 1
        spend(cover.edges.budget, 8)
    return 0
