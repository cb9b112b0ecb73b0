"""A shape whose squares can be dropped and restored, under a cycle cover of the board's graph.

A dropped square has all its edges out, and needs none, so the cover and the merger pass it by.
A square may come back at any time, so these states are written directly, and the trail of decisions stays empty.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from knightcore.exact cimport OUT, UNDECIDED, Cover, Edges, Graph, Merger, give_up, is_used, note_short
from knightcore.model cimport NONE, Board, square_at
from knightcore.runtime cimport Arena, Budget, spend

cdef enum:
    NO_LINK_WANTED = -2  # In both places of a dropped square, so that it is never short.


@cython.final
@cython.internal
cdef class TrimmedShape:
    cdef Graph graph  # It has no hubs.
    cdef Edges edges  # Its `options` count the kept neighbours of each square.
    cdef Cover cover
    cdef Merger merger
    cdef Budget budget
    cdef Arena arena
    cdef int32_t size  # The squares that are kept.
    cdef uint8_t* on_outline  # By vertex, as are those below.
    cdef uint8_t* drops  # How often it was dropped. After the second time it stays out.
    cdef uint8_t* stalemates  # How often it was in a crowd that was short of just one link.
    cdef uint8_t* resisted  # The rounds in which it was on a cycle that stayed apart.
    cdef int32_t* outlasted  # The widest reach that left its shortage unsettled.
    cdef int32_t* put_off  # A list of such squares.

    def __init__(self, Graph graph not None, Budget budget not None, uint64_t seed):
        self.graph, self.budget, self.size = graph, budget, graph.size
        self.edges = Edges(graph.problem, budget, graph)
        self.cover = Cover(self.edges)
        self.merger = Merger(self.cover, seed)
        self.arena = Arena()
        self.on_outline = self.arena.flags(graph.size)
        self.drops = self.arena.flags(graph.size)
        self.stalemates = self.arena.flags(graph.size)
        self.resisted = self.arena.flags(graph.size)
        self.outlasted = self.arena.ints(graph.size)
        self.put_off = self.arena.ints(graph.size)
        cdef int32_t vertex
        with nogil:
            for vertex in range(graph.size):
                self.on_outline[vertex] = is_on_outline(graph.problem.board, graph.square_of[vertex])
                spend(budget, 2)

    cdef inline bint is_kept(self, int32_t vertex) noexcept nogil:
        return self.edges.need[vertex] != 0

    cdef inline void set_state(self, int32_t arc, uint8_t state) noexcept nogil:
        self.edges.state[arc] = self.edges.state[self.graph.twin[arc]] = state

    cdef void cut(self, int32_t link) noexcept nogil:
        """Give up a link. The square that it led to has a new shortage, which no search has tried yet."""
        give_up(self.cover, link)
        self.outlasted[self.graph.head[link]] = 0

    cdef void drop(self, int32_t vertex) noexcept nogil:
        cdef int32_t* options = self.edges.options
        cdef int32_t arc
        assert self.is_kept(vertex)
        for arc in range(self.graph.first[vertex], self.graph.first[vertex + 1]):
            if is_used(self.cover, vertex, arc):
                self.cut(arc)
            self.set_state(arc, OUT)
            options[self.graph.head[arc]] -= 1
        self.edges.need[vertex] = 0
        self.cover.links[2 * vertex] = self.cover.links[2 * vertex + 1] = NO_LINK_WANTED
        self.cover.shortage -= 1
        self.size -= 1
        self.drops[vertex] += 1

    cdef void restore(self, int32_t vertex) noexcept nogil:
        cdef int32_t* options = self.edges.options
        cdef int32_t arc
        for arc in range(self.graph.first[vertex], self.graph.first[vertex + 1]):
            if self.is_kept(self.graph.head[arc]):
                self.set_state(arc, UNDECIDED)
            options[self.graph.head[arc]] += 1
        self.edges.need[vertex] = 2
        self.cover.links[2 * vertex] = self.cover.links[2 * vertex + 1] = NONE
        self.cover.shortage += 1
        self.size += 1
        self.outlasted[vertex] = 0
        note_short(self.cover, vertex)


cdef inline bint is_on_outline(Board board, int32_t square) noexcept nogil:
    cdef int32_t row = square // board.cols, col = square % board.cols
    if square_at(board, row - 1, col) == NONE or square_at(board, row + 1, col) == NONE:
        return True
    return square_at(board, row, col - 1) == NONE or square_at(board, row, col + 1) == NONE
