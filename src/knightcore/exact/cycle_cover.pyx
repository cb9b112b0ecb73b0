"""Cycle covers: two edges at every vertex. In a bipartite graph, finding one is a flow problem.

A vertex with fewer than two edges is *short*. Swapping the used and unused edges along a path between
two short vertices gives each of them one more, and changes nothing for those in between:

    before   a ... b --- c ... d          after   a --- b ... c --- d

Where a short vertex has no such *alternating path*, there is no cover (Berge 1957).
In a graph with no sides, that takes the further search of odd_cycles.pyx.

A repair looks only at the decisions that are new, and at the vertices that they leave short. So it costs
nothing for the size of the board.
"""

cimport cython
from libc.stdint cimport INT32_MAX, int64_t
from libc.string cimport memset

from knightcore.runtime cimport random_below, spend

cdef enum:
    FEW_SHORTAGES = 24  # Up to here, a search from each short vertex beats pushing them all at once.
    FIRST_REACH = 64  # Vertices. Nearly every shortage is closed within so many.
    MOST_SETBACKS = 16  # Walks that stop short, one after another.
    SCATTER_STRIDE = 37  # A prime above any square's degree, so that the tries at a square meet each arc once.


@cython.final
cdef class Cover:
    def __init__(self, Edges edges not None):
        cdef int32_t size = edges.graph.size
        self.edges, self.graph = edges, edges.graph
        self.arena = Arena()
        self.links = self.arena.ints(2 * size)
        self.queue = self.arena.ints(2 * size)
        self.came_by = self.arena.ints(size)
        self.nodes = <int64_t>size * (1 if self.graph.twisted == NULL else 2)
        self.seen_in = <uint32_t*>self.arena.ints(self.nodes)
        if self.graph.side == NULL:
            self.swap_to = <Swap*>self.arena.zeros(self.nodes, sizeof(Swap))
        self.pending = self.arena.ints(size)
        self.is_pending = self.arena.flags(size)
        self.clear()

    cdef void clear(self) noexcept nogil:
        memset(self.links, NONE, 2 * sizeof(int32_t) * self.graph.size)
        self.shortage = self.graph.size
        self.edges.obeyed = 0
        note_all_short(self)

    cdef void adopt_links(self) noexcept nogil:
        """The caller has written two links for every vertex."""
        self.shortage = 0
        self.edges.obeyed = 0

    cdef int scatter(self, uint64_t* rng) except -1 nogil:
        """Link random edges where there is room, so that what `repair` makes of it varies."""
        cdef int32_t vertex, first, degree, offset, index
        cdef int tries = self.graph.problem.board.max_degree + 1  # All the arcs of a square, and as many of a hub's.
        for vertex in range(self.graph.size - 1, -1, -1):  # The hubs choose first: that varies the ends.
            first = self.graph.first[vertex]
            degree = self.graph.first[vertex + 1] - first
            offset = random_below(rng, degree)
            for index in range(min(degree, tries)):
                link_if_room(self, vertex, first + (offset + index * SCATTER_STRIDE) % degree)
            spend(self.edges.budget, 16)
        return 0

    cdef int repair(self) except -1 nogil:
        """Make this a cover within the present decisions, changing little. Returns whether there may be one.

        Only in a graph with no sides can it be left short all the same.
        """
        obey_decisions(self)
        cdef int32_t reach = max(FIRST_REACH, self.pending_count)  # A search may cost what the linking does.
        link_pending(self)
        return reroute_pending(self, reach)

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
                reach_by(self, across, arc)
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
                        reach_by(self, beyond, held)
                        self.queue[self.queued] = beyond
                        self.queued += 1
            done += 1
            spend(self.edges.budget, 16)
        return False


cdef inline void link_if_room(Cover cover, int32_t vertex, int32_t arc) noexcept nogil:
    if is_short(cover, vertex) and is_short(cover, cover.graph.head[arc]) and is_spare(cover, vertex, arc):
        link(cover, arc)


cdef inline void reach_by(Cover cover, int32_t vertex, int32_t arc) noexcept nogil:
    cover.seen_in[vertex] = cover.search
    cover.came_by[vertex] = arc


