"""One solution of a puzzle: the choice between the searches."""

from libc.stdint cimport int64_t, uint64_t

from knightcore.model cimport Problem
from knightcore.runtime cimport Budget, new_path, squares_of

cdef enum:
    TURN_WORK = 1 << 19
    SPARSE = 12  # Squares for each clue, at least.


def find_with_clues(Problem problem not None, Budget budget not None, uint64_t seed):
    """The complete search. Where clues are few, it takes turns with the local one."""
    cdef ClueListing listing = ClueListing(problem, budget, seed)
    cdef int64_t length = problem.board.length, turn = TURN_WORK + 64 * length
    cdef bint sparse = (len(problem.pins) - problem.leading - problem.trailing) * SPARSE <= length
    sparse &= not problem.symmetry  # The local search would break it.
    cdef LocalSearch local = LocalSearch(problem, budget, seed) if sparse else None
    cdef bytes path = new_path(length)
    cdef bint listed = False, drifted = False
    with nogil:
        while not listed and not drifted and listing.depth >= 0:
            listing.pause_at = budget.work + turn
            listed = listing.advance()
            drifted = sparse and not listed and listing.depth >= 0 and local.wander(budget.work + turn)
    if listed:
        listing.write(squares_of(path))
    return path if listed else local.tour() if drifted else None
