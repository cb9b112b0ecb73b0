"""A graph in compressed rows. It knows nothing of how a piece moves."""

cimport cython
from libc.stdint cimport INT32_MAX

from knightcore.runtime cimport spend


@cython.final
cdef class Graph:
    cdef int connect(self, const Edge* edges, int32_t count, int32_t* arcs, Budget budget) except -1 nogil:
        """Give a new graph its edges, which are sorted. Each gets its arc from low to high written to `arcs`."""
        cdef int32_t index, vertex, arc, back
        cdef int32_t* next_arc = self.ties
        for index in range(count):
            assert edges[index].low < edges[index].high
            self.first[edges[index].low + 1] += 1
            self.first[edges[index].high + 1] += 1
            spend(budget, 1)
        for vertex in range(self.size):
            self.first[vertex + 1] += self.first[vertex]
            next_arc[vertex] = self.first[vertex]
        for index in range(count):
            arc, back = next_arc[edges[index].low], next_arc[edges[index].high]
            next_arc[edges[index].low] += 1
            next_arc[edges[index].high] += 1
            self.head[arc], self.head[back] = edges[index].high, edges[index].low
            self.twin[arc], self.twin[back] = back, arc
            arcs[index] = arc
            spend(budget, 2)
        return 0

    cdef void tie(self, const int32_t* links) noexcept nogil:
        """`links` holds two arcs for each vertex. A walk along `ties` misses the cache far less often."""
        cdef Py_ssize_t vertex
        for vertex in range(self.size):
            self.ties[vertex] = self.head[links[2 * vertex]] ^ self.head[links[2 * vertex + 1]]

    cdef void write_path(self, const int32_t* links, int32_t* path) noexcept nogil:
        """Write the squares of a Hamiltonian cycle of a whole board, beginning and ending as the problem asks."""
        cdef int32_t vertex = 0
        cdef Py_ssize_t count, step = 0, stride = 1
        if self.problem.start != NONE:
            vertex = self.vertex_of[self.problem.start]
        elif self.problem.end != NONE:
            vertex = self.vertex_of[self.problem.end]
            step, stride = self.squares - 1, -1
        elif self.size > self.squares:
            vertex = min(self.head[links[2 * self.squares]], self.head[links[2 * self.squares + 1]])
        self.tie(links)

        # Walk away from the higher neighbour, which is the hub if there is one, unless the pins say otherwise.
        cdef int32_t previous = max(self.head[links[2 * vertex]], self.head[links[2 * vertex + 1]])
        if self.last != NONE:
            previous = self.last
        elif self.second != NONE:
            previous = self.ties[vertex] ^ self.second
        for count in range(self.squares):
            path[step + count * stride] = self.square_of[vertex]
            vertex, previous = self.ties[vertex] ^ previous, vertex


cdef Graph new_graph(Problem problem, int32_t squares, int hubs, int64_t most_arcs):
    """A graph with no edges yet."""
    if most_arcs > INT32_MAX:
        raise MemoryError("the graph of this board is too large to search")
    cdef Graph graph = Graph.__new__(Graph)
    graph.problem = problem
    graph.squares = squares
    graph.size = squares + hubs
    graph.second = graph.last = NONE
    graph.arena = Arena()
    graph.first = graph.arena.ints(graph.size + 1)
    graph.head = graph.arena.ints(most_arcs)
    graph.twin = graph.arena.ints(most_arcs)
    graph.square_of = graph.arena.ints(graph.size)
    graph.ties = graph.arena.ints(graph.size)
    return graph
