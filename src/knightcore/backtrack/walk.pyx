"""What the square-by-square searches share: their limits, and how they end."""

from libc.stdint cimport INT64_MAX, int32_t, int64_t

from knightcore.model cimport Order, Problem, order_of
from knightcore.runtime cimport POLL_INTERVAL, Budget, new_path, spend, squares_of

from knightcore.runtime.outcomes import Impossible, Limit, Proof, Stopped


cdef enum Progress:
    GOING
    FOUND
    EXHAUSTED
    OUT_OF_BACKTRACKS


cdef class Walk:
    # A depth-first search that places the knight square by square, and can pause between placements.
    cdef Problem problem
    cdef Order order
    cdef int64_t placements
    cdef int32_t depth  # The squares in the walk: all of them, or those that the next placement extends.

    def __init__(self, Problem problem not None, moves):
        """Put the knight on the problem's start."""
        self.problem = problem
        self.order = order_of(moves)
        self.placements = self.depth = 1

    cdef Progress advance(self, int64_t until) noexcept nogil:
        """Search on. Returns GOING only where the next thing to do is placement number `until` + 1."""
        return EXHAUSTED

    cdef void write(self, int32_t* path) noexcept nogil:
        """Write the `depth` squares of the walk."""
        path[0] = self.problem.start

    def run(self, Budget budget not None, int64_t max_placements=INT64_MAX):
        """Return the first tour and the number of placements."""
        cdef Progress progress = GOING
        try:
            with nogil:
                while True:
                    progress = self.advance(min(self.placements + POLL_INTERVAL, max_placements))
                    if progress != GOING or self.placements == max_placements:
                        break
                    spend(budget, POLL_INTERVAL)
        except Stopped as stopped:
            stopped.path = path_of(self)
            raise
        if progress == FOUND:
            return path_of(self), self.placements
        if progress == EXHAUSTED:
            raise Impossible(Proof.EXHAUSTED, placements=self.placements)
        raise Stopped(Limit.MAX_PLACEMENTS if progress == GOING else Limit.MAX_BACKTRACKS, path=path_of(self))


cdef bytes path_of(Walk walk):
    cdef bytes path = new_path(walk.depth)
    cdef int32_t* squares = squares_of(path)
    with nogil:
        walk.write(squares)
    return path
