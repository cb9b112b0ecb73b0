"""Lists tours by taking an edge, and then ruling it out.

Forced edges alone, as in Knuth's program SSHAM, find the next tour quickly. Two methods help out:

- Forcing can get lost in a large branch that has no tour. So after a few failures the exact search is
  asked, and the listing follows the tour that it finds. On a strip, a diagram may answer first.
- Where taking an edge gave many tours, ruling it out will probably do so too. That whole branch is
  offered to a diagram, which lists several times as fast. The offer's work is in proportion to those
  tours, so the first tour never waits for a diagram, and one that does not fit wastes little.
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from knightcore.exact cimport UNDECIDED, Enumeration
from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena, Budget, MemoryLimit, random_bits, spend


cdef struct Decision:
    int32_t arc
    int32_t mark  # The trail before it,
    int64_t met  # and the tours that had been met by then.


cdef enum:
    PATIENCE = 16  # Failures.
    MANY_TOURS = 1024
    OFFER_PER_TOUR = 128  # Work.
    LARGEST_OFFER = 1 << 24
    OFFER_BYTES = 64 << 20

cdef double COUNTLESS = 1e18  # A probe meets no dead ends, so its estimate only grows: it may stop here.


@cython.final
cdef class EdgeListing(Enumeration):
    cdef Arena arena
    cdef Decision* taken  # By depth.
    cdef int32_t depth
    cdef int64_t met
    # The *branch* is where the search last turned away from the tours that it has met, by ruling out
    # an arc at some depth. All that lies below it is new, so the search can go back there at any time.
    cdef Decision branch
    cdef int32_t branch_depth
    cdef bint is_spent  # All tours that keep the present decisions have been met.
    cdef bint is_finished
    cdef int64_t offer  # The work that is left for building a diagram of the branch,
    cdef Stages offered  # and that diagram so far.
    cdef int64_t first_turn  # Of the exact search, on a strip. Otherwise 0.
    cdef Rival rival
    cdef DiagramListing delegate  # It lists the whole branch, unless it is None.

    def __init__(self, Problem problem not None, Budget budget not None, int32_t least_end=0):
        """Tours with an end on a square below `least_end` are left out."""
        Enumeration.__init__(self, problem, budget)
        cdef int32_t vertex, last
        for vertex in range(self.graph.squares):
            last = self.graph.first[vertex + 1] - 1
            if self.graph.square_of[vertex] >= least_end or self.edges.culprit != NONE:
                break
            if self.graph.head[last] >= self.graph.squares:
                self.edges.rule_out(last)
        self.is_finished = not self.edges.settle()
        self.arena = Arena()
        self.taken = <Decision*>self.arena.zeros(self.graph.size, sizeof(Decision))
        self.branch = Decision(NONE, self.edges.top, 0)
        self.first_turn = first_turn_on(problem)

    cdef int advance(self) except -1 nogil:
        cdef bint found = False
        while not found and not self.is_finished:
            if self.delegate is not None:
                found = self.delegate.advance()
                if not found:
                    with gil:
                        self.delegate, self.is_spent = None, True
            elif self.is_spent:
                self.is_spent = False
                found = self.is_spent = step_back(self) and search_on(self)
            elif self.offer > 0:
                with gil:
                    make_offer(self)
            else:
                found = follow_exact_search(self)
                self.is_spent = self.delegate is None
        self.met += found
        return found

    cdef void write(self, int32_t* path) noexcept nogil:
        if self.delegate is None:
            self.graph.write_path(self.edges.links, path)
        else:
            self.delegate.write(path)

    cdef double probe(self, uint64_t* rng) except -1 nogil:
        cdef double weight = not self.is_finished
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
    listing.taken[listing.depth] = Decision(arc, listing.edges.top, listing.met)
    listing.depth += 1
    listing.edges.take(arc)


cdef inline bint step_back(EdgeListing listing) noexcept nogil:
    """Rule out the last arc taken. Returns whether there was one."""
    if listing.depth == 0:
        listing.is_finished = True
        return False
    listing.depth -= 1
    cdef Decision last = listing.taken[listing.depth]
    listing.edges.undo(last.mark)
    listing.edges.rule_out(last.arc)
    if listing.depth <= listing.branch_depth:
        listing.branch, listing.branch_depth = last, listing.depth
        listing.offer = 0
        if listing.met - last.met >= MANY_TOURS and not listing.graph.problem.symmetry:
            listing.offer = min(listing.met - last.met, LARGEST_OFFER // OFFER_PER_TOUR) * OFFER_PER_TOUR
    return True


cdef int return_to_branch(EdgeListing listing) except -1 nogil:
    """Returns whether its decisions can hold."""
    listing.depth = listing.branch_depth
    listing.edges.undo(listing.branch.mark)
    if listing.branch.arc != NONE:
        listing.edges.rule_out(listing.branch.arc)
    return listing.edges.settle()


cdef int search_on(EdgeListing listing) except -1 nogil:
    """Search by forced edges alone, for a while, or until there is an offer to make. Returns whether it met a tour."""
    cdef int failures = 0
    while failures < PATIENCE and not listing.offer:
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


cdef int make_offer(EdgeListing listing) except -1:
    cdef Turn turn = Turn(listing.edges.budget, listing.offer)
    listing.offer = 0  # Planning cannot be resumed, so an error in it ends the offer.
    if not return_to_branch(listing):
        return 0
    if listing.offered is None:
        listing.offered = Stages(listing.edges, MemoryLimit(OFFER_BYTES))
    try:
        with turn:
            if listing.offered.reach(CYCLES):
                listing.delegate = DiagramListing(listing.offered.diagram)
    except BaseException:
        listing.offer = max(turn.left, 1)
        raise
    listing.offered = None
    return 0


cdef int follow_exact_search(EdgeListing listing) except -1 nogil:
    """Go back to the branch, and down to a tour in it. Returns False if it has none, or has got a delegate."""
    cdef int32_t place, arc
    cdef bint found
    if listing.first_turn:
        with gil:
            found = search_beside_rival(listing)
    else:
        found = return_to_branch(listing) and listing.search.can_complete()
    if not found:
        return False
    for place in range(2 * listing.graph.size):
        arc = listing.search.cover.links[place]
        if listing.edges.state[arc] == UNDECIDED:
            descend(listing, arc)
            listing.edges.settle()
    listing.branch_depth = listing.depth
    return True


cdef bint search_beside_rival(EdgeListing listing) except -1:
    cdef bint found = False
    if listing.rival is None:
        listing.rival = Rival(listing.edges.budget, listing.first_turn)
    while return_to_branch(listing):
        with Turn(listing.edges.budget, listing.rival.work):
            with nogil:
                found = listing.search.can_complete()
            break
        if return_to_branch(listing) and listing.rival.wins(listing.edges):
            listing.delegate = DiagramListing(listing.rival.stages.diagram)
            break
    listing.rival = None
    return found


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
