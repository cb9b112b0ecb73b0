"""The number of tours: the conventions, and the choice of method."""

cimport cython
from libc.math cimport INFINITY, pow
from libc.stdint cimport int64_t, uint64_t

from knightcore.counting cimport best_schedule, count_by_halves
from knightcore.exact cimport Edges, Enumeration
from knightcore.model cimport EITHER, Board, Problem, is_plain_rectangle
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, Workers, Job

from knightcore.counting.schedule import TooWide
from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    WIDEST_RECTANGLE = 8  # The frontier of a wider one has more ends than a pairing holds.
    BYTES_PER_SQUARE = 1024  # For the graph and the schedule.
    BYTES_PER_STATE = 54  # For each estimated state; fitted like the estimate.
    PROBES = 256
    PROBE_WORK = 1 << 25
    TOURS_PER_PART = 1000
    MOST_PARTS = 1024

cdef double FEW_STATES = 1e6  # A sweep this small is quicker than finding out whether to list.
cdef double STATES_PER_TOUR = 20  # Estimated states that take as long as listing one tour.
cdef double MOST_STATES = 1e11
cdef double MOST_LISTED = 1e11  # Days of work.


def count(Problem problem not None, bint directed, Workers workers not None):
    """The number of tours that a Listing with these arguments gives."""
    cdef Board board = problem.board
    if not seems_possible(problem):
        return 0
    if board.length == 1:
        return 1
    if is_about_cycles(problem):
        return count_cycles(problem.repinned(()), workers, 1) * (1 + directed)
    if problem.pins:
        return count_cycles(problem, workers, 1)
    if problem.closure == EITHER or problem.symmetry:  # A symmetry's graph keeps the ends apart by itself.
        return count_cycles(problem, workers, 1) * (1 + directed)
    paths = count_cycles(problem.with_closed(None), workers, 0.9)
    return (paths - count_closing_paths(problem, workers, 0.1)) * (1 + directed)


cdef object count_closing_paths(Problem problem, Workers workers, double share):
    """The paths whose ends are a move apart. That move is not the path's: `using` lacks it, `avoiding` may have it."""
    cdef Board board = problem.board
    share /= 1 + len(problem.avoiding)
    total = (board.length - len(problem.using)) * count_cycles(problem.with_closed(True), workers, share)
    for index, move in enumerate(problem.avoiding):
        others = problem.avoiding[:index] + problem.avoiding[index + 1:]
        closing = Problem(board, (), True, problem.symmetry, problem.using + [move], others)
        total += count_cycles(closing, workers, share)
    return total


cdef object count_cycles(Problem problem, Workers workers, double share):
    """The Hamiltonian cycles of the problem's graph that keep its pins. With no pins, none has a direction."""
    cdef Board board = problem.board
    if not exists(problem, workers.budget):
        return 0
    cdef bint is_wide = is_plain_rectangle(board) and min(board.rows, board.cols) > WIDEST_RECTANGLE
    if is_wide and len(problem.pins) <= 2 and not problem.restricts_moves:
        raise Stopped(Limit.TOO_WIDE)
    workers.memory.charge(<int64_t>board.length * BYTES_PER_SQUARE)
    if problem.has_inner_pins() or problem.symmetry:
        tours = estimate_tours(problem, workers.budget)
        if tours > MOST_LISTED:
            raise Stopped(Limit.TOO_MANY_TO_LIST, (tours,))
        return count_by_listing(problem, tours, workers, share)

    cdef Edges edges = Edges(problem, workers.budget)
    edges.settle_everywhere()
    schedule = best_schedule(edges)
    cdef double states = INFINITY if schedule is None else states_for(schedule.patterns)
    tours = estimate_tours(problem, workers.budget) if states > FEW_STATES else INFINITY
    if states <= min(STATES_PER_TOUR * tours, MOST_STATES):
        # Holes and pins can make the estimate far too high.
        doubt = 64 if problem.pins or problem.restricts_moves or not is_plain_rectangle(board) else 2
        if states * BYTES_PER_STATE > doubt * workers.memory.limit:
            raise Stopped(Limit.NEEDS_MORE_MEMORY, (states * BYTES_PER_STATE, workers.memory.limit))
        try:
            return count_by_halves(schedule, workers, share)
        except TooWide:
            tours = estimate_tours(problem, workers.budget)
        except Stopped as stopped:
            if stopped.limit is Limit.MEMORY_RAN_OUT:  # What it had reached is only a lower bound.
                stopped.numbers = max(1.25 * stopped.numbers[0], states * BYTES_PER_STATE), stopped.numbers[1]
            raise
    if tours > MOST_LISTED:
        raise Stopped(Limit.TOO_WIDE)
    return count_by_listing(problem, tours, workers, share)


cdef double states_for(double patterns) noexcept:
    """A rough fit to the sweeps of boards 6, 7 and 8 wide."""
    return pow(patterns, 1.4) / 1000


cdef double estimate_tours(Problem problem, Budget budget) except -1:
    cdef Enumeration enumeration = enumeration_of(problem, budget)
    cdef int64_t probes = 0, enough_work = budget.work + PROBE_WORK
    cdef uint64_t rng = 0
    cdef double total = 0
    with nogil:
        while probes < PROBES and budget.work < enough_work and total < 1000 * MOST_LISTED:
            total += enumeration.probe(&rng)
            probes += 1
    return total / probes


cdef object count_by_listing(Problem problem, double tours, Workers workers, double share):
    cdef Tally job = Tally()
    job.problem = problem
    job.prefixes = split(problem, <int64_t>min(1 + tours / TOURS_PER_PART, MOST_PARTS), workers.budget)
    job.parts = len(job.prefixes)
    job.counts = [0] * job.parts
    workers.run(job, share)
    return sum(job.counts) if problem.pins else sum(job.counts) // 2  # Prefixes give tours a direction.


@cython.final
@cython.internal
cdef class Tally(Job):
    cdef Problem problem
    cdef list prefixes
    cdef list counts

    cdef int run_part(self, int64_t part, Budget budget) except -1 nogil:
        with gil:
            self.count_prefix(part, budget)
        return 0

    cdef int count_prefix(self, int64_t part, Budget budget) except -1:
        pins = [*self.problem.pins, *enumerate(self.prefixes[part])]
        cdef Enumeration enumeration = enumeration_of(self.problem.repinned(pins), budget)
        cdef int64_t found = 0
        with nogil:
            while enumeration.advance():
                found += 1
        self.counts[part] = found
        return 0
