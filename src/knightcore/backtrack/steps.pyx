"""The steps of walk.pyx one by one, for a search that chooses its own moves or reports each of them."""

cimport cython
from libc.stdint cimport int32_t, uint8_t

from knightcore.runtime cimport lowest_bit


@cython.internal
cdef class SteppedWalk(Walk):
    cdef int choose(self) noexcept nogil:
        """Which of the untried moves to try next. There must be one."""
        return lowest_bit(self.untried[self.depth - 1])

    cdef void place(self, int move) noexcept nogil:
        self.move_knight(move)

    @cython.final
    cdef inline void move_knight(self, int move) noexcept nogil:
        """It is apart from `place` so that a subclass can have it inline."""
        cdef Py_ssize_t step = self.depth
        cdef uint8_t* target = self.knight + self.layout.jumps[move]
        assert target[0] == VACANT
        self.knight = target
        self.depth += 1
        self.placements += 1
        self.untried[step] = legal_moves(&self.layout, target)
        self.untried[step - 1] ^= 1U << move
        self.played[step - 1] = move
        target[0] = TAKEN

    cdef void take_back(self) noexcept nogil:
        assert self.depth > 1
        cdef uint8_t* left = self.knight
        self.depth -= 1
        self.knight -= self.layout.jumps[self.played[self.depth - 1]]
        left[0] = VACANT

    @cython.final
    cdef inline bint is_stuck(self) noexcept nogil:
        return self.untried[self.depth - 1] == 0

    @cython.final
    cdef inline bint is_tour(self) noexcept nogil:
        return self.depth == self.problem.board.length and self.may_end_on(self.knight)

    @cython.final
    cdef inline int32_t square(self) noexcept nogil:
        return square_of(&self.layout, self.knight - self.grid)
