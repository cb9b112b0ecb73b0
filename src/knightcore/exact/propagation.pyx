"""Decisions about edges, and what follows from them.

A vertex with two edges takes no more, and one with just as many options as it needs takes them. The edge
that would close a fragment too early is ruled out. Those are the rules of Knuth's program SSHAM.
With a symmetry, what is decided for an edge also holds for its image.
"""

cimport cython

from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport spend


@cython.final
cdef class Edges:
    def __init__(self, Problem problem not None, Budget budget not None, Graph graph=None):
        """Decide the edges that the problem dictates. Nothing is settled yet, and they may contradict each other.

        Given a `graph` other than the board's, decide none.
        """
        cdef bint is_board = graph is None
        if is_board:
            graph = board_graph(problem, budget)
        cdef int32_t vertex, arcs = graph.first[graph.size]
        self.graph, self.budget = graph, budget
        self.arena = Arena()
        self.state = self.arena.flags(arcs + 1)
        self.need = self.arena.flags(graph.size)
        self.options = self.arena.ints(graph.size)
        self.links = self.arena.ints(2 * graph.size)
        self.mate = self.arena.ints(graph.size)
        self.trail = self.arena.ints(arcs // 2 + 1)
        self.open_ones = self.arena.ints(graph.size)
        self.missing = graph.size
        self.culprit = NONE
        for vertex in range(graph.size):
            self.need[vertex] = 2
            self.options[vertex] = graph.first[vertex + 1] - graph.first[vertex]
            self.mate[vertex] = vertex
            spend(budget, 1)
        if is_board:
            take_pinned_edges(self, problem)
            decide_given_moves(self, problem)
            if problem.symmetry:
                decide_central_moves(self)
            decide_images(self)

    cdef void take(self, int32_t arc) noexcept nogil:
        """Put an edge in the tour. Also forbid the edge that would close its fragment too early."""
        cdef int32_t back = self.graph.twin[arc]
        cdef int32_t one = self.graph.head[back], other = self.graph.head[arc]
        if self.state[arc] == IN:
            return
        if (
            self.state[arc] == OUT
            or not self.need[one]
            or not self.need[other]
            or (self.mate[one] == other and self.missing > 1)
        ):
            self.culprit = other
            return
        cdef int32_t left = self.mate[one], right = self.mate[other]
        record(self, arc, back, IN)
        self.links[2 * one + 2 - self.need[one]] = arc
        self.links[2 * other + 2 - self.need[other]] = back
        self.need[one] -= 1
        self.need[other] -= 1
        self.mate[left], self.mate[right] = right, left
        self.missing -= 1
        if self.missing > 1 and may_be_adjacent(self.graph, left, right):
            forbid_closing(self, left, right)

    cdef void rule_out(self, int32_t arc) noexcept nogil:
        if self.state[arc] == UNDECIDED:
            record(self, arc, self.graph.twin[arc], OUT)
        elif self.state[arc] == IN:
            self.culprit = self.graph.head[arc]

    cdef int settle(self) except -1 nogil:
        """Draw all consequences of the decisions so far. Returns whether they can still hold."""
        cdef int32_t arc
        while self.settled < self.top and self.culprit == NONE:
            arc = self.trail[self.settled]
            self.settled += 1
            if self.graph.image != NULL:
                decide_image(self, arc)
            enforce(self, self.graph.head[arc])
            enforce(self, tail(self.graph, arc))
            spend(self.budget, 4)
        return self.culprit == NONE

    cdef int settle_everywhere(self) except -1 nogil:
        """The same for a new graph, where a vertex may be short of edges with no decision made."""
        cdef int32_t vertex
        for vertex in range(self.graph.size):
            enforce(self, vertex)
            spend(self.budget, 1)
        return self.settle()

    cdef void undo(self, int32_t mark) noexcept nogil:
        """Go back to a state that was settled and free of contradiction."""
        cdef int32_t arc, back, one, other
        while self.top > mark:
            self.top -= 1
            arc = self.trail[self.top]
            back = self.graph.twin[arc]
            one, other = self.graph.head[back], self.graph.head[arc]
            if self.state[arc] == IN:
                release(self, one)
                release(self, other)
                self.missing += 1
            self.state[arc] = self.state[back] = UNDECIDED
            self.options[one] += 1
            self.options[other] += 1
        self.settled = min(self.settled, mark)
        self.obeyed = min(self.obeyed, mark)
        self.culprit = NONE

    cdef int list_open(self) except -1 nogil:
        cdef const uint8_t* need = self.need
        cdef int32_t vertex, count = 0
        for vertex in range(self.graph.size):
            if need[vertex]:
                self.open_ones[count] = vertex
                count += 1
        self.open_count = count
        return spend(self.budget, self.graph.size // 8)


cdef inline void record(Edges edges, int32_t arc, int32_t back, State state) noexcept nogil:
    edges.options[edges.graph.head[arc]] -= 1
    edges.options[edges.graph.head[back]] -= 1
    edges.trail[edges.top] = arc
    edges.top += 1
    edges.state[arc] = edges.state[back] = state


cdef inline void forbid_closing(Edges edges, int32_t left, int32_t right) noexcept nogil:
    """Rule out the edges between the two ends of a fragment. Only a quotient can have more than one."""
    cdef int32_t arc = arc_between(edges.graph, left, right)
    while arc != NONE and arc < edges.graph.first[left + 1] and edges.graph.head[arc] == right:
        if edges.state[arc] == UNDECIDED:
            record(edges, arc, edges.graph.twin[arc], OUT)
        arc += 1


cdef inline void decide_image(Edges edges, int32_t arc) noexcept nogil:
    if edges.state[arc] == IN:
        edges.take(edges.graph.image[arc])
    else:
        edges.rule_out(edges.graph.image[arc])


cdef inline void release(Edges edges, int32_t vertex) noexcept nogil:
    """Make a vertex an end again. While it was inside a fragment, it kept the mate that it had."""
    edges.need[vertex] += 1
    edges.mate[vertex if edges.need[vertex] == 2 else edges.mate[vertex]] = vertex


cdef inline void enforce(Edges edges, int32_t vertex) noexcept nogil:
    """A vertex with two edges takes no more, and one with just as many options as it needs takes them."""
    cdef int32_t arc = edges.graph.first[vertex], need = edges.need[vertex], options = edges.options[vertex]
    if options < need:
        edges.culprit = vertex
    elif need == 0:
        while edges.options[vertex]:
            if edges.state[arc] == UNDECIDED:
                record(edges, arc, edges.graph.twin[arc], OUT)
            arc += 1
    elif options == need:
        while edges.options[vertex] and edges.culprit == NONE:
            if edges.state[arc] == UNDECIDED:
                edges.take(arc)
            arc += 1


cdef int take_pinned_edges(Edges edges, Problem problem) except -1:
    cdef Graph graph = edges.graph
    cdef int32_t step, square, vertex, previous_step = NONE, previous = NONE
    cdef bint has_hubs = graph.size > graph.squares
    if graph.size == graph.squares + 2:
        edges.take(arc_between(graph, graph.squares, graph.squares + 1))
    if not has_hubs and problem.start != NONE and problem.end != NONE:
        edges.take(arc_of_move(graph, problem.start, problem.end))
    for step, square in problem.pins:
        vertex = graph.vertex_of[square]
        if has_hubs and (step == 0 or step == graph.squares - 1):
            edges.take(graph.first[vertex + 1] - 1)  # A square's last arc is the one to its hub.
        if previous != NONE and step == previous_step + 1:
            edges.take(arc_between(graph, previous, vertex))
        previous_step, previous = step, vertex
    return 0


cdef int decide_given_moves(Edges edges, Problem problem) except -1:
    cdef int32_t one, other
    for one, other in problem.using:
        edges.take(arc_of_move(edges.graph, one, other))
    for one, other in problem.avoiding:
        edges.rule_out(arc_of_move(edges.graph, one, other))
    return 0


cdef void decide_central_moves(Edges edges) noexcept:
    """A symmetry reverses a cycle that has two central moves, and moves one that has none along by half."""
    cdef int32_t central[2]
    cdef int count = count_central_arcs(edges.graph, central)
    if count == 1:
        edges.rule_out(central[0])
    elif count == 2 and edges.graph.squares // 2 % 2 == 0 and edges.graph.side != NULL:  # The colours forbid a shift.
        edges.take(central[0])


cdef void decide_images(Edges edges) noexcept:
    """`settle` would too, but a diagnosis looks at what is given before anything is settled."""
    cdef int32_t done = 0
    while edges.graph.image != NULL and done < edges.top:
        decide_image(edges, edges.trail[done])
        done += 1


cdef inline int32_t arc_of_move(Graph graph, int32_t one_square, int32_t other_square) noexcept:
    return arc_between(graph, graph.vertex_of[one_square], graph.vertex_of[other_square])
