"""Finds edges that every cover agrees on, and places where the graph comes apart.

Both are depth-first searches from Tarjan (1972), with a stack of their own in place of recursion. A vertex
gets a *rank* when the search reaches it. Its *low* is the least rank that an arc leads to from it, or from
anything below it. So when the search leaves a vertex:

- if its low is its own rank, nothing below it leads back up, and it closes a strong component;
- if its low is no less than its parent's rank, that parent is its only way out: a cut vertex.
"""

cimport cython

from knightcore.model cimport NONE
from knightcore.runtime cimport spend

cdef enum:
    ASSIGNED = 1 << 30  # Added to the number of a component, it is above every rank.
    ROOTS_FIRST_BRANCH = 2  # Its rank. Nothing lies above the root, so the root does not cut this one off.


@cython.final
cdef class Inference:
    def __init__(self, Cover cover not None):
        cdef int32_t size = cover.graph.size
        self.cover, self.edges, self.graph = cover, cover.edges, cover.graph
        self.arena = Arena()
        self.rank = self.arena.ints(size)
        self.low = self.arena.ints(size)
        self.cursor = self.arena.ints(size)
        self.descent = self.arena.ints(size)
        self.unassigned = self.arena.ints(size)

    cdef int decide_fixed_edges(self) except -1 nogil:
        """Take the edges that are in every cover, and rule out those in none. Returns whether any were.

        Direct the unused edges from side 0 and the used ones from side 1. Covers differ by cycles of
        that graph, so an edge between two of its strong components is the same in all (Regin 1994).
        """
        cdef int32_t index, vertex, arc, mark = self.edges.top
        if self.graph.side == NULL:
            return False
        forget_ranks(self)
        for index in range(self.edges.open_count):
            if not self.rank[self.edges.open_ones[index]]:
                find_components(self, self.edges.open_ones[index])
        for index in range(self.edges.open_count):
            vertex = self.edges.open_ones[index]
            if self.graph.side[vertex]:
                continue
            for arc in range(self.graph.first[vertex], self.graph.first[vertex + 1]):
                if self.edges.state[arc] == UNDECIDED and self.rank[vertex] != self.rank[self.graph.head[arc]]:
                    if is_used(self.cover, vertex, arc):
                        self.edges.take(arc)
                    else:
                        self.edges.rule_out(arc)
            spend(self.edges.budget, 8)
        return self.edges.top > mark

    cdef int holds_together(self) except -1 nogil:
        """Whether the fragments are connected, and stay so with any one of them taken away."""
        cdef int32_t hub = self.graph.squares
        forget_ranks(self)
        if not cuts_allow_a_tour(self, self.edges.open_ones[0], NONE):
            return False
        # A hub hides the cuts of a path that has one end free. With sides, the cover mostly finds those.
        if self.graph.side != NULL or self.graph.size != hub + 1 or self.edges.need[hub] != 1:
            return True
        forget_ranks(self)
        return cuts_allow_a_tour(self, self.edges.mate[hub], hub)


cdef int cuts_allow_a_tour(Inference search, int32_t root, int32_t hub) except -1 nogil:
    """With no hub, there may be no cut vertex. Given the hub at the root's far end, the search leaves it out.

    A path from the root must then end beyond every cut vertex, so each part that is cut off must hold the last.
    """
    cdef int32_t reached = 1, depth = 0, fragment, below, other
    cdef int32_t last_cut = ROOTS_FIRST_BRANCH if hub == NONE else ASSIGNED  # The rank where that part begins.
    enter(search, root, 0, 1)
    while True:
        fragment = search.descent[depth]
        other = next_fragment(search, fragment, hub)
        if other == NONE:
            if depth == 0:
                break
            depth -= 1
            below, fragment = fragment, search.descent[depth]
            if search.low[below] >= search.rank[fragment]:
                if search.rank[below] > last_cut:
                    search.edges.culprit = below
                    return False
                last_cut = search.rank[below]
            search.low[fragment] = min(search.low[fragment], search.low[below])
        elif search.rank[other]:
            search.low[fragment] = min(search.low[fragment], search.rank[other])
        else:
            depth += 1
            reached += 1
            enter(search, other, depth, reached)
            spend(search.edges.budget, 24)
    return reached == search.edges.missing  # There are as many fragments as missing edges.


cdef int forget_ranks(Inference search) except -1 nogil:
    cdef int32_t index
    search.edges.list_open()
    for index in range(search.edges.open_count):
        search.rank[search.edges.open_ones[index]] = 0
    return 0


cdef inline void enter(Inference search, int32_t vertex, int32_t depth, int32_t rank) noexcept nogil:
    search.descent[depth] = vertex
    search.rank[vertex] = search.low[vertex] = rank
    search.cursor[vertex] = search.graph.first[vertex]


cdef inline int32_t next_fragment(Inference search, int32_t fragment, int32_t hub) noexcept nogil:
    """The next neighbour of a fragment. Its lower end names it, and its cursor runs over both ends."""
    cdef int32_t arc = search.cursor[fragment], mate = search.edges.mate[fragment], other
    if mate == hub:
        mate = fragment
    while True:
        if arc == search.graph.first[fragment + 1]:
            arc = max(arc, search.graph.first[mate])  # On to the other end, if there is one.
        if arc == search.graph.first[mate + 1]:
            return NONE
        if search.edges.state[arc] == UNDECIDED and search.graph.head[arc] != hub:
            search.cursor[fragment] = arc + 1
            other = search.graph.head[arc]
            return min(other, search.edges.mate[other])
        arc += 1


cdef inline bint is_residual(Inference search, int32_t vertex, int32_t arc) noexcept nogil:
    """Whether an alternating path may take this arc: unused ones leave side 0, and used ones side 1."""
    return search.edges.state[arc] == UNDECIDED and is_used(search.cover, vertex, arc) == search.graph.side[vertex]


cdef int find_components(Inference search, int32_t root) except -1 nogil:
    """Replace the rank of each vertex that `root` reaches by a number for its strong component."""
    cdef int32_t depth = 0, reached = 1, waiting = 1, vertex, arc, other
    enter(search, root, 0, 1)
    search.unassigned[0] = root
    while depth >= 0:
        vertex = search.descent[depth]
        for arc in range(search.cursor[vertex], search.graph.first[vertex + 1]):
            if not is_residual(search, vertex, arc):
                continue
            other = search.graph.head[arc]
            if search.rank[other]:
                search.low[vertex] = min(search.low[vertex], search.rank[other])
                continue
            search.cursor[vertex] = arc + 1
            depth += 1
            reached += 1
            enter(search, other, depth, reached)
            search.unassigned[waiting] = other
            waiting += 1
            break
        else:  # No arc is left, so the search leaves this vertex.
            depth -= 1
            if search.low[vertex] < search.rank[vertex]:
                other = search.descent[depth]
                search.low[other] = min(search.low[other], search.low[vertex])
            else:
                while search.rank[vertex] < ASSIGNED:
                    waiting -= 1
                    search.rank[search.unassigned[waiting]] = ASSIGNED + vertex
            spend(search.edges.budget, 16)
    return 0
