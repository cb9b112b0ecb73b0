"""A search told event by event. It drives the same walks as methods.pyx, one step at a time.

An event is four int32: its code, the row and column of its square, and its step from 1.
The code is CODES_PER_ACTION * action + move. The start, and every undo, count as move 0.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t

from knightcore.model cimport MOST_MOVES, Problem
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, lowest_bit, new_path, squares_of

cdef enum Action:
    PLACE
    UNDO
    SKIP

cdef enum:
    EVENT_FIELDS = 4
    FIRST_LOOK = 256  # Steps.
    LOOK_GROWTH = 4

CODES_PER_ACTION = MOST_MOVES


@cython.final
cdef class Tracer:
    cdef SteppedWalk walk
    cdef int64_t max_placements
    cdef bint prunes
    cdef FirstTour first_tour
    cdef bytes beginning  # Where it prunes: as much of the first tour as is known,
    cdef const int32_t* guide  # its squares, or NULL if there is no tour,
    cdef int64_t known_steps  # and their number.
    cdef bint has_begun, has_ended
    cdef int32_t* next_field  # Where the next event is written.

    def __init__(self, Problem problem not None, moves, Budget budget not None, int64_t max_placements,
                 bint prunes, ties, seed):
        """With `ties`, the search follows Warnsdorff's rule."""
        if ties is None:
            self.walk = SteppedWalk(problem, moves, budget)
        else:
            self.walk = WarnsdorffWalk(problem, moves, budget, ties, seed)
        self.max_placements, self.prunes = max_placements, prunes
        self.first_tour = FirstTour(problem, moves, budget)

    def read(self, int32_t turns):
        """The events of so many more turns. The start comes by itself, at once. Empty after the end."""
        cdef bytes events = new_path(<int64_t>turns * (self.walk.layout.moves + 1 if self.prunes else 1) * EVENT_FIELDS)
        self.next_field = squares_of(events)
        if not self.has_begun:
            self.has_begun, turns = True, 0
            self.tell_placement(0)
        elif self.prunes and not self.has_ended:
            self.look_ahead(self.walk.depth + turns)
        with nogil:
            while turns and not self.has_ended:
                self.take_turn()
                turns -= 1
        return events[:sizeof(int32_t) * (self.next_field - squares_of(events))]

    cdef int look_ahead(self, int64_t steps) except -1:
        """Know so many steps of the first tour. On a strip a look may begin afresh, so it goes well beyond."""
        cdef Problem problem = self.walk.problem
        if self.known_steps >= min(steps, problem.board.length, self.max_placements):
            return 0
        if not self.walk.is_stuck() and seems_possible(problem):
            steps = min(max(LOOK_GROWTH * steps, FIRST_LOOK), self.max_placements)
            self.beginning = self.first_tour.first_steps(steps)
        if self.beginning is not None:
            self.guide = squares_of(self.beginning)
            self.known_steps = len(self.beginning) // sizeof(int32_t)
        return 0

    cdef void take_turn(self) noexcept nogil:
        """One placement or one undo, after the skips that lead up to it."""
        if self.prunes:
            self.skip_hopeless_moves()
        if self.walk.is_stuck():
            self.tell(UNDO, 0, self.walk.square(), self.walk.depth)
            self.has_ended = self.walk.depth == 1
            if not self.has_ended:
                self.walk.take_back()
        else:
            self.walk.place(self.walk.choose())
            self.tell_placement(self.walk.played[self.walk.depth - 2])

    cdef void skip_hopeless_moves(self) noexcept nogil:
        """Strike out the moves before the one that the first tour makes. With no tour, that is all of them."""
        cdef Py_ssize_t depth = self.walk.depth
        cdef MoveSet* untried = &self.walk.untried[depth - 1]
        cdef int32_t target
        cdef int move
        assert self.guide == NULL or depth < self.known_steps
        while untried[0]:
            move = lowest_bit(untried[0])
            target = square_of(&self.walk.layout, self.walk.knight + self.walk.layout.jumps[move] - self.walk.grid)
            if self.guide != NULL and target == self.guide[depth]:
                break
            untried[0] ^= 1U << move
            self.tell(SKIP, move, target, depth + 1)

    cdef void tell_placement(self, int move) noexcept nogil:
        self.tell(PLACE, move, self.walk.square(), self.walk.depth)
        self.has_ended = self.walk.is_tour() or self.walk.placements == self.max_placements

    cdef void tell(self, Action action, int move, int32_t square, Py_ssize_t step) noexcept nogil:
        cdef int32_t cols = self.walk.problem.board.cols
        self.next_field[0] = MOST_MOVES * <int>action + move
        self.next_field[1] = square // cols
        self.next_field[2] = square % cols
        self.next_field[3] = <int32_t>step
        self.next_field += EVENT_FIELDS
