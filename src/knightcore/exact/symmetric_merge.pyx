"""Turns a cycle cover of the whole board into a symmetric tour, where it can.

1. Fold the cover into the quotient. That leaves vertices short of edges along the fold.
2. Complete it along alternating walks. The quotient can have odd cycles, so the shortest walk may use an
   edge twice. It is then followed as far as it is valid, which carries the shortage round the odd cycle.
3. Merge the cycles, as on any board.
4. If the one cycle lifts to several, change its twist along an alternating walk round the centre, and go to 3.
5. Unfold the result. It is the tour, or else the guide for the next branch.

The exact search branches where this fails, so nothing here needs to be complete.
"""

cimport cython
from libc.string cimport memset

from knightcore.runtime cimport random_below, spend

cdef enum:
    ANY_TWIST = 2
    MOST_SETBACKS = 16  # Walks that stop short, one after another.
    MOST_TWISTS = 12  # Each has about an even chance to outlast the merging.
    EDGE_DRAWS = 64  # Tries to draw an edge that the cover can give up.


cdef enum Walk:
    NO_WALK
    STOPPED_SHORT
    COMPLETED


@cython.final
cdef class SymmetricMerger:
    def __init__(self, Merger whole not None):
        self.whole = whole
        self.quotient = quotient_of(whole.cover.edges)
        if self.quotient is None:
            return
        cdef int64_t nodes = 2 * <int64_t>self.quotient.graph.size
        self.cover = Cover(self.quotient.edges)
        self.merger = Merger(self.cover, whole.rng)
        self.arena = Arena()
        self.queue = self.arena.ints(nodes)
        self.came_by = <Swap*>self.arena.zeros(nodes, sizeof(Swap))
        self.seen_in = <uint32_t*>self.arena.ints(nodes)

    cdef int merge(self, int patience) except -1 nogil:
        """A Verdict. After YES the whole board's cover is the tour, and after UNSURE its cycles are labelled."""
        cdef int verdict = UNSURE
        if not self.whole.cover.edges.missing:
            return YES  # Every decision was copied to its images.
        if self.quotient is not None:
            verdict = merge_in_quotient(self, patience)
            if verdict != NO and not self.cover.shortage:
                self.quotient.lift(self.cover.links, self.whole.cover.links)
                self.whole.cover.adopt_links()
        if verdict == UNSURE:
            self.whole.edges.list_open()
            label_cycles(self.whole)
        return verdict


cdef int merge_in_quotient(SymmetricMerger merger, int patience) except -1 nogil:
    cdef int outcome, _
    if not merger.quotient.follow():
        return NO
    fold_cover(merger)
    for _ in range(MOST_TWISTS):
        outcome = complete_cover(merger)
        if outcome != COMPLETED:
            return NO if outcome == NO_WALK else UNSURE
        if not merger.merger.merge(patience):
            break
        if merger.quotient.lifts_in_one_piece(merger.cover.links):
            return YES
        if not merger.cover.edges.missing:
            return NO
        change_twist(merger)
    return UNSURE


cdef int fold_cover(SymmetricMerger merger) except -1 nogil:
    """Link the edges that are in, and then those of the whole board's cover for which there is room."""
    cdef int32_t vertex, arc, origin
    merger.cover.clear()
    obey_decisions(merger.cover)
    for vertex in range(merger.cover.graph.size):
        for arc in range(merger.cover.graph.first[vertex], merger.cover.graph.first[vertex + 1]):
            origin = merger.quotient.origin[arc]
            if origin != NONE and is_used(merger.whole.cover, tail(merger.whole.graph, origin), origin):
                link_if_room(merger.cover, vertex, arc)
        spend(merger.cover.edges.budget, 16)
    return 0


cdef int complete_cover(SymmetricMerger merger) except -1 nogil:
    """Returns a Walk. NO_WALK proves that the quotient has no cover."""
    cdef int32_t vertex = 0
    cdef int outcome, setbacks = 0
    while merger.cover.shortage:
        while not is_short(merger.cover, vertex):
            vertex = (vertex + 1) % merger.cover.graph.size
            spend(merger.cover.edges.budget, 1)
        outcome = walk_from(merger, vertex, ANY_TWIST)
        setbacks = 0 if outcome == COMPLETED else setbacks + 1
        if outcome == NO_WALK or setbacks > MOST_SETBACKS:
            return outcome
    return COMPLETED


