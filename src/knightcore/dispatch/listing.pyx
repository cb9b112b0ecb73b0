"""All tours of a problem, in batches."""

cimport cython
from libc.stdint cimport int32_t, int64_t

from knightcore.exact cimport Enumeration
from knightcore.model cimport CLOSED, NONE, Board, Problem, is_free, rotated
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, new_path, spend, squares_of

from knightcore.clues import ClueListing
from knightcore.convert import wrap_paths
from knightcore.listing import EdgeListing
from knightcore.runtime.outcomes import Stopped

cdef enum:
    BATCH_SQUARES = 1 << 14
    BATCH_WORK = 1 << 17  # A batch that has a tour stops after this, so that rare tours are not held back.


cdef bint is_about_cycles(Problem problem) noexcept:
    """Whether the tours are the board's cycles, each in both directions, numbered to suit one square."""
    return problem.closure == CLOSED and len(problem.pins) <= 1


cdef Enumeration enumeration_of(Problem problem, Budget budget):
    if problem.has_inner_pins():
        return ClueListing(problem.with_implied_pins(), budget)
    return EdgeListing(problem, budget)


@cython.final
cdef class Listing:
    """One thread at a time may use it. After an error, such as a timeout, it carries on where it was."""

    cdef Problem problem
    cdef Budget budget
    cdef bint directed
    cdef bint begun
    cdef Enumeration enumeration  # The one under way, or None.
    cdef int32_t next_start  # With no pins, open tours are listed start by start. NONE when none is left.
    cdef bytes found  # The paths that an enumeration has written,
    cdef int64_t found_count  # and how many of them are yet to be handed out.
    cdef int64_t batch_size

    def __init__(self, Problem problem not None, bint directed, Budget budget not None):
        self.problem, self.directed, self.budget = problem, directed, budget
        self.next_start = NONE
        self.batch_size = 1

    def add_batch(self, tours, type kind not None, board):
        """Extend `tours` with instances of `kind`, and return whether any were left to list.

        It is one call, so that Ctrl-C cannot fall between taking a batch and keeping it. The timeout counts from it.
        """
        self.budget.restart()
        if not self.begun:
            self.begin()
        while not self.found_count and (self.enumeration is not None or self.open_next_start()):
            try:
                self.search()
            except Stopped:
                if not self.found_count:  # Otherwise the tours in hand did come in time.
                    raise
        batch = wrap_paths(kind, board, self.unpack())
        tours.extend(batch)
        self.found_count = 0
        return bool(batch)

    cdef int begin(self) except -1:
        cdef Board board = self.problem.board
        if seems_possible(self.problem):
            self.found = new_path(max(BATCH_SQUARES, board.length))
            if board.length == 1:
                squares_of(self.found)[0] = board.first_free()
                self.found_count = 1
            elif is_about_cycles(self.problem):
                self.enumeration = EdgeListing(self.problem.repinned(()), self.budget)
            elif self.problem.pins:
                self.enumeration = enumeration_of(self.problem, self.budget)
            elif exists(self.problem, self.budget):  # One proof, rather than one for each start.
                self.next_start = 0
        self.begun = True
        return 0

    cdef bint open_next_start(self) except -1:
        cdef Board board = self.problem.board
        while self.next_start != NONE and self.enumeration is None:
            spend(self.budget, 256)
            if is_free(board, self.next_start) and seems_possible(self.problem.pinning(0, self.next_start)):
                self.enumeration = EdgeListing(
                    self.problem.pinning(0, self.next_start), self.budget, 0 if self.directed else self.next_start
                )
            self.next_start = self.next_start + 1 if self.next_start + 1 < board.area else NONE
        return self.enumeration is not None

    cdef int search(self) except -1:
        cdef int32_t* paths = squares_of(self.found)
        cdef int64_t length = self.problem.board.length, enough_work = self.budget.work + BATCH_WORK
        cdef bint more = True
        with nogil:
            while self.found_count < self.batch_size and (not self.found_count or self.budget.work < enough_work):
                more = self.enumeration.advance()
                if not more:
                    break
                self.enumeration.write(paths + self.found_count * length)
                self.found_count += 1
        self.batch_size = max(1, min(2 * self.batch_size, BATCH_SQUARES // length))
        if not more:
            self.enumeration = None
        return 0

    cdef list unpack(self):
        cdef Py_ssize_t index, size = 4 * <Py_ssize_t>self.problem.board.length
        cdef bint cycles = is_about_cycles(self.problem)
        cdef int32_t step, square
        cdef list batch = []
        step, square = self.problem.pins[0] if self.problem.pins else (0, self.problem.board.first_free())
        for index in range(self.found_count):
            path = (<char*>self.found)[index * size:(index + 1) * size]
            batch.append(rotated(path, square, step, False) if cycles and self.problem.pins else path)
            if cycles and self.directed:
                batch.append(rotated(path, square, step, True))
        return batch
