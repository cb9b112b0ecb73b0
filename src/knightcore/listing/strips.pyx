"""Narrow boards, where the exact search can get lost, but a diagram takes time linear in the length.

The search is usually far quicker, so it goes first. Only once it has spent what a diagram might cost
do the two take turns.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t

from knightcore.exact cimport Edges, search_path
from knightcore.model cimport Board, Order, Problem, is_free, is_knights_rectangle, order_of
from knightcore.runtime cimport Arena, Budget, MemoryLimit, new_path, squares_of

from knightcore.runtime.system import free_memory

cdef enum:
    WIDEST_STRIP = 5
    FIRST_TURN = 1 << 18
    TURN_PER_SQUARE = 64  # Where the breadth is 3. Each line more multiplies it by 16.
    STRIP_BYTES = 512 << 20
    STRIP_BYTES_PER_SQUARE = 16 << 10


cdef int32_t breadth_of(Board board) except -1:
    """The most free squares in any line across the board."""
    if is_knights_rectangle(board):
        return min(board.rows, board.cols)
    cdef Arena arena = Arena()
    cdef int32_t* in_col = arena.ints(board.cols)
    cdef int32_t row, col, in_row, widest_row = 0, widest_col = 0
    for row in range(board.rows):
        in_row = 0
        for col in range(board.cols):
            in_row += is_free(board, row * board.cols + col)
            in_col[col] += is_free(board, row * board.cols + col)
            widest_col = max(widest_col, in_col[col])
        widest_row = max(widest_row, in_row)
        if min(widest_row, widest_col) > WIDEST_STRIP:
            break
    return min(widest_row, widest_col)


cdef int64_t first_turn_on(Problem problem) except -1:
    """The work after which a search should let a diagram try, or 0 where the problem does not suit one."""
    cdef int32_t breadth = breadth_of(problem.board)
    if breadth > WIDEST_STRIP or problem.symmetry:
        return 0
    return FIRST_TURN + (<int64_t>problem.board.length * TURN_PER_SQUARE << 4 * max(breadth - 3, 0))


cdef MemoryLimit memory_for_strip(Board board):
    return MemoryLimit(min(STRIP_BYTES + <int64_t>board.length * STRIP_BYTES_PER_SQUARE, free_memory() // 4 * 3))


@cython.final
@cython.internal
cdef class Rival:
    """The diagram that takes turns with one search. The turns double, since the search may start afresh at each."""

    cdef Budget budget
    cdef int64_t work  # Of a turn.
    cdef Stages stages

    def __init__(self, Budget budget not None, int64_t first_turn):
        self.budget, self.work = budget, first_turn

    cdef bint wins(self, Edges edges) except -1:
        """Take a turn. Returns whether the diagram of the cycles that keep the settled `edges` is ready."""
        if self.stages is None:
            self.stages = Stages(edges, memory_for_strip(edges.graph.problem.board))
        with Turn(self.budget, 2 * self.work):
            if self.stages.reach(CYCLES):
                return True
        self.work *= 2
        if self.stages.failure is not None:
            self.stages, self.work = None, INT64_MAX
        return False


cdef object search_or_sweep(object search, Problem problem, Budget budget):
    """What `search()` returns, or a diagram that is not empty if that is ready sooner. None if there is no tour."""
    cdef int64_t first_turn = first_turn_on(problem)
    if not first_turn:
        return search()
    cdef Rival rival = Rival(budget, first_turn)
    cdef Edges edges = None
    while True:
        with Turn(budget, rival.work):
            return search()
        if edges is None:
            edges = Edges(problem, budget)
            if not edges.settle_everywhere():
                return None
        if rival.wins(edges):
            return None if is_empty(rival.stages.diagram) else rival.stages.diagram


def find_path(Problem problem not None, Budget budget not None, uint64_t seed):
    """A tour that keeps the problem's ends and runs of pins, or None. It does not count steps."""
    found = search_or_sweep(lambda: search_path(problem, budget, seed), problem, budget)
    if not isinstance(found, Diagram):
        return found
    cdef Plan plan = (<Diagram>found).plan
    cdef UniformPaths paths = UniformPaths(found)
    cdef Arena arena = Arena()
    cdef int32_t* links = plan.new_links(arena)
    cdef bytes path = new_path(problem.board.length)
    cdef int32_t* squares = squares_of(path)
    cdef uint64_t rng = seed
    with nogil:
        while not paths.draw(&rng, links):
            pass
        plan.graph.write_path(links, squares)
    return path


def find_in_order(object search, Problem problem not None, moves, Budget budget not None):
    """The first tour in a move order, or None. `search()` returns the same, if it ends."""
    found = search_or_sweep(search, problem, budget)
    if not isinstance(found, Diagram):
        return found
    cdef Narrowing narrowing = Narrowing(found)
    cdef Order order = order_of(moves)
    cdef bytes path = new_path(problem.board.length)
    cdef int32_t* squares = squares_of(path)
    with nogil:
        narrowing.walk_in_order(&order, squares)
    return path
