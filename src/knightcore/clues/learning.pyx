"""The complete search for most puzzles: conflict-driven clause learning, as in a SAT solver.

It chooses a value, and draws the consequences. From each conflict it learns a clause, and goes back to
the level where that clause forces a value.

After a tour, the last choice is reversed, and the levels below it become a *floor* that the search does
not go back through. A conflict on the floor reverses the next choice down. So each tour is met once,
and none has to be remembered (Gebser, Kaufmann, Neumann and Schaub 2007).
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from knightcore.exact cimport EXHAUSTED, FOUND, IN, PAUSED
from knightcore.model cimport NONE, OPEN
from knightcore.runtime cimport Arena, spend

cdef enum:
    FIRST_RUN = 500  # Conflicts before the first restart. Each run is half as long again.
    FIRST_CLAUSE_LIMIT = 2000
    CLAUSE_LIMIT_GROWTH = 100
    TOURS_BEFORE_ENDGAME = 2  # Until then there may be no more, and learning proves that sooner.
    LITERAL_WORK = 40
    VISIT_WORK = 6


@cython.final
@cython.internal
cdef class LearningSearch(StepSearch):
    cdef Formula formula
    cdef Assignment state
    cdef Clauses clauses
    cdef Activities order
    cdef Analysis analysis
    cdef Endgame endgame  # None until it is first needed.
    cdef Arena arena
    cdef int32_t* own_tour
    cdef uint8_t* was_in  # By variable, for edges: whether it was last true. A choice tries that again.
    cdef int32_t* guide  # By step: the placing to choose, while `is_guided`.
    cdef bint is_guided
    cdef bint in_endgame
    cdef bint is_exhausted
    cdef int32_t floor
    cdef int64_t tours
    cdef int64_t conflicts_left  # Before the next restart.
    cdef int64_t run_length
    cdef int64_t clause_limit
    cdef int64_t unpaid_work

    def __init__(self, Candidates pencil not None, uint64_t seed):
        cdef int32_t arc
        self.graph, self.budget, self.is_prompt = pencil.graph, pencil.edges.budget, True
        self.formula = Formula(pencil)
        self.state = Assignment(self.formula)
        self.clauses = Clauses(self.state)
        self.order = Activities(self.formula, seed)
        self.analysis = Analysis(self.clauses, self.order)
        self.arena = Arena()
        self.own_tour, self.guide = self.arena.ints(pencil.graph.size), self.arena.ints(pencil.graph.size)
        self.was_in = self.arena.flags(self.formula.variables)
        self.conflicts_left = self.run_length = FIRST_RUN
        self.clause_limit = FIRST_CLAUSE_LIMIT
        self.is_exhausted = not self.state.begin()
        for arc in range(pencil.graph.first[pencil.graph.size]):
            if self.formula.edge_of[arc] != NONE:
                self.was_in[self.formula.edge_of[arc]] = True
            if pencil.edges.state[arc] == IN:
                imply(self.state, affirmed(self.formula.edge_of[arc]), CHOSEN, NONE)
        if pencil.graph.problem.closure == OPEN:
            keep_ends_apart(self)
        if pencil.graph.image != NULL:
            tie_edges_to_images(self)

    cdef void forbid(self, int32_t step, int32_t vertex) noexcept nogil:
        """Leave out the tours that have this step on this vertex. Only before the first `run`."""
        cdef int32_t placing = find_placing(self.formula, step, vertex)
        if placing != NONE:
            imply(self.state, denied(placing), CHOSEN, NONE)

    cdef void follow(self, const int32_t* path) noexcept nogil:
        cdef int32_t step
        assert self.tours == 0
        go_back(self, 0)
        write_vertices(self.graph, path, self.guide)
        for step in range(self.graph.size):
            self.guide[step] = find_placing(self.formula, step, self.guide[step])
        self.is_guided = True

    cdef int run(self, int64_t until) except -1 nogil:
        cdef int outcome
        while not self.is_exhausted:
            pay(self)
            if self.budget.work >= until:
                return PAUSED
            if self.in_endgame:
                outcome = self.endgame.run(until)
                if outcome != EXHAUSTED:
                    return outcome
                self.in_endgame = False
                reverse_last_choice(self)
            elif not propagate(self):
                resolve_conflict(self)
            elif self.state.numbered == self.formula.graph.size:
                write_true_placings(self.state, self.own_tour)
                self.tour, self.is_guided = self.own_tour, False
                self.tours += 1
                reverse_last_choice(self)
                return FOUND
            elif is_time_for_endgame(self):
                enter_endgame(self)
            else:
                tidy_up(self)
                self.state.choose(next_choice(self))
        return EXHAUSTED


cdef int pay(LearningSearch search) except -1 nogil:
    """The one place where the search may be stopped, since nothing is half done here."""
    cdef int64_t work = search.unpaid_work + VISIT_WORK * search.clauses.visits + search.analysis.looks
    search.unpaid_work = search.clauses.visits = search.analysis.looks = 0
    return spend(search.budget, work)


cdef bint propagate(LearningSearch search) noexcept nogil:
    """Returns whether all consequences could be drawn without a conflict."""
    cdef int32_t falsified
    while search.state.settled < search.state.top and search.state.conflict == NONE:
        falsified = settle_next(search.state) ^ 1
        if search.clauses.watches[falsified] != NONE:
            search.clauses.visit(falsified)
        search.unpaid_work += LITERAL_WORK
    return search.state.conflict == NONE


cdef int resolve_conflict(LearningSearch search) except -1 nogil:
    cdef int32_t* lesson = search.analysis.lesson
    if search.state.level == search.floor:
        reverse_last_choice(search)
        return 0
    search.clauses.make_room(search.state.top)
    go_back(search, max(search.analysis.analyse(), search.floor))
    if search.analysis.length == 1:
        imply(search.state, lesson[0], CHOSEN, NONE)
    else:
        imply(search.state, lesson[0], CLAUSE, search.clauses.add(lesson, search.analysis.length, search.analysis.glue))
    search.conflicts_left -= 1
    return 0


cdef void reverse_last_choice(LearningSearch search) noexcept nogil:
    """All the tours under the present choices have been met."""
    if search.state.level == 0:
        search.is_exhausted = True
        return
    search.floor = search.state.level - 1
    cdef int32_t choice = search.state.trail[search.state.checkpoints[search.floor].top]
    go_back(search, search.floor)
    imply(search.state, choice ^ 1, CHOSEN, NONE)


cdef void go_back(LearningSearch search, int32_t level) noexcept nogil:
    cdef int32_t position, literal
    if level == search.state.level:
        return
    for position in range(search.state.checkpoints[level].top, search.state.top):
        literal = search.state.trail[position]
        search.was_in[literal >> 1] = not literal & 1
        search.order.offer(literal >> 1)
    search.state.undo(level)


cdef void tidy_up(LearningSearch search) noexcept nogil:
    """Restarts undo unlucky early choices, and fewer clauses are quicker to watch. Both get ever rarer."""
    if search.conflicts_left <= 0:
        search.run_length += search.run_length // 2
        search.conflicts_left = search.run_length
        go_back(search, search.floor)
    if search.clauses.learned > search.clause_limit:
        search.clause_limit += CLAUSE_LIMIT_GROWTH
        search.clauses.forget_half()


cdef int32_t next_choice(LearningSearch search) noexcept nogil:
    """A placing is always tried as true: that it is false has hardly any consequences."""
    cdef int32_t variable
    while True:
        variable = search.order.pop()
        if not is_unset(search.state, variable):
            continue
        if search.is_guided:
            search.order.offer(variable)
            return guided_choice(search, variable)
        return affirmed(variable) if variable < search.formula.placings or search.was_in[variable] else denied(variable)


cdef int32_t guided_choice(LearningSearch search, int32_t variable) noexcept nogil:
    """The guide's placing for the variable's step. For an edge, that of an unknown step which may use it."""
    cdef int32_t transition, placing = variable
    if variable >= search.formula.placings:
        transition = survivor(search.state, 2 * variable)
        placing = variable_of(search.formula, transition, LEAVING)
        if is_true(search.state, placing):
            placing = variable_of(search.formula, transition, ARRIVING)
    return affirmed(search.guide[step_of_placing(search.formula, placing)])


cdef bint is_time_for_endgame(LearningSearch search) noexcept nogil:
    return (
        search.tours >= TOURS_BEFORE_ENDGAME
        and search.formula.graph.image == NULL  # The endgame knows nothing of symmetry.
        and search.state.level == search.floor
        and search.formula.graph.size - search.state.numbered <= ENDGAME_STEPS
    )


cdef int enter_endgame(LearningSearch search) except -1 nogil:
    if search.endgame is None:
        with gil:
            search.endgame = Endgame(search.state, search.budget)
    search.endgame.begin()
    search.tour, search.in_endgame = search.endgame.tour, True
    search.unpaid_work += search.formula.variables
    return 0


cdef int keep_ends_apart(LearningSearch search) except -1:
    """For an open tour: no placing of the first step goes with one of the last that is a move away."""
    cdef Formula formula = search.formula
    cdef int32_t index, start, vertex, arc, end
    for index in range(formula.quotas.first[0], formula.quotas.first[1]):
        start = formula.quotas.items[index]
        vertex = vertex_of_placing(formula, start)
        for arc in range(formula.graph.first[vertex], formula.graph.first[vertex + 1]):
            end = find_placing(formula, formula.graph.squares - 1, formula.graph.head[arc])
            if end != NONE:
                require_either(search, denied(start), denied(end))
        spend(search.budget, length_of(&formula.quotas, formula.graph.squares - 1))
    return 0


cdef int tie_edges_to_images(LearningSearch search) except -1:
    """For a symmetric tour: each edge implies its image. Edges that are ruled out are so with theirs."""
    cdef Formula formula = search.formula
    cdef int32_t arc, edge, image
    for arc in range(formula.graph.first[formula.graph.size]):
        edge = formula.edge_of[arc]
        if edge != NONE and arc < formula.graph.twin[arc]:
            image = formula.edge_of[formula.graph.image[arc]]
            assert image != NONE
            if image != edge:
                require_either(search, denied(edge), affirmed(image))
    return 0


cdef int require_either(LearningSearch search, int32_t one, int32_t other) except -1:
    cdef int32_t[2] clause = [one, other]
    search.clauses.make_room(2)
    search.clauses.add(clause, 2, PERMANENT)
    return 0
