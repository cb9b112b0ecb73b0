"""All tours of a problem: which method meets them, and how they are numbered."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from knightcore.exact cimport Method
from knightcore.model cimport CLOSED, NONE, OPEN, Board, Problem, copy_rotated, group_of, is_canonical, is_free
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Arena, Budget, spend

cdef enum:
    WORK_PER_START = 256


cdef bint is_about_cycles(Problem problem) noexcept:
    """Whether the tours are the board's cycles, each in both directions, numbered to suit one square."""
    return problem.closure == CLOSED and len(problem.pins) <= 1


cdef Method listing_of(Problem problem, Budget budget, uint64_t seed=0):
    """A complete method. The seed varies the order of the tours only where there are clues."""
    if not problem.has_inner_pins():
        return EdgeListing(problem, budget)
    return clue_listing(problem.with_implied_pins(), budget, seed, has_cases(problem))


def next_path_of(Method method not None, Board board not None):
    """The method's next tour, or None."""
    cdef bint found
    with nogil:
        found = method.advance()
    return method.path(board.length) if found else None


cdef int64_t count_all(Method listing) except -1:
    cdef int64_t found = 0
    with nogil:
        while listing.advance():
            found += 1
    return found


@cython.final
@cython.internal
cdef class Directions:
    """Turns what a method meets into tours of a problem, where the problem leaves their direction open."""

    cdef Problem enumerated  # What the method is to be given.
    cdef bint is_cycle, is_two_way
    cdef int32_t length
    cdef int32_t step, square  # A cycle is numbered so that they belong together.
    cdef Arena arena
    cdef int32_t* met  # Room for the method's path.

    def __init__(self, Problem problem not None):
        self.is_cycle = is_about_cycles(problem)
        self.is_two_way = self.is_cycle or not problem.pins
        self.enumerated = problem.repinned(()) if self.is_cycle else problem
        self.step, self.square = problem.pins[0] if problem.pins else (0, problem.board.first_free())
        self.length, self.arena = problem.board.length, Arena()
        self.met = self.arena.ints(self.length)

    cdef void write(self, bint backwards, int32_t* path) noexcept nogil:
        if self.is_cycle and (backwards or self.met[self.step] != self.square):
            copy_rotated(self.met, path, self.length, self.square, self.step, backwards)
        elif backwards:
            copy_rotated(self.met, path, self.length, self.met[0], self.length - 1, True)
        else:
            memcpy(path, self.met, self.length * sizeof(int32_t))


@cython.final
cdef class Listing(TourSource):
    cdef bint directed
    cdef int group  # With `distinct`, the symmetries of the board. Otherwise 0.
    cdef Directions directions  # None until the listing has begun.
    cdef Method method  # The one under way, or None.
    cdef int32_t next_start  # NONE unless the tours are listed start by start, and some start is left.
    cdef bint owes_forwards, owes_backwards  # Which ways round the last path is yet to be given.

    def __init__(self, Problem problem not None, bint directed, Budget budget not None, bint distinct=False):
        self.problem, self.directed, self.budget = problem, directed and not distinct, budget
        self.group = group_of(problem.board) if distinct else 0
        self.next_start = NONE

    cdef bint begin(self) except -1:
        cdef Board board = self.problem.board
        if self.directions is not None or not seems_possible(self.problem):
            return self.directions is not None
        cdef Directions directions = Directions(self.problem)
        if board.length == 1:
            directions.met[0], self.owes_forwards = board.first_free(), True
        elif self.problem.pins or self.problem.closure != OPEN:
            self.method = listing_of(directions.enumerated, self.budget)
        elif exists(self.problem, self.budget):  # One proof, rather than one for each start.
            self.next_start = 0  # The graph cannot keep two free ends apart.
        self.directions = directions
        return True

    cdef int next_path(self, int32_t* path) except -1 nogil:
        spend(self.budget, self.directions.length)
        while not self.owes_forwards and not self.owes_backwards:
            if self.method is not None and self.method.advance():
                self.method.write(self.directions.met)
                self.owes_forwards = not self.group or is_canonical(self.problem, self.group, self.directions.met)
                self.owes_backwards = self.directed and self.directions.is_two_way
            else:
                with gil:
                    if not self.open_next_start():
                        return False
        self.directions.write(not self.owes_forwards, path)
        self.owes_forwards, self.owes_backwards = False, self.owes_forwards and self.owes_backwards
        return True

    cdef bint open_next_start(self) except -1:
        """Each path is met from the lower of its ends."""
        cdef Board board = self.problem.board
        self.method = None
        while self.next_start != NONE and self.method is None:
            spend(self.budget, WORK_PER_START)
            if is_free(board, self.next_start) and seems_possible(self.problem.pinning(0, self.next_start)):
                self.method = EdgeListing(self.problem.pinning(0, self.next_start), self.budget, self.next_start)
            self.next_start = self.next_start + 1 if self.next_start + 1 < board.area else NONE
        return self.method is not None
