"""The number of tours: the conventions, and the choice between a sweep and a listing."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from knightcore.counting cimport MOST_ENDS, undecided_graph
from knightcore.exact cimport Edges, Graph, Quotient, quotients_of
from knightcore.model cimport EITHER, Board, Problem, is_free, is_knights_rectangle, is_whole, sweeps_by_rows
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, Buffer, Job, Workers, scrambled

from functools import partial

from knightcore.clues import GapSearch
from knightcore.runtime import Turn
from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    LONGEST_FRONTIER = MOST_ENDS + 1  # Squares. Ends come in pairs, so a pairing holds all that these can have.
    ROOMY_REACHES = 4  # On a rectangle wider than so many moves, few moves are forced, and tours are countless.
    PLAN_BYTES_PER_SQUARE = 2048
    PROBES = 256
    PROBE_WORK = 1 << 25
    TOURS_PER_PART = 1000
    MOST_PARTS = 1024

# By how much the forecast of a sweep may be too high.
cdef double REGULAR_DOUBT = 2
cdef double IRREGULAR_DOUBT = 4

cdef double QUICK_SECONDS = 0.25  # A sweep this short is quicker than finding out whether to list.
cdef double SECONDS_PER_LISTED = 4e-6
cdef double MOST_LISTED = 1e11  # Days of work.


def count(Problem problem not None, bint directed, bint distinct, Workers workers not None):
    """The number of tours that a Listing with these arguments gives."""
    if distinct:
        return count_distinct(problem, partial(count_tours, False, workers), workers.budget)
    return count_tours(directed, workers, problem, 1)


def count_tours(bint directed, Workers workers, Problem problem, double share):
    """`share` is the part of the whole progress that this makes."""
    if not seems_possible(problem):
        return 0
    if problem.board.length == 1:
        return 1
    if is_about_cycles(problem):
        return count_cycles(problem.repinned(()), workers, share) * (1 + directed)
    if problem.pins:
        return count_cycles(problem, workers, share)
    if problem.closure == EITHER or problem.symmetry:  # A symmetry's graph keeps the ends apart by itself.
        return count_cycles(problem, workers, share) * (1 + directed)
    paths = count_cycles(problem.with_closed(None), workers, 0.9 * share)
    return (paths - count_closing_paths(problem, workers, 0.1 * share)) * (1 + directed)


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
        workers.done += share
        return 0
    if is_plainly_too_wide(problem):
        raise Stopped(Limit.TOO_WIDE)
    cdef int64_t plan_bytes = <int64_t>board.length * PLAN_BYTES_PER_SQUARE
    workers.memory.charge(plan_bytes)
    total = count_by_cheaper_method(problem, workers, share)
    workers.memory.charge(-plan_bytes)
    return total


cdef bint is_plainly_too_wide(Problem problem) except -1:
    """A whole rectangle is, for a knight from 9 lines on. Folded, or with a few moves decided, from twice that."""
    cdef Board board = problem.board
    cdef int64_t breadth = min(board.rows, board.cols)
    cdef int64_t widest = max(LONGEST_FRONTIER // board.reach, ROOMY_REACHES * <int64_t>board.reach)
    if not is_whole(board) or len(problem.pins) > 2:
        return False
    if not problem.restricts_moves:
        return breadth > widest
    return breadth > max(2 * widest + 1, len(problem.using) + len(problem.avoiding))


cdef object count_by_cheaper_method(Problem problem, Workers workers, double share):
    from knightcore.counting.passes import count_in_passes
    from knightcore.counting.steps import TooWide

    cdef bint is_regular = is_knights_rectangle(problem.board) and not problem.pins and not problem.restricts_moves
    if problem.has_inner_pins() and workers.executor is None:
        listed = count_if_quickly_listed(problem, workers.budget)
        if listed is not None:
            workers.done += share
            return listed
    sweeps = plan_sweeps(problem, is_regular, workers.budget)
    cdef double tours = INFINITY, seconds = INFINITY if sweeps is None else seconds_of(sweeps)
    cdef double doubt = REGULAR_DOUBT if is_regular else IRREGULAR_DOUBT
    if seconds > QUICK_SECONDS:
        tours = estimate_tours(problem, workers.budget)
    if sweeps is not None and (seconds <= tours * SECONDS_PER_LISTED or tours > MOST_LISTED):
        try:
            total = 0
            for whole in sweeps:
                total += count_in_passes(whole, doubt, workers, share * whole.seconds / seconds)
            return total
        except TooWide:
            tours = estimate_tours(problem, workers.budget)
    if tours > MOST_LISTED:
        raise Stopped(Limit.TOO_MANY_TO_LIST, (tours,)) if problem.has_inner_pins() else Stopped(Limit.TOO_WIDE)
    return count_by_listing(problem, tours, workers, share)


cdef object count_if_quickly_listed(Problem problem, Budget budget):
    """Or None. Most puzzles are listed in less time than it takes to estimate them and cut them into parts."""
    with Turn(budget, PROBE_WORK):
        return count_all(listing_of(problem, budget))
    return None


cdef list plan_sweeps(Problem problem, bint is_regular, Budget budget):
    """Parts with no cuts, whose counts add up, or None. A sweep does not know step numbers, so it keeps no clues."""
    if problem.has_inner_pins():
        return None
    cdef list sweeps = []
    cdef Edges edges = Edges(problem, budget)
    cdef Quotient quotient
    edges.settle_everywhere()
    if not problem.symmetry:
        sweeps.append(plan_sweep(edges, is_regular))
    for quotient in quotients_of(edges):
        if quotient.follow():
            sweeps.append(plan_sweep(quotient.edges, is_regular))
    return sweeps if sweeps and None not in sweeps else None


cdef double seconds_of(list sweeps) except -1:
    cdef double seconds = 0
    for whole in sweeps:
        seconds += whole.seconds
    return seconds


cdef object plan_sweep(Edges edges, bint is_regular):
    from knightcore.counting.parts import whole_count

    cdef Graph graph = edges.graph
    swept = undecided_graph(edges)
    if graph.side != NULL and graph.size == graph.squares + 2:
        swept.fuse_hubs(graph.squares, graph.squares + 1)
    return whole_count(swept, sweeps_by_rows(graph.problem.board), is_regular, edges.budget.check)


cdef double estimate_tours(Problem problem, Budget budget) except -1:
    if problem.has_inner_pins():
        prober = GapSearch(problem.with_implied_pins(), budget, 0)
    else:
        prober = EdgeListing(problem, budget)
    cdef int64_t probes = 0, enough_work = budget.work + PROBE_WORK
    cdef double total = 0
    while probes < PROBES and budget.work < enough_work and total < 1000 * MOST_LISTED:
        total += prober.probe(scrambled(probes))
        probes += 1
    return total / probes


cdef object count_by_listing(Problem problem, double tours, Workers workers, double share):
    cdef list prefixes = split(problem, <int64_t>min(1 + tours / TOURS_PER_PART, MOST_PARTS), workers.budget)
    if workers.executor is None:
        total = count_after(problem, prefixes, workers, share)
    else:
        from knightcore.counting.remote import add_up_remotely

        total = add_up_remotely(partial(count_remotely, plain_form(problem)), prefixes, workers, share)
    return total if problem.pins else total // 2  # Prefixes give tours a direction.


cdef tuple plain_form(Problem problem):
    """The arguments of its Board, and the others of the Problem, which can be pickled."""
    cdef Board board = problem.board
    cdef int32_t square
    cdef list holes = []
    for square in range(board.area):
        if not is_free(board, square):
            holes.append(square)
    others = problem.pins, problem.closed, problem.symmetry, problem.using, problem.avoiding
    return (board.rows, board.cols, holes, board.leaps), others


def count_remotely(tuple plain_problem, list prefixes, Workers workers):
    board, others = plain_problem
    return count_after(Problem(Board(*board), *others), prefixes, workers, 1)


cdef object count_after(Problem problem, list prefixes, Workers workers, double share):
    """The tours that begin with any of the prefixes."""
    cdef PrefixCounts job = PrefixCounts()
    job.problem, job.prefixes, job.parts = problem, prefixes, len(prefixes)
    job.counts = [0] * job.parts
    workers.run(job, share)
    return sum(job.counts)


@cython.final
@cython.internal
cdef class PrefixCounts(Job):
    cdef Problem problem
    cdef list prefixes
    cdef list counts

    cdef int run_part(self, int64_t part, Budget budget, Buffer* scratch) except -1 nogil:
        with gil:
            self.counts[part] = count_all(listing_of(self.problem_of(part), budget))
        return 0

    cdef Problem problem_of(self, int64_t part):
        return self.problem.repinned(self.problem.pins + list(enumerate(self.prefixes[part])))
