"""The first tour in a move order, found by asking the exact search before each step."""

from libc.stdint cimport int32_t

from knightcore.exact cimport OUT, ExactSearch, arc_between
from knightcore.model cimport NONE, Order, Problem, order_of, square_after
from knightcore.runtime cimport Arena, Budget, new_path, squares_of

from knightcore.runtime.outcomes import Stopped


def first_in_order(Problem problem not None, moves, Budget budget not None):
    """The tour that the literal search would find, or None. The problem pins only its start."""
    cdef ExactSearch search = ExactSearch(problem, budget)
    cdef Order order = order_of(moves)
    cdef bytes path = new_path(problem.board.length)
    cdef int32_t* squares = squares_of(path)
    cdef Arena arena = Arena()
    cdef int32_t* witness = arena.ints(2 * search.graph.size)
    cdef int32_t steps = 1
    cdef bint found
    squares[0] = problem.start
    try:
        with nogil:
            found = search.can_complete()
            keep_witness(search, witness)
            while found and steps < search.graph.squares:
                squares[steps] = next_square(search, &order, squares + steps - 1, steps > 1, witness)
                steps += 1
    except Stopped as stopped:
        stopped.path = path[:4 * <Py_ssize_t>steps]
        raise
    return path if found else None


cdef inline void keep_witness(ExactSearch search, int32_t* witness) noexcept nogil:
    cdef int32_t place
    for place in range(2 * search.graph.size):
        witness[place] = search.cover.links[place]


cdef int32_t next_square(
    ExactSearch search, const Order* order, const int32_t* here, bint has_previous, int32_t* witness
) except -2 nogil:
    """Take the first move that a tour follows. The witness is a tour that extends the walk so far."""
    cdef int32_t vertex = search.graph.vertex_of[here[0]], square, arc, mark
    cdef int move
    for move in range(8):
        square = square_after(search.graph.problem.board, here[0], order, move)
        if square == NONE or (has_previous and square == (here - 1)[0]):
            continue
        arc = arc_between(search.graph, vertex, search.graph.vertex_of[square])
        if search.edges.state[arc] == OUT:
            continue
        mark = search.edges.top
        search.edges.take(arc)
        if arc == witness[2 * vertex] or arc == witness[2 * vertex + 1]:
            search.edges.settle()
            return square
        if search.can_complete():
            keep_witness(search, witness)
            return square
        search.edges.undo(mark)
        search.edges.rule_out(arc)
        search.edges.settle()
    return NONE  # Never reached: the witness's move is among the eight.
