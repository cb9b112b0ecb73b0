"""The complete search for large boards with long gaps. It needs memory only in proportion to the board.

It extends one gap by one step at a time, and backtracks. At each level the exact search must be able to
complete the edges so far to a tour, whatever its steps: the *witness*. A long gap simply follows that.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from knightcore.exact cimport EXHAUSTED, FOUND, IN, PAUSED, Edges, ExactSearch, arc_between, is_used, tail
from knightcore.model cimport MOST_MOVES, NONE, Problem
from knightcore.runtime cimport Arena, Budget, random_below, require_memory


cdef struct Level:
    Frontier frontier  # Its arcs are those not yet tried, the next one last.
    int32_t edges_mark
    int32_t numbering_mark


cdef enum:
    FIRST_RESTART = 32  # Failures. Each run allows 1/16 more.
    SHORT_GAP = 8
    LONG_GAP = 64
    BLAME_AT_STEP = 6
    BLAME_NEAR_STEP = 2
    BLAME_REACH = 2
    SCORE_SCALE = 1 << 24
    KEY_PER_OPTION = 16
    KEY_NOISE = 20  # Enough to swap two vertices that differ by one option.
    TRY_FIRST = -1


@cython.final
cdef class GapSearch(StepSearch):
    cdef ExactSearch search
    cdef Edges edges
    cdef Numbering numbering
    cdef Arena arena
    cdef Level* levels  # Level 0 has the given clues, and no frontier.
    cdef int32_t depth  # The level to try next, or -1 when all are done.
    cdef int64_t* blame  # By step: how often the search failed there.
    cdef int32_t* last_at  # By step: the vertex that last held it, or NONE. A restart tries that one first.
    cdef int64_t failures, allowed_failures
    cdef bint may_restart  # Only until the first tour, so that none is met twice.
    cdef bint is_guided  # Whether `last_at` is a tour to head for.
    cdef bint has_witness  # Whether the search's cover is a tour, clues aside, that fits all levels so far.
    cdef uint64_t rng

    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed):
        self.search = ExactSearch(problem, budget, seed)
        self.edges, self.graph, self.budget = self.search.edges, self.search.graph, budget
        self.numbering = Numbering(self.edges)
        self.tour = self.numbering.vertex_at
        require_memory(<int64_t>self.graph.size * sizeof(Level))
        self.arena = Arena()
        self.levels = <Level*>self.arena.zeros(self.graph.size + 1, sizeof(Level))
        self.blame = <int64_t*>self.arena.zeros(self.graph.size, sizeof(int64_t))
        self.last_at = <int32_t*>memset(self.arena.ints(self.graph.size), NONE, self.graph.size * sizeof(int32_t))
        self.allowed_failures, self.may_restart, self.rng = FIRST_RESTART, True, seed
        self.depth = 0 if self.edges.settle() else -1
        self.levels[0].edges_mark, self.levels[0].numbering_mark = self.edges.top, self.numbering.top
        self.levels[0].frontier.count = 1

    cdef int run(self, int64_t until) except -1 nogil:
        cdef Level* level
        cdef bint possible
        while self.depth >= 0:
            if self.budget.work >= until:
                return PAUSED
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
                self.may_restart = self.is_guided = False
                return FOUND
        return EXHAUSTED

    cdef void follow(self, const int32_t* path) noexcept nogil:
        """The tour is also the witness, all the way down."""
        cdef int32_t step, vertex, size = self.graph.size
        cdef int32_t* links = self.search.cover.links
        cdef int32_t* tour = self.last_at
        write_vertices(self.graph, path, tour)
        for step in range(size):
            vertex = tour[step]
            links[2 * vertex] = arc_between(self.graph, vertex, tour[around(step - 1, size)])
            links[2 * vertex + 1] = arc_between(self.graph, vertex, tour[around(step + 1, size)])
        self.search.cover.adopt_links()
        self.has_witness = self.is_guided = True
        restart(self)

    def probe(self, uint64_t seed):
        """An unbiased estimate of the number of tours, from one random descent (Knuth 1975). Not after `run`."""
        cdef Level* level = self.levels
        cdef double weight = 1
        with nogil:
            while self.depth == 0 and try_next_arc(self, level):
                if not self.numbering.gap_count:
                    break
                level += 1
                open_level(self, level)
                weight *= level.frontier.count
                level.frontier.count = 1 + random_below(&seed, level.frontier.count)
            else:
                weight = 0
        return weight


cdef int try_next_arc(GapSearch gaps, Level* level) except -1 nogil:
    """Returns whether a tour is still possible."""
    gaps.edges.undo(level.edges_mark)
    gaps.numbering.undo(level.numbering_mark)
    gaps.numbering.culprit = NONE
    cdef int32_t vertex = gaps.graph.head[level.frontier.arcs[level.frontier.count - 1]]
    if level != gaps.levels and not gaps.numbering.assign(vertex, level.frontier.step):
        return False
    if not gaps.numbering.settle():
        return False
    if not witness_fits(gaps, level.edges_mark):
        gaps.has_witness = False  # In case the search is stopped.
        gaps.has_witness = gaps.search.can_complete()
    return gaps.has_witness


cdef bint witness_fits(GapSearch gaps, int32_t mark) noexcept nogil:
    cdef int32_t index, arc
    if not gaps.has_witness:
        return False
    for index in range(mark, gaps.edges.top):
        arc = gaps.edges.trail[index]
        if is_used(gaps.search.cover, tail(gaps.graph, arc), arc) != (gaps.edges.state[arc] == IN):
            return False
    return True


cdef void record_failure(GapSearch gaps, Level* level) noexcept nogil:
    blame_around(gaps, level.frontier.step)
    if gaps.numbering.culprit != NONE:
        blame_around(gaps, gaps.numbering.culprit)
    gaps.failures += 1
    if gaps.may_restart and gaps.failures >= gaps.allowed_failures and gaps.depth > 1:
        gaps.allowed_failures += gaps.allowed_failures // 16
        restart(gaps)


cdef void restart(GapSearch gaps) noexcept nogil:
    gaps.failures = gaps.depth = 0
    gaps.levels[0].frontier.count = 1


cdef void blame_around(GapSearch gaps, int32_t step) noexcept nogil:
    cdef int32_t near
    for near in range(max(0, step - BLAME_REACH), min(gaps.graph.size, step + BLAME_REACH + 1)):
        gaps.blame[near] += BLAME_AT_STEP if near == step else BLAME_NEAR_STEP


cdef void open_level(GapSearch gaps, Level* level) noexcept nogil:
    """Extend the frontier with the most blame, for the fewest arcs and the shortest gap."""
    cdef const Frontier* frontier
    cdef int32_t index, vertex, chosen = 0
    cdef int64_t score, best = -1
    for index in range(gaps.numbering.frontier_count):
        frontier = &gaps.numbering.frontiers[index]
        score = (gaps.blame[frontier.step] + 1) * SCORE_SCALE // (<int64_t>frontier.count * frontier.length)
        if score > best:
            best, chosen = score, index
    level.frontier = gaps.numbering.frontiers[chosen]
    level.edges_mark, level.numbering_mark = gaps.edges.top, gaps.numbering.top
    for index in range((level - 1).numbering_mark, level.numbering_mark):
        vertex = gaps.numbering.trail[index]
        gaps.last_at[gaps.numbering.step_of[vertex]] = vertex
    order_arcs(gaps, &level.frontier)


cdef void order_arcs(GapSearch gaps, Frontier* frontier) noexcept nogil:
    """An insertion sort, which puts the lowest key last."""
    cdef int32_t keys[MOST_MOVES]
    cdef int32_t* arcs = frontier.arcs
    cdef int32_t index, place
    for index in range(frontier.count):
        keys[index] = key_of_arc(gaps, frontier, arcs[index])
        for place in range(index, 0, -1):
            if keys[place] > keys[place - 1]:
                keys[place], keys[place - 1] = keys[place - 1], keys[place]
                arcs[place], arcs[place - 1] = arcs[place - 1], arcs[place]


cdef int32_t key_of_arc(GapSearch gaps, const Frontier* frontier, int32_t arc) noexcept nogil:
    """Warnsdorff's rule with some noise. A short gap first tries what it held before, a long one the witness."""
    cdef int32_t vertex = gaps.graph.head[arc]
    if (gaps.is_guided or frontier.length < SHORT_GAP) and gaps.last_at[frontier.step] == vertex:
        return TRY_FIRST
    if not gaps.is_guided and frontier.length > LONG_GAP and is_used(gaps.search.cover, frontier.vertex, arc):
        return TRY_FIRST
    return KEY_PER_OPTION * gaps.edges.options[vertex] + random_below(&gaps.rng, KEY_NOISE)
