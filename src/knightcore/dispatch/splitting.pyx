"""Divides a problem's tours among prefixes."""

from libc.stdint cimport int32_t, int64_t

from knightcore.model cimport CLOSED, MOST_MOVES, Board, Problem, is_free
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, require_memory, spend

from collections import deque

from knightcore.runtime import Turn

cdef enum:
    # A prefix is dropped if it is shown to have no tour within this work, on a board up to this area.
    PROOF_WORK = 1 << 18
    PROOF_AREA = 1024
    BYTES_PER_PREFIX_SQUARE = 128  # Of a prefix, as Python holds it.


def split(Problem problem not None, int64_t parts, Budget budget not None):
    """At least `parts` tuples of squares where there are that many. Each tour begins with just one."""
    cdef Board board = problem.board
    if not problem.pins and problem.closure == CLOSED:
        problem = problem.pinning(0, board.first_free())
    if not may_have_tour(problem, budget):
        return []
    pinned = dict(problem.pins)
    given = []
    while len(given) in pinned:
        given.append(pinned[len(given)])
    # With no hubs in its graph, a cycle needs a second square to have a direction.
    cdef int shortest = 2 if problem.closure == CLOSED and problem.restricts_moves else 1
    waiting = deque([tuple(given)])
    # The shortest prefix is always the next to be extended, so once it is a whole tour, all are.
    while waiting and len(waiting[0]) < board.length and (len(waiting) < parts or len(waiting[0]) < shortest):
        prefix = waiting.popleft()
        for square in next_squares(board, prefix, pinned.get(len(prefix))):
            extended = (*prefix, square)
            if may_have_tour(problem.repinned(problem.pins + list(enumerate(extended))), budget):
                waiting.append(extended)
                if len(waiting) % 65536 == 0:
                    require_memory(2 * BYTES_PER_PREFIX_SQUARE * len(waiting) * len(extended))
    return list(waiting)


cdef object next_squares(Board board, tuple prefix, pinned):
    cdef int32_t reached[MOST_MOVES]
    cdef int32_t square, index
    cdef list squares = []
    if pinned is not None:
        return [pinned]
    if prefix:
        for index in range(board.neighbours(prefix[len(prefix) - 1], reached)):
            if reached[index] not in prefix:
                squares.append(reached[index])
        return squares
    require_memory(<int64_t>board.length * 2 * BYTES_PER_PREFIX_SQUARE)
    for square in range(board.area):
        if is_free(board, square):
            squares.append(square)
    return squares


cdef bint may_have_tour(Problem problem, Budget budget) except -1:
    spend(budget, 256)
    if problem.board.area > PROOF_AREA:
        return seems_possible(problem)
    with Turn(budget, PROOF_WORK):
        return exists(problem, budget)
    return True
