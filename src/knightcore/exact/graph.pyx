"""The knight's graph of a problem."""

cimport cython
from libc.stdint cimport INT32_MAX, int64_t

from knightcore.model cimport CLOSED, Board, colour_of, ends_agree, is_free
from knightcore.runtime cimport Budget, require_memory, spend

cdef enum:
    ARCS_PER_SQUARE = 10  # Eight moves, and the way to a hub and back.
    BYTES_PER_SQUARE = 240  # What the graph and the searches on it take together.


@cython.final
cdef class Graph:
    def __init__(self, Problem problem not None, Budget budget not None):
        """The problem has passed the quick proofs, and has at least two squares."""
        cdef Board board = problem.board
        cdef bint bare = problem.closure == CLOSED and problem.start == NONE and problem.end == NONE
        cdef int64_t most_arcs = <int64_t>board.length * ARCS_PER_SQUARE + 2
        require_memory(<int64_t>board.length * BYTES_PER_SQUARE + <int64_t>board.area * 4)
        if most_arcs > INT32_MAX:
            raise MemoryError("the graph of this board is too large to search")
        self.problem = problem
        self.squares = board.length
        self.size = self.squares + (0 if bare else 2 - board.length % 2)
        self.arena = Arena()
        self.first = self.arena.ints(self.size + 1)
        self.head = self.arena.ints(most_arcs)
        self.twin = self.arena.ints(most_arcs)
        self.side = self.arena.flags(self.size)
        self.square_of = self.arena.ints(self.size)
        self.vertex_of = self.arena.ints(board.area)
        self.ties = self.arena.ints(self.size)
        with nogil:
            number_vertices(self, budget)
            list_arcs(self, budget)
            pair_arcs(self, self.ties, budget)

    cdef void tie(self, const int32_t* links) noexcept nogil:
        """`links` holds two arcs for each vertex. A walk along `ties` misses the cache far less often."""
        cdef Py_ssize_t vertex
        for vertex in range(self.size):
            self.ties[vertex] = self.head[links[2 * vertex]] ^ self.head[links[2 * vertex + 1]]

    cdef void write_path(self, const int32_t* links, int32_t* path) noexcept nogil:
        """Write the squares of a Hamiltonian cycle, beginning and ending as the problem asks."""
        cdef int32_t start = self.problem.start, end = self.problem.end
        cdef int32_t vertex, previous
        cdef Py_ssize_t count, step = 0, stride = 1
        if start != NONE:
            vertex = self.vertex_of[start]
        elif end != NONE:
            vertex, step, stride = self.vertex_of[end], self.squares - 1, -1
        elif self.size > self.squares:
            vertex = min(self.head[links[2 * self.squares]], self.head[links[2 * self.squares + 1]])
        else:
            vertex = 0
        previous = max(self.head[links[2 * vertex]], self.head[links[2 * vertex + 1]])
        self.tie(links)
        for count in range(self.squares):
            path[step + count * stride] = self.square_of[vertex]
            vertex, previous = self.ties[vertex] ^ previous, vertex


cdef int number_vertices(Graph graph, Budget budget) except -1 nogil:
    cdef int32_t square, vertex = 0
    for square in range(graph.problem.board.area):
        if is_free(graph.problem.board, square):
            graph.vertex_of[square] = vertex
            graph.square_of[vertex] = square
            graph.side[vertex] = colour_of(graph.problem.board, square)
            vertex += 1
        spend(budget, 1)
    if graph.size == vertex + 1:
        graph.side[vertex] = graph.problem.board.of_colour[1] < graph.problem.board.of_colour[0]
    elif graph.size == vertex + 2:
        graph.side[vertex + 1] = 1
    return 0


cdef int32_t hub_of(Graph graph, int32_t vertex) noexcept nogil:
    """The hub that a square is adjacent to, or NONE where the path cannot end on it."""
    cdef int32_t hub, square = graph.square_of[vertex], start = graph.problem.start, end = graph.problem.end
    cdef int32_t other_end = start if start != NONE else end
    if square != start and square != end:
        if (start != NONE and end != NONE) or not ends_agree(graph.problem, square, other_end):
            return NONE
        if other_end != NONE and graph.side[vertex] ^ graph.side[graph.vertex_of[other_end]] == graph.squares % 2:
            return NONE
    for hub in range(graph.squares, graph.size):
        if graph.side[hub] != graph.side[vertex]:
            return hub
    return NONE


cdef int list_arcs(Graph graph, Budget budget) except -1 nogil:
    cdef int32_t reached[8]
    cdef int32_t vertex, hub, index, arc = 0
    for vertex in range(graph.squares):
        for index in range(graph.problem.board.neighbours(graph.square_of[vertex], reached)):
            graph.head[arc] = graph.vertex_of[reached[index]]
            arc += 1
        hub = hub_of(graph, vertex)
        if hub != NONE:
            graph.head[arc] = hub
            arc += 1
        graph.first[vertex + 1] = arc
        spend(budget, 8)
    for hub in range(graph.squares, graph.size):
        for vertex in range(graph.squares):
            index = graph.first[vertex + 1] - 1
            if index >= graph.first[vertex] and graph.head[index] == hub:
                graph.head[arc] = vertex
                arc += 1
        if graph.size == graph.squares + 2:
            graph.head[arc] = 2 * graph.squares + 1 - hub
            arc += 1
        graph.first[hub + 1] = arc
    return 0


cdef int pair_arcs(Graph graph, int32_t* paired, Budget budget) except -1 nogil:
    """Arcs are sorted, so each vertex meets its lower neighbours in the order of its own arcs."""
    cdef int32_t vertex, other, arc, back
    for vertex in range(graph.size):
        for arc in range(graph.first[vertex] + paired[vertex], graph.first[vertex + 1]):
            other = graph.head[arc]
            back = graph.first[other] + paired[other]
            paired[other] += 1
            graph.twin[arc], graph.twin[back] = back, arc
        spend(budget, 4)
    return 0
