"""Chooses the free ends of a tour of a large rectangle, since the construction needs both."""

from libc.stdint cimport int32_t, uint64_t

from knightcore.model cimport NONE, Board, Problem, square_at
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport random_below

cdef enum:
    RANDOM_TRIES = 32
    CORNER_SIDE = 4
    EVERY_DEGREE = 840  # Each number up to 8 divides it, so each neighbour is as likely to come first.


cdef Problem with_both_ends(Problem problem, uint64_t seed):
    """The problem with a choice made for each free end."""
    if problem.start == NONE:
        problem = with_end(problem, 0, problem.end, &seed)
    if problem.end == NONE:
        problem = with_end(problem, problem.board.length - 1, problem.start, &seed)
    return problem


cdef Problem with_end(Problem problem, int32_t step, int32_t other_end, uint64_t* rng):
    """Some square of the top left 4x4 suits any open tour, and some neighbour of the other end a closed one."""
    cdef Board board = problem.board
    cdef bint is_seeded = rng[0] != 0
    cdef int32_t neighbours[8]
    cdef int degree = 0 if other_end == NONE else board.neighbours(other_end, neighbours)
    cdef int index, offset = random_below(rng, EVERY_DEGREE) if is_seeded else 0
    cdef list candidates = []
    if other_end == NONE or not problem.closed:
        for _ in range(RANDOM_TRIES if is_seeded else 0):
            candidates.append(random_below(rng, board.area))
        for index in range(CORNER_SIDE * CORNER_SIDE):
            candidates.append(square_at(board, index // CORNER_SIDE, index % CORNER_SIDE))
    for index in range(degree):
        candidates.append(neighbours[(offset + index) % degree])
    for square in candidates:
        if square != NONE and seems_possible(problem.pinning(step, square)):
            return problem.pinning(step, square)
    raise SystemError("no end was found for a tour of a large rectangle")
