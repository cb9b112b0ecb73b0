"""On a strip with clues, the clue search and the diagram take turns.

Each would list every tour by itself, so the race is over when either ends. Both remember their tours,
so that the other does not repeat them.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.exact cimport Enumeration
from knightcore.model cimport CLOSED, Problem
from knightcore.runtime cimport Budget, new_path, squares_of

cdef enum:
    REMEMBERED_BYTES = 32 << 20  # After so many tours, the one whose turn it is goes on alone.
    BYTES_PER_ENTRY = 100


def with_diagram(Enumeration search not None, Problem problem not None, Budget budget not None, uint64_t seed=0):
    """An enumeration of the same tours as `search`, a clue search. It is `search` itself unless on a strip."""
    cdef int64_t first_turn = first_turn_on(problem)
    if not first_turn or len(problem.pins) + (problem.closure != CLOSED) < 2:
        return search
    return Race(search, problem, budget, first_turn, seed)


@cython.final
@cython.internal
cdef class Race(Enumeration):
    cdef Problem problem
    cdef Budget budget
    cdef uint64_t seed
    cdef Enumeration runner  # The one whose turn it is,
    cdef Enumeration resting  # and the other. The diagram is None until its first turn.
    cdef set from_runner, from_resting
    cdef bint is_alone  # The runner has no rival any more,
    cdef bint is_unchecked  # nor any tours to avoid.
    cdef bint is_at_tour  # The runner has a tour that is yet to be looked at.
    cdef bint is_finished
    cdef Turn turn
    cdef int64_t turn_work

    def __init__(self, Enumeration search, Problem problem, Budget budget, int64_t first_turn, uint64_t seed):
        self.runner, self.problem, self.budget, self.seed = search, problem, budget, seed
        self.from_runner, self.from_resting = set(), set()
        self.turn, self.turn_work = Turn(budget, first_turn), first_turn

    cdef int advance(self) except -1 nogil:
        if self.is_unchecked:
            return self.runner.advance()
        with gil:
            while not self.is_finished:
                if not self.is_at_tour:
                    self.run()
                elif self.is_new():
                    return True
        return False

    cdef void write(self, int32_t* path) noexcept nogil:
        self.runner.write(path)

    cdef double probe(self, uint64_t* rng) except -1 nogil:
        return self.runner.probe(rng)

    cdef int run(self) except -1:
        """Until the runner has a tour, or ends, or its turn does."""
        with Turn(self.budget) if self.is_alone else self.turn:
            with nogil:
                self.is_at_tour = self.runner.advance()
            if self.is_at_tour or not getattr(self.runner, "gave_up", False):
                self.is_finished = not self.is_at_tour
                return 0
            self.is_alone = True
        return self.change_over()

    cdef int change_over(self) except -1:
        if self.resting is None:
            self.resting = StripClueListing(self.problem, self.budget, self.seed)
        self.runner, self.resting = self.resting, None if self.is_alone else self.runner
        self.from_runner, self.from_resting = self.from_resting, self.from_runner
        self.turn_work += self.turn_work // 4
        self.turn = Turn(self.budget, self.turn_work)
        return 0

    cdef bint is_new(self) except -1:
        cdef bytes path = new_path(self.problem.board.length)
        self.runner.write(squares_of(path))
        if not self.is_alone:
            self.from_runner.add(path)
            self.is_alone = len(self.from_runner) * (<int64_t>len(path) + BYTES_PER_ENTRY) > REMEMBERED_BYTES
        self.is_at_tour, self.is_unchecked = False, self.is_alone and not self.from_resting
        return path not in self.from_resting
