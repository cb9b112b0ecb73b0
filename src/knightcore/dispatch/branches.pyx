"""Lists tours by taking an edge, and then ruling it out.

Forced edges alone, as in Knuth's program SSHAM, find the next tour quickly. Twice that is not the best way, and
the *branch* that is left to list becomes a question for a schedule:

- Forcing can get lost in a large branch that has no tour. After a few failures it asks for a tour, and follows that.
- Where taking an edge gave many tours, ruling it out will probably do so too. A diagram then has a turn in
  proportion to those tours. So the first tour never waits for a diagram, and one that does not fit wastes little.

If a diagram is first to answer, it lists the whole branch.
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from knightcore.exact cimport EXHAUSTED, FOUND, UNDECIDED, Edges, ExactSearch, Graph, Method
from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena, Budget, MemoryLimit, random_bits, spend

from knightcore.diagram import DiagramListing


cdef struct Decision:
    int32_t arc
    int32_t mark  # The trail before it,
    int64_t met  # and the tours that had been met by then.


cdef enum:
    PATIENCE = 16  # Failures.
    MANY_TOURS = 1024
    TURN_PER_TOUR = 64  # Work. A diagram runs over by as much again.
    LONGEST_TURN = 1 << 23
    BRANCH_BYTES = 64 << 20

cdef double COUNTLESS = 1e18  # A probe meets no dead ends, so its estimate only grows: it may stop here.


@cython.final
@cython.internal
cdef class Branch(Question):
    """A tour that keeps the decisions of an exact search."""

    cdef ExactSearch search
    cdef readonly bint is_fertile

    def __init__(self, ExactSearch search, int64_t tours_beside):
        self.pose("branch", search.graph.problem, search.budget)
        self.search, self.is_fertile = search, tours_beside > 0
        if self.is_fertile:
            self.turn = min(tours_beside, LONGEST_TURN // TURN_PER_TOUR) * TURN_PER_TOUR

    def exact_search(self):
        return self.search

    def diagram(self):
        memory = MemoryLimit(BRANCH_BYTES) if self.is_fertile else memory_for_strip(self.problem.board)
        return DiagramListing(self.search.edges, memory)


@cython.final
@cython.internal
cdef class EdgeListing(Method):
    cdef ExactSearch search
    cdef Edges edges
    cdef Graph graph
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
    cdef int64_t tours_beside  # Those of the branch before this one, where they were many. Otherwise 0.
    cdef bint asks_alone  # Whether the exact search has no rival where they were few. It then needs no GIL.
    cdef Schedule schedule  # For the branch, until it answers.
    cdef Method delegate  # It lists the whole branch, unless it is None.

    def __init__(self, Problem problem not None, Budget budget not None, int32_t least_end=0):
        """Tours with an end on a square below `least_end` are left out."""
        self.search = ExactSearch(problem, budget)
        self.edges, self.graph, self.budget = self.search.edges, self.search.graph, budget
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
        self.asks_alone = list(Branch(self.search, 0).rows()) == ["exact_search"]

    cdef int run(self, int64_t until) except -1 nogil:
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
            else:
                found = ask_about_branch(self)
                self.is_spent = self.delegate is None
        self.met += found
        return FOUND if found else EXHAUSTED

    cdef void write(self, int32_t* path) noexcept nogil:
        if self.delegate is None:
            self.graph.write_path(self.edges.links, path)
        else:
            self.delegate.write(path)

    def probe(self, uint64_t seed):
        """An unbiased estimate of the number of tours, from one random descent (Knuth 1975). Not after `run`."""
        cdef double weight
        with nogil:
            weight = self.descend_at_random(&seed)
        return weight

    cdef double descend_at_random(self, uint64_t* rng) except -1 nogil:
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
        listing.tours_beside = 0
        if listing.met - last.met >= MANY_TOURS and not listing.graph.problem.symmetry:
            listing.tours_beside = listing.met - last.met
    return True


cdef int return_to_branch(EdgeListing listing) except -1 nogil:
    """Returns whether its decisions can hold."""
    listing.depth = listing.branch_depth
    listing.edges.undo(listing.branch.mark)
    if listing.branch.arc != NONE:
        listing.edges.rule_out(listing.branch.arc)
    return listing.edges.settle()


cdef int search_on(EdgeListing listing) except -1 nogil:
    """Search by forced edges alone, for a while, or until a branch looks fertile. Returns whether it met a tour."""
    cdef int failures = 0
    while failures < PATIENCE and not listing.tours_beside:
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


cdef int ask_about_branch(EdgeListing listing) except -1 nogil:
    """Go back to the branch, and on to a tour in it. Returns whether it has one."""
    if not return_to_branch(listing):
        return False
    cdef bint found
    if listing.asks_alone and not listing.tours_beside:
        found = listing.search.can_complete()
    else:
        with gil:
            found = ask_schedule(listing)
    if found and listing.delegate is None:
        follow_cover(listing)
    return found


cdef bint ask_schedule(EdgeListing listing) except -1:
    cdef bint found
    if listing.schedule is None:
        listing.schedule = Schedule(Branch(listing.search, listing.tours_beside))
    with nogil:
        found = listing.schedule.advance()
    if found and listing.schedule.seat.method is not listing.search:
        listing.delegate = listing.schedule.seat.method
    listing.schedule, listing.tours_beside = None, 0
    return found


cdef int follow_cover(EdgeListing listing) except -1 nogil:
    cdef int32_t place, arc
    for place in range(2 * listing.graph.size):
        arc = listing.search.cover.links[place]
        if listing.edges.state[arc] == UNDECIDED:
            descend(listing, arc)
            listing.edges.settle()
    listing.branch_depth = listing.depth
    return 0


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
