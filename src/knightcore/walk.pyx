"""What the square-by-square searches share: their limits, and how they end."""

from libc.stdint cimport INT64_MAX

from knightcore.board cimport order_of
from knightcore.budget cimport POLL_INTERVAL, Budget, spend
from knightcore.memory cimport new_path, squares_of

from knightcore.outcomes import Impossible, Stopped


cdef class Walk:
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
            raise Impossible("exhausted", placements=self.placements)
        raise Stopped("max_placements" if progress == GOING else "max_backtracks", path=path_of(self))


cdef bytes path_of(Walk walk):
    cdef bytes path = new_path(walk.depth)
    cdef int32_t* squares = squares_of(path)
    with nogil:
        walk.write(squares)
    return path