cdef int change_twist(SymmetricMerger merger) except -1 nogil:
    """Give up a random edge, and join its ends by a walk with the other twist. The cover may be left short."""
    cdef int32_t arc, _
    for _ in range(EDGE_DRAWS):
        arc = merger.cover.links[random_below(&merger.merger.rng, 2 * merger.cover.graph.size)]
        if is_loose(merger.cover, arc):
            unlink(merger.cover, arc)
            walk_from(merger, tail(merger.cover.graph, arc), 1 - twist_of(merger, arc))
            break
    return 0


cdef int walk_from(SymmetricMerger merger, int32_t origin, int wanted_twist) except -1 nogil:
    """Swap edges along a shortest alternating walk from one short vertex to another. Returns a Walk."""
    cdef int32_t node, vertex, arc, across, lost, beyond, done = 0, queued = 1
    cdef int twist, place
    begin_walk(merger, 2 * origin)
    while done < queued:
        node = merger.queue[done]
        done += 1
        vertex = node // 2
        for arc in range(merger.cover.graph.first[vertex], merger.cover.graph.first[vertex + 1]):
            if not is_spare(merger.cover, vertex, arc):
                continue
            across = merger.cover.graph.head[arc]
            twist = node % 2 ^ twist_of(merger, arc)
            if has_room_beside(merger.cover, across, origin) and (wanted_twist == ANY_TWIST or wanted_twist == twist):
                return swap_along(merger, 2 * origin, node, arc)
            for place in range(2):
                lost = merger.cover.links[2 * across + place]
                if not is_loose(merger.cover, lost):
                    continue
                beyond = 2 * merger.cover.graph.head[lost] + (twist ^ twist_of(merger, lost))
                if merger.seen_in[beyond] != merger.search:
                    merger.seen_in[beyond] = merger.search
                    merger.came_by[beyond] = Swap(arc, lost)
                    merger.queue[queued] = beyond
                    queued += 1
        spend(merger.cover.edges.budget, 24)
    return NO_WALK


cdef int swap_along(SymmetricMerger merger, int32_t first_node, int32_t node, int32_t last_arc) noexcept nogil:
    """Make the swaps that led to `node`, from the first one on, as long as each is still possible."""
    cdef int32_t* nodes = merger.queue
    cdef int32_t count = 0
    cdef Swap swap
    while node != first_node:
        nodes[count] = node
        count += 1
        swap = merger.came_by[node]
        node = 2 * tail(merger.cover.graph, swap.gained) + (
            node % 2 ^ twist_of(merger, swap.gained) ^ twist_of(merger, swap.lost)
        )
    while count:
        count -= 1
        swap = merger.came_by[nodes[count]]
        if is_linked(merger.cover, swap.gained) or not is_linked(merger.cover, swap.lost):
            return STOPPED_SHORT
        unlink(merger.cover, swap.lost)
        link(merger.cover, swap.gained)
    if is_linked(merger.cover, last_arc):
        return STOPPED_SHORT
    link(merger.cover, last_arc)
    return COMPLETED


cdef void begin_walk(SymmetricMerger merger, int32_t node) noexcept nogil:
    merger.search += 1
    if merger.search == 0:
        memset(merger.seen_in, 0, 2 * sizeof(uint32_t) * merger.cover.graph.size)
        merger.search = 1
    merger.seen_in[node] = merger.search
    merger.queue[0] = node


cdef inline bint has_room_beside(Cover cover, int32_t vertex, int32_t origin) noexcept nogil:
    """Whether a vertex is still short once the origin has gained an edge."""
    return cover.links[2 * vertex] == NONE if vertex == origin else is_short(cover, vertex)


cdef inline bint is_linked(Cover cover, int32_t arc) noexcept nogil:
    return is_used(cover, tail(cover.graph, arc), arc)


cdef inline int twist_of(SymmetricMerger merger, int32_t arc) noexcept nogil:
    return merger.cover.graph.twisted != NULL and merger.cover.graph.twisted[arc]
