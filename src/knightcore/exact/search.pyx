"""The exact search: it decides edges, and keeps a cycle cover as its bound and its guide.

1. Draw the consequences of the decisions so far (propagation.pyx).
2. Repair the cover (cycle_cover.pyx). If there is none, there is no tour.
3. Merge its cycles (merge.pyx, or symmetric_merge.pyx). If one is left, that is a tour.
4. Look for more consequences in the whole graph (inference.pyx).
5. Take an edge between two cycles. If that fails, rule the edge out.

Most questions end at step 2 or 3. Step 5 makes the search complete.
"""

cimport cython

from knightcore.model cimport NONE
from knightcore.runtime cimport random_below, spend


cdef enum Verdict:
    NO
    YES
    UNSURE


cdef struct Restarts:
    # An unlucky first branch can cost far more than starting again. The runs grow, so one of them ends.
    int64_t failures
    int64_t allowed


cdef enum:
    FIRST_PATIENCE = 6  # Rounds of merging before the first branch,
    PATIENCE = 1  # and after each one.
    QUICK_SHARE = 3  # Before the costlier inference, merging gets only a third of that.
    FIRST_RESTART = 32  # Failures.
    SCORE_SCALE = 1 << 16
    SCORE_NOISE = 256  # Enough to break ties.


@cython.final
cdef class ExactSearch(Method):
    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed=0):
        """A seed of 0 takes the quickest way to a first cover, and any other takes a random one."""
        self.edges = Edges(problem, budget)
        self.graph, self.budget = self.edges.graph, budget
        self.cover = Cover(self.edges)
        self.merger = Merger(self.cover, seed)
        self.inference = Inference(self.cover)
        self.arena = Arena()
        self.taken = self.arena.ints(self.graph.size)
        self.marks = self.arena.ints(self.graph.size)
        self.blame = <int64_t*>self.arena.zeros(self.graph.size, sizeof(int64_t))
        with nogil:
            if self.edges.settle_everywhere() and seed:
                self.cover.scatter(&self.merger.rng)
        if problem.symmetry:
            self.symmetric_merger = SymmetricMerger(self.merger, quotients_of(self.edges))

    cdef int can_complete(self) except -1 nogil:
        """Leaves `edges` settled, with no other change, even after an error."""
        if not self.edges.settle():
            return False
        cdef int32_t mark = self.edges.top
        try:
            return branch_and_bound(self)
        finally:
            self.edges.undo(mark)

    cdef int run(self, int64_t until) except -1 nogil:
        return FOUND if self.can_complete() else EXHAUSTED

    cdef void write(self, int32_t* path) noexcept nogil:
        self.graph.write_path(self.cover.links, path)


cdef int branch_and_bound(ExactSearch search) except -1 nogil:
    cdef Restarts restarts = Restarts(0, FIRST_RESTART)
    cdef int32_t depth = 0
    cdef int verdict = examine(search, FIRST_PATIENCE)
    while verdict != YES:
        if verdict == UNSURE:
            search.taken[depth] = choose_arc(search)
            search.marks[depth] = search.edges.top
            search.edges.take(search.taken[depth])
            depth += 1
        elif depth == 0:
            return False
        else:
            depth -= 1
            refute_branch(search, depth)
            restarts.failures += 1
            if depth > 0 and restart_is_due(&restarts):
                depth = 0
                search.edges.undo(search.marks[0])
        verdict = examine(search, PATIENCE)
    return True


cdef void refute_branch(ExactSearch search, int32_t depth) noexcept nogil:
    """The arc that was taken at this depth leads to no tour. Note where it failed, and rule it out."""
    cdef int32_t arc = search.taken[depth]
    search.blame[tail(search.graph, arc)] += 1
    if search.edges.culprit != NONE:
        search.blame[search.edges.culprit] += 1
    search.edges.undo(search.marks[depth])
    search.edges.rule_out(arc)


cdef inline bint restart_is_due(Restarts* restarts) noexcept nogil:
    if restarts.failures < restarts.allowed:
        return False
    restarts.failures = 0
    restarts.allowed += restarts.allowed // 4
    return True


cdef int examine(ExactSearch search, int patience) except -1 nogil:
    """Steps 1 to 4. Returns a Verdict."""
    cdef int verdict
    while True:
        if not search.edges.settle() or not search.cover.repair():
            return NO
        verdict = merge_cover(search, patience // QUICK_SHARE)
        if verdict != UNSURE:
            return verdict
        if search.inference.decide_fixed_edges():
            continue
        if not search.inference.holds_together():
            return NO
        return merge_cover(search, patience)


cdef inline int merge_cover(ExactSearch search, int patience) except -1 nogil:
    if search.symmetric_merger is not None:
        return search.symmetric_merger.merge(patience)
    return YES if not search.cover.shortage and search.merger.merge(patience) else UNSURE


cdef int32_t choose_arc(ExactSearch search) except -2 nogil:
    """An arc between two cycles, from the vertex with the most blame for the fewest options."""
    cdef int32_t vertex, arc, cycle, to_spare, best = NONE
    cdef int64_t score, best_score = -1
    # Any arc will do where the cover was left short, or is one cycle that lacks the symmetry.
    cdef bint takes_any = search.cover.shortage or search.merger.cycles == 1
    for vertex in range(search.graph.size):
        if not search.edges.need[vertex] or (search.cover.shortage and not is_short(search.cover, vertex)):
            continue
        to_spare = search.edges.options[vertex] - search.edges.need[vertex]
        assert to_spare > 0, "propagation takes the last options of a vertex"
        score = (search.blame[vertex] + 1) * SCORE_SCALE // to_spare
        score += random_below(&search.merger.rng, SCORE_NOISE)
        if score <= best_score:
            continue
        cycle = NONE if takes_any else cycle_of(search.merger, vertex)
        for arc in range(search.graph.first[vertex], search.graph.first[vertex + 1]):
            if search.edges.state[arc] != UNDECIDED:
                continue
            if takes_any or cycle_of(search.merger, search.graph.head[arc]) != cycle:
                best, best_score = arc, score
                break
    spend(search.edges.budget, 4 * <int64_t>search.graph.size)
    assert best != NONE, "the graph holds together, so some arc joins two cycles"
    return best


cdef bytes search_path(Problem problem, Budget budget, uint64_t seed):
    """A tour that keeps the problem's ends and runs of pins, or None. It does not count steps."""
    cdef ExactSearch search = ExactSearch(problem, budget, seed)
    cdef bint found
    with nogil:
        found = search.can_complete()
    return search.path(problem.board.length) if found else None
