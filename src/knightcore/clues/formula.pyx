"""A puzzle as Boolean variables, and the constraints between them.

There are two kinds of variable. A *placing* says that a vertex has a step, and there is one for each
pencil mark. The others each say that an edge is in the tour. Three things are asked of them:

- A *quota* is a set of variables of which a fixed number are true: one placing for each step, one
  placing for each vertex, and two edges for each vertex.
- A *transition* is a way to make one move: a placing, a placing of the next step, and the edge between.
  A true placing needs a transition out and a transition in, and a true edge needs one along it.
  The transitions that would meet one such need are a *bundle*.
- The two transitions at a placing use different edges.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memset

from knightcore.exact cimport OUT, Graph
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, require_memory, spend


cdef struct Lists:
    # List number k is items[first[k]:first[k + 1]].
    int32_t* first
    int32_t* items


cdef enum:
    # A transition's three bundles. A bundle's number is twice its variable, plus 1 for ARRIVING.
    LEAVING = 0
    ARRIVING = 1
    ALONG = 2

    # All that a search on the formula takes.
    BYTES_PER_VARIABLE = 128
    BYTES_PER_TRANSITION = 40


@cython.final
@cython.internal
cdef class Formula:
    cdef Graph graph
    cdef Arena arena
    cdef int32_t placings  # The variables below this are placings, and the rest are edges.
    cdef int32_t variables
    cdef int32_t* edge_of  # By arc: its variable, or NONE where the edge is ruled out.
    # Quota s is that of step s. With n vertices, quota n + v has the placings of v, and 2n + v its edges.
    cdef Lists quotas
    cdef int32_t* quotas_of  # Two for each variable.
    cdef int32_t transitions
    cdef Lists bundles
    cdef int32_t* bundles_of  # Three for each transition.
    cdef int32_t* opposite  # Two for each transition: the other one on its edge at that placing, or NONE.

    def __init__(self, Candidates pencil not None):
        cdef Graph graph = pencil.graph
        cdef int64_t most_variables = <int64_t>pencil.total + graph.first[graph.size] // 2
        self.graph = graph
        require_memory(most_variables * BYTES_PER_VARIABLE)
        self.arena = Arena()
        self.edge_of = self.arena.ints(graph.first[graph.size])
        self.quotas_of = self.arena.ints(2 * most_variables)
        cdef int32_t* placing_of = self.arena.ints(graph.size)
        with nogil:
            name_variables(self, pencil)
            list_transitions(self, pencil, placing_of)
        require_memory(most_variables * BYTES_PER_VARIABLE + <int64_t>self.transitions * BYTES_PER_TRANSITION)
        self.bundles_of = self.arena.ints(3 * <int64_t>self.transitions)
        self.opposite = self.arena.ints(2 * <int64_t>self.transitions)
        self.quotas = Lists(self.arena.ints(3 * graph.size + 2), self.arena.ints(2 * self.variables))
        self.bundles = Lists(self.arena.ints(2 * self.variables + 2), self.arena.ints(3 * self.transitions))
        with nogil:
            list_transitions(self, pencil, placing_of)
            fill_lists(&self.quotas, 3 * graph.size, self.quotas_of, self.variables, 2)
            spend(pencil.edges.budget, 4 * <int64_t>self.variables)
            fill_lists(&self.bundles, 2 * self.variables, self.bundles_of, self.transitions, 3)
            spend(pencil.edges.budget, 4 * <int64_t>self.transitions)
            pair_opposites(self)


cdef inline int32_t step_of_placing(Formula formula, int32_t placing) noexcept nogil:
    return formula.quotas_of[2 * placing]


cdef inline int32_t vertex_of_placing(Formula formula, int32_t placing) noexcept nogil:
    return formula.quotas_of[2 * placing + 1] - formula.graph.size


cdef inline int32_t variable_of(Formula formula, int32_t transition, int role) noexcept nogil:
    return formula.bundles_of[3 * transition + role] >> 1


cdef inline int32_t length_of(const Lists* lists, int32_t number) noexcept nogil:
    return lists.first[number + 1] - lists.first[number]


cdef int32_t find_placing(Formula formula, int32_t step, int32_t vertex) noexcept nogil:
    """The variable, or NONE where the step has no mark on the vertex."""
    cdef int32_t index
    for index in range(formula.quotas.first[step], formula.quotas.first[step + 1]):
        if vertex_of_placing(formula, formula.quotas.items[index]) == vertex:
            return formula.quotas.items[index]
    return NONE


cdef int name_variables(Formula formula, Candidates pencil) except -1 nogil:
    """A placing has the number of its pencil mark."""
    cdef int32_t step, placing, vertex, arc, edge = pencil.total, size = formula.graph.size
    for step in range(size):
        for placing in range(pencil.first[step], pencil.first[step] + pencil.count[step]):
            formula.quotas_of[2 * placing] = step
            formula.quotas_of[2 * placing + 1] = size + pencil.marks[placing]
    for vertex in range(size):
        for arc in range(formula.graph.first[vertex], formula.graph.first[vertex + 1]):
            if pencil.edges.state[arc] == OUT:
                formula.edge_of[arc] = NONE
            elif vertex < formula.graph.head[arc]:
                formula.edge_of[arc] = formula.edge_of[formula.graph.twin[arc]] = edge
                formula.quotas_of[2 * edge] = 2 * size + vertex
                formula.quotas_of[2 * edge + 1] = 2 * size + formula.graph.head[arc]
                edge += 1
        spend(pencil.edges.budget, 8)
    formula.placings, formula.variables = pencil.total, edge
    return 0


cdef int list_transitions(Formula formula, Candidates pencil, int32_t* placing_of) except -1 nogil:
    """Count them, and write them down if there is room yet. `placing_of` is scratch space by vertex."""
    cdef int32_t step, following, placing, vertex, arc, reached, size = formula.graph.size
    cdef int32_t* bundles
    formula.transitions = 0
    memset(placing_of, NONE, size * sizeof(int32_t))
    for step in range(size):
        following = around(step + 1, size)
        for placing in range(pencil.first[following], pencil.first[following] + pencil.count[following]):
            placing_of[pencil.marks[placing]] = placing
        for placing in range(pencil.first[step], pencil.first[step] + pencil.count[step]):
            vertex = pencil.marks[placing]
            for arc in range(formula.graph.first[vertex], formula.graph.first[vertex + 1]):
                reached = placing_of[formula.graph.head[arc]]
                if reached == NONE or formula.edge_of[arc] == NONE:
                    continue
                if formula.bundles_of != NULL:
                    bundles = formula.bundles_of + 3 * formula.transitions
                    bundles[LEAVING] = 2 * placing + LEAVING
                    bundles[ARRIVING] = 2 * reached + ARRIVING
                    bundles[ALONG] = 2 * formula.edge_of[arc]
                formula.transitions += 1
        for placing in range(pencil.first[following], pencil.first[following] + pencil.count[following]):
            placing_of[pencil.marks[placing]] = NONE
        spend(pencil.edges.budget, 8 * <int64_t>pencil.count[step])
    return 0


cdef void fill_lists(
    Lists* lists, int32_t count, const int32_t* lists_of, int32_t items, int32_t each
) noexcept nogil:
    """A counting sort. `lists_of` names, for each item in turn, the `each` lists that it is in."""
    cdef int32_t index, item, number
    for index in range(items * each):
        lists.first[lists_of[index] + 2] += 1
    for number in range(count):
        lists.first[number + 2] += lists.first[number + 1]
    for item in range(items):
        for index in range(item * each, (item + 1) * each):
            lists.items[lists.first[lists_of[index] + 1]] = item
            lists.first[lists_of[index] + 1] += 1


cdef void pair_opposites(Formula formula) noexcept nogil:
    """Opposites are close in an edge's bundle: it has two transitions for a step at most, or with colours one."""
    cdef int32_t edge, index, later, length, arriving, leaving, apart = 3 if formula.graph.side == NULL else 1
    cdef const int32_t* bundle
    memset(formula.opposite, NONE, 2 * <size_t>formula.transitions * sizeof(int32_t))
    for edge in range(formula.placings, formula.variables):
        bundle = formula.bundles.items + formula.bundles.first[2 * edge]
        length = length_of(&formula.bundles, 2 * edge)
        for index in range(length):
            arriving = bundle[index]
            for later in range(index + 1, index + 1 + min(apart, length - 1)):
                leaving = bundle[around(later, length)]
                if variable_of(formula, arriving, ARRIVING) == variable_of(formula, leaving, LEAVING):
                    formula.opposite[2 * arriving + ARRIVING] = leaving
                    formula.opposite[2 * leaving + LEAVING] = arriving