cdef void begin_search(Cover cover, int32_t origin) noexcept nogil:
    cover.search += 1
    if cover.search == 0:  # The counter wrapped around, so old marks could pass for new ones.
        memset(cover.seen_in, 0, sizeof(uint32_t) * cover.nodes)
        cover.search = 1
    cover.seen_in[origin] = cover.search
    cover.queue[0] = origin
    cover.queued = 1


cdef bint swap_back_to(Cover cover, int32_t origin, int32_t across) noexcept nogil:
    """Swap used and unused edges along the path by which the search came. Always True."""
    cdef int32_t arc = cover.came_by[across], held
    while tail(cover.graph, arc) != origin:
        held = cover.came_by[tail(cover.graph, arc)]
        unlink(cover, held)
        link(cover, arc)
        arc = cover.came_by[tail(cover.graph, held)]
    link(cover, arc)
    return True


cdef int obey_decisions(Cover cover) except -1 nogil:
    """Give up the edges that are newly out, and use those that are newly in."""
    cdef int32_t arc, vertex
    while cover.edges.obeyed < cover.edges.top:
        arc = cover.edges.trail[cover.edges.obeyed]
        vertex = tail(cover.graph, arc)
        if cover.edges.state[arc] == OUT:
            if is_used(cover, vertex, arc):
                give_up(cover, arc)
        elif not is_used(cover, vertex, arc):
            make_room(cover, vertex)
            make_room(cover, cover.graph.head[arc])
            link(cover, arc)
        cover.edges.obeyed += 1
        spend(cover.edges.budget, 2)
    return 0


cdef inline void make_room(Cover cover, int32_t vertex) noexcept nogil:
    """Give up a link that is out, or else one that is not in."""
    cdef int32_t first = cover.links[2 * vertex], second = cover.links[2 * vertex + 1]
    if is_short(cover, vertex):
        return
    cdef bint keeps_first = cover.edges.state[first] == IN or cover.edges.state[second] == OUT
    give_up(cover, second if keeps_first else first)


cdef void note_all_short(Cover cover) noexcept nogil:
    cdef int32_t vertex
    for vertex in range(cover.graph.size):
        if is_short(cover, vertex):
            note_short(cover, vertex)


cdef void forget_linked(Cover cover) noexcept nogil:
    """Leave only the short vertices pending."""
    cdef int32_t index, vertex, kept = 0
    for index in range(cover.pending_count):
        vertex = cover.pending[index]
        cover.is_pending[vertex] = is_short(cover, vertex)
        cover.pending[kept] = vertex
        kept += cover.is_pending[vertex]
    cover.pending_count = kept


cdef int link_pending(Cover cover) except -1 nogil:
    """Link the short vertices that are neighbours."""
    cdef int32_t index, vertex, arc
    for index in range(cover.pending_count):
        vertex = cover.pending[index]
        if is_short(cover, vertex):
            for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
                link_if_room(cover, vertex, arc)
            spend(cover.edges.budget, 8)
    forget_linked(cover)
    return 0


cdef int reroute_pending(Cover cover, int64_t reach) except -1 nogil:
    """Close every shortage, or return False at one that no search can.

    Of two short vertices, one may reach the whole board while the other soon proves that there is no cover.
    So they take turns, with a reach that grows.
    """
    cdef int32_t vertex, turn = 0
    cdef int outcome, setbacks = 0
    cdef bint may_push = cover.graph.side != NULL
    while cover.shortage:
        if cover.shortage > FEW_SHORTAGES and cover.shortage * reach > cover.graph.size and may_push:
            push_shortages(cover)  # One pass over the board is now cheaper than the searches.
            forget_linked(cover)
            may_push = False
            continue
        turn = turn + 1 if turn + 1 < cover.pending_count else 0
        vertex = cover.pending[turn]
        if not is_short(cover, vertex) or cover.reroute(vertex, NONE, <int32_t>min(reach, INT32_MAX)):
            continue
        if cover.queued > reach:
            reach *= 2
            continue
        outcome = walk_from(cover, vertex, ANY_TWIST) if cover.graph.side == NULL else NO_WALK
        if outcome == NO_WALK:
            cover.edges.culprit = vertex
            return False
        setbacks = setbacks + 1 if outcome == STOPPED_SHORT else 0
        if setbacks > MOST_SETBACKS:
            break
    return True
