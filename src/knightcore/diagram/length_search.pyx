"""Lists the tours of a strip with a few clues, by a search through the diagram of their gaps.

The last stage of the diagram can be huge where there are many tours. So this search makes its states
only as it meets them, depth first, and remembers those that led nowhere. So where there is no
tour it does about the work of building that stage, and where there is one, far less.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from knightcore.exact cimport EXHAUSTED, FOUND, GAVE_UP, PAUSED, Edges, Graph, Method
from knightcore.model cimport NONE, ends_agree
from knightcore.runtime cimport Arena, MemoryLimit, random_below, spend

cdef enum:
    WORK_PER_VISIT = 16
    FIRST_RESTART = 256  # Dead ends.
    NOISE = 64
    MOST_BARREN = 1 << 22  # States. With so many, it forgets them all.


cdef struct Visit:
    State state
    int64_t first, untried  # In `waiting`: where its successors begin, and where those end that it has not tried.
    bint is_fertile  # A tour has been met below it.


@cython.final
cdef class LengthSearch(Method):
    cdef Graph graph
    cdef Stages stages
    cdef LengthRule rule
    cdef StateSet barren  # Here a state's node is numbered through all layers.
    cdef Array waiting
    cdef Arena arena
    cdef Visit* visits  # By level.
    cdef int32_t level  # Of the deepest visit. NONE once all tours have been met.
    cdef bint is_open  # Whether that visit has its successors.
    cdef int64_t dead_ends, restart_at  # It restarts only until the first tour.
    cdef uint64_t rng
    cdef uint32_t* labels
    cdef int32_t* links
    cdef int32_t* tour

    def __init__(self, Edges edges not None, MemoryLimit memory not None, uint64_t seed):
        self.graph, self.budget, self.rng, self.restart_at = edges.graph, edges.budget, seed, FIRST_RESTART
        if edges.settle_everywhere():
            self.stages = Stages(edges, memory, Pins(edges))
        else:
            self.level = NONE

    cdef int begin(self) except -1:
        cdef LengthRule rule = self.stages.length_rule()
        if rule is None:
            self.level = NONE
            return 0
        cdef Plan plan = rule.plan
        cdef MemoryLimit memory = MemoryLimit(INT64_MAX)  # Once it has handed out a tour, it cannot give up.
        self.barren, self.waiting = StateSet(memory), Array(memory)
        self.barren.make_room(1)
        self.arena = Arena()
        self.visits = <Visit*>self.arena.zeros(plan.depth + 1, sizeof(Visit))
        self.labels = <uint32_t*>self.arena.ints(plan.depth)
        self.links, self.tour = plan.new_links(self.arena), self.arena.ints(self.graph.squares)
        self.visits[0] = Visit(State(rule.root_value, 0, 0), 0, 0, False)
        self.rule, self.is_prompt = rule, True
        return 0

    cdef int run(self, int64_t until) except -1 nogil:
        if self.rule is None and self.level != NONE:
            with gil:
                self.begin()
        while self.level != NONE:
            if self.budget.work >= until:
                return PAUSED
            spend(self.budget, WORK_PER_VISIT)
            if self.level == self.rule.plan.depth:
                self.level -= 1
                self.visits[self.level].is_fertile = self.is_open = True
                if self.number_tour():
                    self.restart_at = 0
                    return FOUND
            elif not self.is_open:
                self.open_visit()
            elif self.visits[self.level].untried > self.visits[self.level].first:
                self.descend()
            else:
                self.retreat()
        return GAVE_UP if self.stages is not None and self.stages.failure is not None else EXHAUSTED

    cdef void write(self, int32_t* path) noexcept nogil:
        memcpy(path, self.tour, self.graph.squares * sizeof(int32_t))

    cdef int open_visit(self) except -1 nogil:
        """Find the successors, and put last the one that has the most slack, give or take some noise."""
        cdef Visit* visit = self.visits + self.level
        cdef State* found = <State*>self.waiting.room(visit.first + MOST_SUCCESSORS, sizeof(State)) + visit.first
        cdef int index, best = 0, count = self.rule.expand(self.level, &visit.state, found)
        cdef int64_t score, best_score = -1
        for index in range(count if count > 1 else 0):
            score = <int64_t>self.rule.slack(self.level + 1, found + index) * (1 + random_below(&self.rng, NOISE))
            if score > best_score:
                best, best_score = index, score
        if count:
            found[best], found[count - 1] = found[count - 1], found[best]
        visit.untried, self.is_open = visit.first + count, True
        return 0

    cdef inline State key_of(self, int32_t level, const State* state) noexcept nogil:
        return State(state.value, <int32_t>(self.rule.parent.layers[level].before + state.node), 0)

    cdef void descend(self) noexcept nogil:
        cdef Visit* visit = self.visits + self.level
        visit.untried -= 1
        cdef State state = (<State*>self.waiting.buffer.data)[visit.untried]
        cdef State key = self.key_of(self.level + 1, &state)
        if not entry_for(self.barren, &key).extra:
            self.labels[self.level] = state.extra
            visit[1] = Visit(state, visit.untried, visit.untried, False)
            self.level, self.is_open = self.level + 1, False

    cdef int retreat(self) except -1 nogil:
        cdef Visit* visit = self.visits + self.level
        cdef State key = self.key_of(self.level, &visit.state)
        if not visit.is_fertile:
            if self.barren.count == MOST_BARREN:
                self.barren.clear()
            self.barren.make_room(self.barren.count + 1)
            number_of(self.barren, &key)
        elif self.level:
            self.visits[self.level - 1].is_fertile = True
        self.level -= 1
        self.dead_ends += 1
        if self.dead_ends == self.restart_at and self.level > 0:
            self.dead_ends, self.restart_at = 0, self.restart_at + self.restart_at // 16
            self.level, self.is_open = 0, False
        return 0

    cdef bint number_tour(self) noexcept nogil:
        """Returns whether its ends are as the problem asks."""
        cdef int32_t level
        for level in range(self.rule.plan.depth):
            apply_label(self.rule.plan, level, self.labels[level], self.links)
        cdef bint fits = self.rule.gaps.number(self.labels, self.links, self.tour)
        assert fits
        return ends_agree(self.graph.problem, self.tour[0], self.tour[self.graph.squares - 1])
