"""The quotient of a board by a symmetry: a square and its images, an *orbit*, become one vertex.

A symmetry acts on a tour in one of three ways, and each makes the tour a Hamiltonian cycle of the quotient.

- It moves a cycle along by a half or a quarter of its length. That part of the cycle meets every orbit once.
- It reverses a cycle, about two fixed squares or two central moves. Half of the cycle runs from one to
  the other, and an extra edge leads back.
- It reverses a path, about one fixed square or central move. Half of the path runs from there to an end,
  and two hubs lead back.

In the first case the converse can fail: a cycle of the quotient may lift to several loops. Each orbit is
named by one of its squares, and an edge is *twisted* if it leads from that square to an odd image of the other
orbit's. The lift is in one piece exactly when the cycle has an odd number of twisted edges. If the
symmetry swaps the colours, the length of the cycle already settles that.

See Knuth, The Art of Computer Programming, pre-fascicle 8A, exercises 133 to 139.
"""

cimport cython
from libc.string cimport memset

from knightcore.model cimport Board, count_fixed_squares, image_of, period_of, swaps_colours
from knightcore.runtime cimport spend

cdef enum:
    FEWEST_SQUARES = 16  # A smaller board can fold to a loop, or to two vertices.
    EDGES_PER_ORBIT = 10  # At most: eight moves and two hubs.


cdef Quotient quotient_of(Edges whole):
    """With the decisions of `whole`, which are settled. None with no symmetry, and on a tiny board."""
    if whole.graph.image == NULL or whole.graph.squares < FEWEST_SQUARES:
        return None
    return Quotient(whole)


@cython.final
cdef class Quotient:
    def __init__(self, Edges whole not None):
        cdef Folding folding = Folding(whole.graph, whole.budget)
        self.whole = whole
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


cdef inline bint add_link(Graph graph, int32_t* links, int32_t arc) noexcept nogil:
    """Returns whether the arc is new."""
    cdef int32_t* own = links + 2 * tail(graph, arc)
    if own[0] == arc or own[1] == arc:
        return False
    assert own[1] == NONE
    own[own[0] != NONE] = arc
    return True


