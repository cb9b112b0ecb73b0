"""Makes the graph of a quotient: see quotient.pyx."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from knightcore.model cimport (
    NONE,
    Board,
    Problem,
    count_central_moves,
    count_fixed_squares,
    image_of,
    must_reverse_cycles,
    period_of,
    swaps_colours,
    sweeps_by_rows,
)
from knightcore.runtime cimport Arena, Budget, spend


cdef enum Fold:
    # How half a tour becomes a cycle.
    SHIFTED  # It is one already, and has no pivot.
    TWO_PIVOTS  # An edge may lead back from the board's one pivot to its other.
    ANY_PIVOTS  # A hub leads back.
    PIVOT_AND_END  # Two hubs do.


cdef tuple folds_of(Graph whole):
    """Each tour has just one of these."""
    cdef Board board = whole.problem.board
    cdef int symmetry = whole.problem.symmetry
    cdef int32_t ends[2]
    if whole.size > whole.squares:
        return (PIVOT_AND_END,)
    cdef int central = count_central_moves(board, symmetry, ends)
    if central == 0:
        return (TWO_PIVOTS,) if count_fixed_squares(board, symmetry) else (SHIFTED,)
    if central == 2 and swaps_colours(board, symmetry):
        return (TWO_PIVOTS,)
    if must_reverse_cycles(board, symmetry):
        return (ANY_PIVOTS,)
    if central == 1:
        return (SHIFTED,)
    return ANY_PIVOTS, SHIFTED


@cython.final
@cython.internal
cdef class Folding:
    """The orbits of a board, and the sorted list of the edges between them."""

    cdef Graph whole
    cdef Budget budget
    cdef Arena arena
    cdef int32_t orbits
    cdef Fold fold
    cdef int hubs
    cdef int32_t* orbit_of  # By vertex of the whole board: its orbit,
    cdef uint8_t* is_odd  # and whether it is an odd image of the vertex that names the orbit.
    cdef int32_t* name_of  # By orbit: that vertex.
    cdef int32_t count
    cdef Edge* edges
    cdef int32_t* origins  # By edge: its arc on the whole board, from the vertex that names its low orbit,
    cdef int32_t* arcs  # and its arc in the quotient.

    def __init__(self, Graph whole not None, Budget budget not None, Fold fold):
        self.whole, self.budget, self.fold = whole, budget, fold
        self.hubs = 2 if fold == PIVOT_AND_END else fold == ANY_PIVOTS
        self.arena = Arena()
        self.orbit_of = self.arena.ints(whole.squares)
        self.is_odd = self.arena.flags(whole.squares)
        self.name_of = self.arena.ints(whole.squares)
        with nogil:
            self.find_orbits()
        cdef int64_t most_edges = <int64_t>self.orbits * (whole.problem.board.max_degree + 2) + 1
        self.edges = <Edge*>self.arena.zeros(most_edges, sizeof(Edge))
        self.origins = self.arena.ints(most_edges)
        self.arcs = self.arena.ints(most_edges)
        with nogil:
            self.list_edges()

    cdef Graph folded_graph(self):
        cdef Problem problem = self.whole.problem
        cdef Graph graph = new_graph(problem, self.orbits, self.hubs, 2 * <int64_t>self.count + 1)
        cdef int32_t orbit
        if self.fold == SHIFTED and not swaps_colours(problem.board, problem.symmetry):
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
        cdef int32_t pivot_hub = self.orbits, end_hub = self.orbits + 1, other_pivot = NONE
        cdef int32_t orbit, vertex, image, central
        for orbit in range(self.orbits):
            vertex = self.name_of[orbit]
            image = image_of_vertex(self.whole, vertex)
            self.list_moves(orbit, image == vertex, end_hub)
            spend(self.budget, 16)

            central = arc_between(self.whole, vertex, image) if self.fold != SHIFTED else NONE
            if image != vertex and central == NONE:
                continue
            if self.hubs:
                self.insert_edge(orbit, pivot_hub, central)
            elif other_pivot != NONE:
                self.insert_edge(other_pivot, orbit, central)
            other_pivot = orbit
        if self.hubs == 2:
            self.insert_edge(pivot_hub, end_hub, arc_between(self.whole, self.whole.squares, self.whole.size - 1))
        return 0

    cdef void list_moves(self, int32_t orbit, bint is_fixed, int32_t end_hub) noexcept nogil:
        """Those to later orbits, and the way to the hub where the path may end here."""
        cdef int32_t arc, other, vertex = self.name_of[orbit]
        for arc in range(self.whole.first[vertex], self.whole.first[vertex + 1]):
            other = self.whole.head[arc]
            if other >= self.whole.squares:
                self.insert_edge(orbit, end_hub, arc)
            elif is_fixed and self.is_odd[other]:
                continue  # A fixed square reaches each orbit by a move and by its image, which are one edge.
            elif self.orbit_of[other] > orbit:
                self.insert_edge(orbit, self.orbit_of[other], arc)

    cdef void insert_edge(self, int32_t low, int32_t high, int32_t origin) noexcept nogil:
        """Edges come nearly in order, so each moves back only a few places."""
        cdef int32_t place = self.count
        while place and comes_before(Edge(low, high), self.edges[place - 1]):
            self.edges[place] = self.edges[place - 1]
            self.origins[place] = self.origins[place - 1]
            place -= 1
        self.edges[place] = Edge(low, high)
        self.origins[place] = origin
        self.count += 1


cdef inline bint comes_before(Edge one, Edge other) noexcept nogil:
    return one.low < other.low or (one.low == other.low and one.high < other.high)


cdef bint names_its_orbit(Board board, int symmetry, int32_t square) noexcept nogil:
    """The first square along the board's long side does. A move then spans few lines, as a sweep needs."""
    cdef int32_t image = image_of(board, symmetry, square)
    while image != square:
        if rank_along(board, image) < rank_along(board, square):
            return False
        image = image_of(board, symmetry, image)
    return True


cdef inline int32_t rank_along(Board board, int32_t square) noexcept nogil:
    return square if sweeps_by_rows(board) else square % board.cols * board.rows + square // board.cols
