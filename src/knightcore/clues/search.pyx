"""Finds and lists the tours that carry given numbers, by filling the gaps between them step by step."""

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t

from knightcore.exact cimport IN, Enumeration, is_used, tail
from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena, Budget, random_below, require_memory


cdef struct Level:
    Frontier frontier  # Its arcs are those not yet tried, the next one last.
    int32_t edges_mark
    int32_t numbering_mark

cdef enum:
    FIRST_RESTART = 32  # Failures.
    SHORT_GAP = 8
    LONG_GAP = 64


cdef class ClueListing(Enumeration):
    cdef Numbering numbering
    cdef Arena arena
    cdef Level* levels  # Level 0 has the given clues, and no frontier.
    cdef int32_t depth  # The level to try next, or -1 when all are done.
    cdef int64_t* blame  # By step: how often the search failed there.
    cdef int32_t* last_at  # By step: the vertex that last held it, plus 1. A restart tries that one first.
    cdef int64_t failures, allowed_failures
    cdef bint may_restart  # Only until the first tour, so that none is met twice.
    cdef bint has_witness  # Whether the search's cover is a tour, clues aside, that fits all levels so far.
    cdef int64_t pause_at  # With the budget's work this high, `advance` returns False though `depth` is not -1.
    cdef uint64_t rng

    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed=0):
        super().__init__(problem, budget, seed)
        self.numbering = Numbering(self.edges)
        require_memory(<int64_t>self.graph.size * sizeof(Level))
        self.arena = Arena()
        self.levels = <Level*>self.arena.zeros(self.graph.size + 1, sizeof(Level))
        self.blame = <int64_t*>self.arena.zeros(self.graph.size, sizeof(int64_t))
        self.last_at = self.arena.ints(self.graph.size)
        self.pause_at = INT64_MAX
        self.allowed_failures, self.may_restart, self.rng = FIRST_RESTART, True, seed
        self.depth = 0 if self.edges.settle() else -1
        self.levels[0].edges_mark, self.levels[0].numbering_mark = self.edges.top, self.numbering.top
        self.levels[0].frontier.count = 1

    cdef int advance(self) except -1 nogil:
        cdef Level* level
        cdef bint possible
        while self.depth >= 0 and self.edges.budget.work < self.pause_at:
            level = &self.levels[self.depth]
            if level.frontier.count == 0:
                self.depth -= 1
                continue
            possible = try_next_arc(self, level)
            level.frontier.count -= 1
            if not possible:
                record_failure(self, level)
            elif self.numbering.gap_count:
                self.depth += 1
                open_level(self, level + 1)
            else:
                self.may_restart = False
                return True
        return False

    cdef void write(self, int32_t* path) noexcept nogil:
        cdef int32_t step
        for step in range(self.graph.squares):
            path[step] = self.graph.square_of[self.numbering.vertex_at[step]]

    cdef double probe(self, uint64_t* rng) except -1 nogil:
        cdef Level* level = self.levels
        cdef double weight = 1
        while self.depth == 0 and try_next_arc(self, level):
            if not self.numbering.gap_count:
                return weight
            level += 1
            open_level(self, level)
            weight *= level.frontier.count
            level.frontier.count = 1 + random_below(rng, level.frontier.count)
        return 0


cdef int try_next_arc(ClueListing listing, Level* level) except -1 nogil:
    listing.edges.undo(level.edges_mark)
    listing.numbering.undo(level.numbering_mark)
    listing.numbering.culprit = NONE
    cdef int32_t vertex = listing.graph.head[level.frontier.arcs[level.frontier.count - 1]]
    return (
        (level == listing.levels or listing.numbering.assign(vertex, level.frontier.step))
        and listing.numbering.settle()
        and (witness_fits(listing, level.edges_mark) or find_witness(listing))
    )


cdef bint witness_fits(ClueListing listing, int32_t mark) noexcept nogil:
    cdef int32_t index, arc
    if not listing.has_witness:
        return False
    for index in range(mark, listing.edges.top):
        arc = listing.edges.trail[index]
        if is_used(listing.search.cover, tail(listing.graph, arc), arc) != (listing.edges.state[arc] == IN):
            return False
    return True


cdef int find_witness(ClueListing listing) except -1 nogil:
    listing.has_witness = False  # In case the search is stopped.
    listing.has_witness = listing.search.can_complete()
    return listing.has_witness


cdef void record_failure(ClueListing listing, Level* level) noexcept nogil:
    blame_around(listing, level.frontier.step)
    if listing.numbering.culprit != NONE:
        blame_around(listing, listing.numbering.culprit)
    listing.failures += 1
    if listing.may_restart and listing.failures >= listing.allowed_failures and listing.depth > 1:
        listing.failures = 0
        listing.allowed_failures += listing.allowed_failures // 16
        listing.depth = 0
        listing.levels[0].frontier.count = 1


cdef void blame_around(ClueListing listing, int32_t step) noexcept nogil:
    cdef int32_t near
    for near in range(max(0, step - 2), min(listing.graph.size, step + 3)):
        listing.blame[near] += 6 if near == step else 2


cdef void open_level(ClueListing listing, Level* level) noexcept nogil:
    """Extend the frontier with the most blame, for the fewest arcs and the shortest gap."""
    cdef const Frontier* frontier
    cdef int32_t index, vertex
    cdef int64_t score, best = -1
    for index in range(listing.numbering.frontier_count):
        frontier = &listing.numbering.frontiers[index]
        score = ((listing.blame[frontier.step] + 1) << 24) // (<int64_t>frontier.count * frontier.length)
        if score > best:
            best, level.frontier = score, frontier[0]
    level.edges_mark, level.numbering_mark = listing.edges.top, listing.numbering.top
    for index in range((level - 1).numbering_mark, level.numbering_mark):
        vertex = listing.numbering.trail[index]
        listing.last_at[listing.numbering.step_of[vertex]] = vertex + 1
    order_arcs(listing, &level.frontier)


cdef void order_arcs(ClueListing listing, Frontier* frontier) noexcept nogil:
    """Warnsdorff's rule with some noise. A short gap first tries what it held before, a long one the witness."""
    cdef int32_t keys[8]
    cdef int32_t* arcs = frontier.arcs
    cdef int32_t index, place, vertex
    for index in range(frontier.count):
        vertex = listing.graph.head[arcs[index]]
        keys[index] = 16 * listing.edges.options[vertex] + random_below(&listing.rng, 20)
        if frontier.length < SHORT_GAP and listing.last_at[frontier.step] == vertex + 1:
            keys[index] = -1
        if frontier.length > LONG_GAP and is_used(listing.search.cover, frontier.vertex, arcs[index]):
            keys[index] = -1
        for place in range(index, 0, -1):
            if keys[place] > keys[place - 1]:
                keys[place], keys[place - 1] = keys[place - 1], keys[place]
                arcs[place], arcs[place - 1] = arcs[place - 1], arcs[place]