@cython.final
@cython.internal
cdef class Folding:
    """The orbits of a board, and the sorted list of the edges between them."""

    cdef Graph whole
    cdef Budget budget
    cdef Arena arena
    cdef int32_t orbits
    cdef int32_t* orbit_of  # By vertex of the whole board: its orbit,
    cdef uint8_t* is_odd  # and whether it is an odd image of the vertex that names the orbit.
    cdef int32_t* name_of  # By orbit: that vertex.
    cdef int32_t count
    cdef Edge* edges
    cdef int32_t* origins  # By edge: its arc on the whole board, from the vertex that names its low orbit,
    cdef int32_t* arcs  # and its arc in the quotient.

    def __init__(self, Graph whole not None, Budget budget not None):
        self.whole, self.budget = whole, budget
        self.arena = Arena()
        self.orbit_of = self.arena.ints(whole.squares)
        self.is_odd = self.arena.flags(whole.squares)
        self.name_of = self.arena.ints(whole.squares)
        with nogil:
            self.find_orbits()
        cdef int64_t most_edges = <int64_t>self.orbits * EDGES_PER_ORBIT
        self.edges = <Edge*>self.arena.zeros(most_edges, sizeof(Edge))
        self.origins = self.arena.ints(most_edges)
        self.arcs = self.arena.ints(most_edges)
        with nogil:
            self.list_edges()

    cdef Graph folded_graph(self):
        cdef Problem problem = self.whole.problem
        cdef bint is_path = self.whole.size > self.whole.squares
        cdef Graph graph = new_graph(problem, self.orbits, 2 * is_path, 2 * <int64_t>self.count + 1)
        cdef int32_t orbit
        if not (
            is_path
            or swaps_colours(problem.board, problem.symmetry)
            or count_fixed_squares(problem.board, problem.symmetry)
        ):
            graph.twisted = graph.arena.flags(2 * <int64_t>self.count + 1)
        with nogil:
            for orbit in range(self.orbits):
                graph.square_of[orbit] = self.whole.square_of[self.name_of[orbit]]
            graph.connect(self.edges, self.count, self.arcs, self.budget)
        return graph

    cdef int label_arcs(self, Graph graph, int32_t* origin) except -1 nogil:
        cdef int32_t edge, arc, back
        for edge in range(self.count):
            arc = self.arcs[edge]
            back = graph.twin[arc]
            origin[arc] = origin[back] = self.origins[edge]
            if graph.twisted != NULL:
                graph.twisted[arc] = graph.twisted[back] = self.is_odd[self.whole.head[origin[arc]]]
            spend(self.budget, 1)
        return 0

    cdef int find_orbits(self) except -1 nogil:
        cdef int32_t vertex, member
        cdef int power
        for vertex in range(self.whole.squares):
            spend(self.budget, 4)
            if not names_its_orbit(self.whole.problem.board, self.whole.problem.symmetry, self.whole.square_of[vertex]):
                continue
            member = vertex
            for power in range(1, period_of(self.whole.problem.symmetry) + 1):
                member = image_of_vertex(self.whole, member)
                self.orbit_of[member] = self.orbits
                self.is_odd[member] = power % 2
            self.name_of[self.orbits] = vertex
            self.orbits += 1
        return 0

    cdef int list_edges(self) except -1 nogil:
        """A *pivot* is an orbit that a tour can be reversed about: a fixed square, or the ends of a central move."""
        cdef bint is_path = self.whole.size > self.whole.squares, is_fixed
        cdef int32_t pivot_hub = self.orbits, end_hub = self.orbits + 1, first_pivot = NONE
        cdef int32_t orbit, vertex, image, arc, other, central
        for orbit in range(self.orbits):
            vertex = self.name_of[orbit]
            image = image_of_vertex(self.whole, vertex)
            is_fixed = image == vertex
            for arc in range(self.whole.first[vertex], self.whole.first[vertex + 1]):
                other = self.whole.head[arc]
                if other >= self.whole.squares:
                    self.insert_edge(orbit, end_hub, arc)
                # A fixed square reaches each orbit by a move and by its image, which are one edge.
                elif self.orbit_of[other] > orbit and not (is_fixed and self.is_odd[other]):
                    self.insert_edge(orbit, self.orbit_of[other], arc)
            spend(self.budget, 16)

            central = arc_between(self.whole, vertex, image) if period_of(self.whole.problem.symmetry) == 2 else NONE
            if not is_fixed and central == NONE:
                continue
            if is_path:
                self.insert_edge(orbit, pivot_hub, central)
            elif first_pivot != NONE:
                self.insert_edge(first_pivot, orbit, central)
            first_pivot = orbit
        if is_path:
            self.insert_edge(pivot_hub, end_hub, arc_between(self.whole, self.whole.squares, self.whole.size - 1))
        return 0

    cdef void insert_edge(self, int32_t low, int32_t high, int32_t origin) noexcept nogil:
        """Edges come nearly in order, so each moves back only a few places."""
        cdef int32_t place = self.count
        while place and (self.edges[place - 1].low > low or (
            self.edges[place - 1].low == low and self.edges[place - 1].high > high
        )):
            self.edges[place] = self.edges[place - 1]
            self.origins[place] = self.origins[place - 1]
            place -= 1
        self.edges[place] = Edge(low, high)
        self.origins[place] = origin
        self.count += 1


cdef bint names_its_orbit(Board board, int symmetry, int32_t square) noexcept nogil:
    """The first square along the board's long side does. A move then spans two lines at most, as a sweep needs."""
    cdef int32_t image = image_of(board, symmetry, square)
    while image != square:
        if rank_along(board, image) < rank_along(board, square):
            return False
        image = image_of(board, symmetry, image)
    return True


cdef inline int32_t rank_along(Board board, int32_t square) noexcept nogil:
    return square if board.rows >= board.cols else square % board.cols * board.rows + square // board.cols
