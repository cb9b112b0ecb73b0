"""The quotient of a board by a symmetry: a square and its images, an *orbit*, become one vertex.

A symmetry acts on a tour in one of three ways, and each makes the tour a Hamiltonian cycle of the quotient.

- It moves a cycle along by a half or a quarter of its length. That part of the cycle meets every orbit once.
- It reverses a cycle, about two *pivots*: fixed squares or central moves. Half of the cycle runs from one to
  the other, and an extra edge leads back, or a hub where there are more pivots to choose from.
- It reverses a path, about one pivot. Half of the path runs from there to an end,
  and two hubs lead back.

In the first case the converse can fail: a cycle of the quotient may lift to several loops. Each orbit is
named by one of its squares, and an edge is *twisted* if it leads from that square to an odd image of the other
orbit's. The lift is in one piece exactly when the cycle has an odd number of twisted edges. If the
symmetry swaps the colours, the length of the cycle already settles that.

See Knuth, The Art of Computer Programming, pre-fascicle 8A, exercises 133 to 139.
"""

cimport cython
from libc.string cimport memset

from knightcore.model cimport NONE, period_of
from knightcore.runtime cimport spend

cdef enum:
    FEWEST_SQUARES = 16  # A smaller board can fold to a loop, or to two vertices.


cdef list quotients_of(Edges whole):
    """One for each way in which the symmetry can act, with the decisions of `whole`, which are settled.

    There is none where the board is too small to fold.
    """
    cdef list quotients = []
    if whole.graph.image != NULL and whole.graph.squares >= FEWEST_SQUARES:
        for fold in folds_of(whole.graph):
            quotients.append(Quotient(whole, fold))
    return quotients


cdef Quotient quotient_of(Edges whole):
    """One that has all the tours, or None."""
    cdef list quotients = quotients_of(whole)
    return quotients[0] if len(quotients) == 1 else None


@cython.final
cdef class Quotient:
    def __init__(self, Edges whole not None, int fold):
        cdef Folding folding = Folding(whole.graph, whole.budget, fold)
        self.whole, self.is_shifted = whole, fold == SHIFTED
        self.graph = folding.folded_graph()
        self.arena = Arena()
        self.origin = self.arena.ints(2 * folding.count + 1)
        self.whole_links = self.arena.ints(2 * whole.graph.size)
        with nogil:
            folding.label_arcs(self.graph, self.origin)
        self.edges = Edges(whole.graph.problem, whole.budget, self.graph)
        with nogil:
            self.follow()

    cdef int follow(self) except -1 nogil:
        """Copy the whole board's decisions, and settle them. Returns whether they can still hold."""
        cdef int32_t arc
        cdef int state
        self.edges.undo(0)
        for arc in range(self.graph.first[self.graph.size]):
            state = IN if self.origin[arc] == NONE else self.whole.state[self.origin[arc]]
            if state == IN:
                self.edges.take(arc)
            elif state == OUT:
                self.edges.rule_out(arc)
            spend(self.edges.budget, 1)
        if self.is_shifted and has_central_move(self.whole):
            self.edges.culprit = 0
        return self.edges.settle_everywhere()

    cdef bint lifts_in_one_piece(self, const int32_t* links) noexcept nogil:
        """`links` holds two arcs for each vertex, so it names each edge twice."""
        cdef int64_t place, twisted_arcs = 0
        if self.graph.twisted == NULL:
            return True
        for place in range(2 * self.graph.size):
            twisted_arcs += self.graph.twisted[links[place]]
        return twisted_arcs // 2 % 2

    cdef void lift(self, const int32_t* links, int32_t* whole_links) noexcept nogil:
        """Unfold a set of cycles that covers the quotient into one that covers the board."""
        cdef int32_t place, arc
        memset(whole_links, NONE, 2 * sizeof(int32_t) * self.whole.graph.size)
        for place in range(2 * self.graph.size):
            arc = self.origin[links[place]]
            while arc != NONE and add_link(self.whole.graph, whole_links, arc):
                add_link(self.whole.graph, whole_links, self.whole.graph.twin[arc])
                arc = self.whole.graph.image[arc]

    cdef bint write_path(self, const int32_t* links, int32_t* path) noexcept nogil:
        """Write the tour that a Hamiltonian cycle stands for. Returns False if it stands for none."""
        if not self.lifts_in_one_piece(links):
            return False
        self.lift(links, self.whole_links)
        self.whole.graph.write_path(self.whole_links, path)
        return True


cdef bint has_central_move(Edges whole) noexcept nogil:
    """Whether one is in. Only a tour that is reversed has any."""
    cdef int32_t vertex, place
    if period_of(whole.graph.problem.symmetry) == 4:
        return False
    for vertex in range(whole.graph.squares):
        for place in range(2 - whole.need[vertex]):
            if whole.graph.head[whole.links[2 * vertex + place]] == image_of_vertex(whole.graph, vertex):
                return True
    return False


cdef inline bint add_link(Graph graph, int32_t* links, int32_t arc) noexcept nogil:
    """Returns whether the arc is new."""
    cdef int32_t* own = links + 2 * tail(graph, arc)
    if own[0] == arc or own[1] == arc:
        return False
    assert own[1] == NONE
    own[own[0] != NONE] = arc
    return True
