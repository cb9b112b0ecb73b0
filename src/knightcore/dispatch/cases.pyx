"""The tours of a symmetric puzzle, case by case.

A symmetry either moves a closed tour along, or reverses it about a *pivot*: a square that it leaves in place,
or a move that it turns round. Until it is known which, and at what step, a clue says nothing about its image,
and a search wanders. In each case the image has a step, so the clues are doubled, and most cases fail at once.
Each tour belongs to just one case.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.exact cimport EXHAUSTED, PAUSED, Method
from knightcore.model cimport CLOSED, Problem, is_free, is_move, period_of
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, spend

cdef enum:
    WORK_PER_CASE = 1024
    WORK_PER_PIN = 64


cdef bint has_cases(Problem problem) except -1:
    if not problem.symmetry or problem.closure != CLOSED:
        return False
    return period_of(problem.symmetry) == 4 or not problem.implied_pins()


@cython.final
@cython.internal
cdef class Cases(Method):
    cdef Problem problem
    cdef uint64_t seed
    cdef list pivots  # Each as the squares at its first and its last step, which may be the same.
    cdef list central_moves  # Only a tour that is reversed has any.
    cdef int64_t shifts, count  # The cases that move the tour along come first.
    cdef int64_t done
    cdef Method listing  # That of the case under way, or None.

    def __init__(self, Problem problem, Budget budget, uint64_t seed):
        cdef int32_t square, image, length = problem.board.length
        cdef int period = period_of(problem.symmetry)
        self.problem, self.budget, self.seed = problem, budget, seed
        self.pivots, self.central_moves = [], []
        self.shifts = period // 2 if length % period == 0 else 0
        for square in range(problem.board.area if period == 2 else 0):
            image = problem.image(square)
            if not is_free(problem.board, square):
                continue
            if image == square:
                self.pivots.append((square, square))
                self.shifts = 0
            elif is_move(problem.board, square, image) and length % 2 == 0:
                self.pivots.append((square, image))
                self.central_moves.append((min(square, image), max(square, image)))
        # A tour has two pivots, half a lap apart. The case is named by the one in the first half.
        # With an odd length, one is a square and the other a move, and the square names it.
        self.count = self.shifts + len(self.pivots) * <int64_t>(length if length % 2 else length // 2)

    cdef int run(self, int64_t until) except -1 nogil:
        cdef int outcome
        while self.done < self.count:
            if self.listing is not None:
                outcome = self.listing.run(until)
                if outcome != EXHAUSTED:
                    return outcome
            elif self.budget.work >= until:
                return PAUSED
            with gil:
                self.change_case()
        return EXHAUSTED

    cdef void write(self, int32_t* path) noexcept nogil:
        self.listing.write(path)

    cdef int change_case(self) except -1:
        """End the case under way, or else begin the next."""
        spend(self.budget, WORK_PER_CASE + WORK_PER_PIN * len(self.problem.pins))
        if self.listing is None:
            case = self.shifted(self.done) if self.done < self.shifts else self.reversed(self.done - self.shifts)
            if seems_possible(case):
                self.listing = clue_listing(case, self.budget, self.seed, False)
                return 0
        self.listing, self.done = None, self.done + 1
        return 0

    cdef Problem shifted(self, bint backwards):
        cdef int64_t step, length = self.problem.board.length
        cdef int period = period_of(self.problem.symmetry)
        cdef int64_t shift = length - length // period if backwards else length // period
        cdef list pins = []
        for step, square in self.problem.pins:
            for _ in range(period):
                pins.append((step, square))
                step, square = (step + shift) % length, self.problem.image(square)
        return self.problem.repinned(pins).with_moves((), self.central_moves)

    cdef Problem reversed(self, int64_t case):
        cdef int64_t step, length = self.problem.board.length
        first, last = self.pivots[case % len(self.pivots)]
        cdef int64_t first_step = case // len(self.pivots), last_step = first_step + (first != last)
        cdef list pins = []
        for step, square in self.problem.pins + [(first_step, first)]:
            pins.append((step, square))
            pins.append(((first_step + last_step - step + length) % length, self.problem.image(square)))
        return self.problem.repinned(pins)
