"""Lists tours by taking an edge, and then ruling it out.

Forced edges alone find the next tour fastest, but can get lost in a large branch that has none.
So after a few failures the exact search is asked, and the listing follows the tour that it finds.
"""

from libc.stdint cimport INT32_MAX, int32_t, uint64_t

from knightcore.exact cimport UNDECIDED, Enumeration
from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena, Budget, random_bits, spend


cdef struct Decision:
    int32_t arc
    int32_t mark  # The trail before it.

cdef enum:
    PATIENCE = 16  # Failures.

cdef double COUNTLESS = 1e18  # A probe meets no dead ends, so its estimate only grows: it may stop here.


cdef class EdgeListing(Enumeration):
    cdef Arena arena
    cdef Decision* taken  # By depth.
    cdef int32_t depth
    # The *branch* is where the search last turned away from the tours that it has met, by ruling out
    # an arc at some depth. All that lies below it is new, so the search can go back there at any time.
    cdef Decision branch
    cdef int32_t branch_depth
    cdef bint at_tour
    cdef bint finished

    def __init__(self, Problem problem not None, Budget budget not None, int32_t least_end=0):
        """Tours with an end on a square below `least_end` are left out."""
        super().__init__(problem, budget)
        cdef int32_t vertex, last
        for vertex in range(self.graph.squares):
            last = self.graph.first[vertex + 1] - 1
            if self.graph.square_of[vertex] >= least_end or self.edges.culprit != NONE:
                break
            if self.graph.head[last] >= self.graph.squares:
                self.edges.rule_out(last)
        self.finished = not self.edges.settle()
        self.arena = Arena()
        self.taken = <Decision*>self.arena.zeros(self.graph.size, sizeof(Decision))
        self.branch = Decision(NONE, self.edges.top)

    cdef int advance(self) except -1 nogil:
        cdef bint found = False
        if self.at_tour:
            self.at_tour = False
            found = step_back(self) and search_on(self)
        while not found and not self.finished:
            found = follow_exact_search(self) or (step_back(self) and search_on(self))
        self.at_tour = found
        return found

    cdef double probe(self, uint64_t* rng) except -1 nogil:
        cdef double weight = not self.finished
        cdef int32_t arc, mark
        cdef bint with_arc, without_arc
        while 0 < weight < COUNTLESS and self.edges.missing:
            arc, mark = most_constrained_arc(self), self.edges.top
            self.edges.take(arc)
            with_arc = self.search.can_complete()
            self.edges.undo(mark)
            self.edges.rule_out(arc)
            without_arc = self.search.can_complete()
            weight *= with_arc + without_arc
            if with_arc and (not without_arc or random_bits(rng) & 1):
                self.edges.undo(mark)
                self.edges.take(arc)
                self.edges.settle()
        self.edges.undo(self.branch.mark)
        return weight


cdef inline void descend(EdgeListing listing, int32_t arc) noexcept nogil:
    listing.taken[listing.depth] = Decision(arc, listing.edges.top)
    listing.depth += 1
    listing.edges.take(arc)


cdef inline bint step_back(EdgeListing listing) noexcept nogil:
    """Rule out the last arc taken. Returns whether there was one."""
    if listing.depth == 0:
        listing.finished = True
        return False
    listing.depth -= 1
    cdef Decision last = listing.taken[listing.depth]
    listing.edges.undo(last.mark)
    listing.edges.rule_out(last.arc)
    if listing.depth <= listing.branch_depth:
        listing.branch, listing.branch_depth = last, listing.depth
    return True


cdef int search_on(EdgeListing listing) except -1 nogil:
    """Search by forced edges alone, for a while. Returns whether it met a tour."""
    cdef int failures = 0
    while failures < PATIENCE:
        if not listing.edges.settle():
            failures += 1
            if not step_back(listing):
                break
        elif listing.edges.missing:
            descend(listing, most_constrained_arc(listing))
        else:
            listing.branch_depth = listing.depth
            return True
    return False


cdef int follow_exact_search(EdgeListing listing) except -1 nogil:
    """Go back to the branch, and down to a tour in it. Returns whether it has one."""
    cdef int32_t place, arc
    listing.depth = listing.branch_depth
    listing.edges.undo(listing.branch.mark)
    if listing.branch.arc != NONE:
        listing.edges.rule_out(listing.branch.arc)
    if not listing.search.can_complete():
        return False
    for place in range(2 * listing.graph.size):
        arc = listing.search.cover.links[place]
        if listing.edges.state[arc] == UNDECIDED:
            descend(listing, arc)
            listing.edges.settle()
    listing.branch_depth = listing.depth
    return True


cdef inline int32_t most_constrained_arc(EdgeListing listing) except -1 nogil:
    cdef int32_t vertex = 0, arc, best = 0
    cdef unsigned options, fewest = INT32_MAX
    for vertex in range(listing.graph.size):
        options = listing.edges.options[vertex] - 1  # A finished vertex has none, and wraps around.
        if options < fewest:
            fewest, best = options, vertex
            if options == 1:
                break
    spend(listing.edges.budget, vertex + 1)
    arc = listing.graph.first[best]
    while listing.edges.state[arc] != UNDECIDED:
        arc += 1
    return arc
