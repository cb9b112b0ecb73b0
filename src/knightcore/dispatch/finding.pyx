"""One tour, or a proof that there is none: the choice of method."""

from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.construct cimport (
    build_symmetric_tour,
    build_tour,
    is_large_rectangle,
    is_symmetric_rectangle,
    with_both_ends,
)
from knightcore.model cimport (
    CLOSED,
    NONE,
    OPEN,
    Board,
    Problem,
    closes,
    ends_agree,
    is_free,
    is_knights_rectangle,
    keeps_moves,
    rotated,
)
from knightcore.proofs cimport check_quickly, seems_possible
from knightcore.runtime cimport Budget, random_bits, random_below, new_path, scrambled, squares_of

from functools import lru_cache

from knightcore.proofs import plainest_proof
from knightcore.runtime.outcomes import Stopped

cdef enum:
    HINT_WORK = 1 << 24  # What an error message may spend on naming another start: some 50 ms.
    HINT_SQUARES = 1 << 16


def solve(Problem problem not None, Budget budget not None, seed=None):
    """A tour. Raises Impossible with the plainest proof. `seed` has 64 bits."""
    check_quickly(problem)
    path = find(problem, budget, 0 if seed is None else scrambled(seed) | 1)
    if path is None:
        raise plainest_proof(problem, budget)
    return path


def tour_or_none(Problem problem not None, Budget budget not None):
    """As `solve`, where no proof is wanted."""
    return find(problem, budget, 0) if seems_possible(problem) else None


def only_tour(Problem problem not None, Budget budget not None):
    """The tour of a puzzle that has just one. Otherwise None, as where all its pins are at the ends."""
    if not problem.has_inner_pins() or not seems_possible(problem):
        return None
    listing = listing_of(problem, budget, 0)
    path = next_path_of(listing, problem.board)
    return path if path is not None and next_path_of(listing, problem.board) is None else None


def exists(Problem problem not None, Budget budget not None):
    if not seems_possible(problem):
        return False
    return is_constructible(problem) or is_symmetric_rectangle(problem) or find(problem, budget, 0) is not None


def exists_at_a_glance(Problem problem not None, Budget budget not None):
    """As `exists`, for the advice in an error message: None where that would take long."""
    if problem.board.area > HINT_SQUARES and not is_symmetric_rectangle(problem):
        return None
    try:
        return exists(problem, budget.portion(HINT_WORK))
    except Stopped:
        return None


def working_start(Problem problem not None, Budget budget not None):
    """A start from which the rest of the problem has a tour, where one is found quickly."""
    if problem.leading != 1:
        return None
    cdef Problem freed = problem.repinned(problem.pins[1:])
    if freed.start != NONE or not seems_possible(freed):  # A clue may fix the start as well.
        return None
    if is_constructible(freed):
        return with_both_ends(freed, 0).start
    try:
        path = find(freed, budget.portion(HINT_WORK), 0) if freed.board.area <= HINT_SQUARES else None
    except Stopped:
        return None
    return None if path is None else squares_of(path)[0]


cdef bytes find(Problem problem, Budget budget, uint64_t seed):
    """The ladder of methods, for a problem that passes the quick proofs. A seed of 0 is none."""
    cdef Board board = problem.board
    cdef bytes path
    if board.length == 1:
        path = new_path(1)
        squares_of(path)[0] = board.first_free()
        return path
    if is_constructible(problem):
        return build_tour(with_both_ends(problem, seed), budget, seed)
    if is_symmetric_rectangle(problem):
        return build_symmetric_tour(problem, budget, seed)
    path = find_by_rotating(problem, budget, seed)
    if path is not None:
        return path
    if problem.has_inner_pins():
        return next_path_of(listing_of(problem, budget, seed), board)
    if not problem.pins:
        return find_with_free_ends(problem, budget, seed)
    return find_path(problem, budget, seed)


cdef bint is_constructible(Problem problem) noexcept:
    cdef bint pins_are_ends = len(problem.pins) == (problem.start != NONE) + (problem.end != NONE)
    return is_large_rectangle(problem.board) and pins_are_ends and not problem.restricts_moves


cdef bytes find_by_rotating(Problem problem, Budget budget, uint64_t seed):
    """A closed tour can be rotated to meet any one pin. None where that does not settle it."""
    cdef Board board = problem.board
    if len(problem.pins) > 1 or problem.closure == OPEN or board.length % 2:
        return None
    if problem.symmetry and problem.closure != CLOSED:
        return None
    if is_knights_rectangle(board) and not problem.restricts_moves and not seed and not is_large_rectangle(board):
        cycle = closed_template(board.rows, board.cols)
    elif problem.has_inner_pins():
        cycle = find_closed(problem.repinned(()).with_closed(True), budget, seed)
    else:
        return None
    step, square = problem.pins[0] if problem.pins else (0, 0)
    if cycle is None:
        return None
    cdef bytes path = rotated(cycle, square, step, False)
    return path if keeps_moves(problem, squares_of(path)) else None  # The cycle may be cut at a move of `using`.


cdef bytes find_closed(Problem problem, Budget budget, uint64_t seed):
    if not seems_possible(problem):
        return None
    if is_constructible(problem):
        return build_tour(with_both_ends(problem, seed), budget, seed)
    return find_path(problem, budget, seed)


cdef bytes solve_template(int32_t rows, int32_t cols):
    return find_closed(Problem(Board(rows, cols), (), True), Budget(), 0)


# One closed tour of each rectangle that is a single block, or None: fewer than 200 shapes.
cdef object closed_template = lru_cache(maxsize=256)(solve_template)


cdef bytes find_with_free_ends(Problem problem, Budget budget, uint64_t seed):
    cdef bytes path = find_path(problem, budget, seed)
    if path is None:
        return None
    cdef int32_t first = squares_of(path)[0], last = squares_of(path)[problem.board.length - 1]
    if not ends_agree(problem, first, last):
        return find_start_by_start(problem, first, budget, seed)
    if not seed:
        return path
    cdef uint64_t rng = seed
    cdef bint backwards = random_bits(&rng) & 1
    cdef int32_t step = random_below(&rng, problem.board.length)
    if problem.closure == CLOSED or (closes(problem.board, first, last) and not problem.restricts_moves):
        return rotated(path, first, step, backwards)
    return rotated(path, last, 0, True) if backwards else path


cdef bytes find_start_by_start(Problem problem, int32_t first_try, Budget budget, uint64_t seed):
    """The graph cannot keep two free ends apart, so pin one. Almost any start will do."""
    cdef Board board = problem.board
    cdef int32_t square
    cdef int64_t tried
    for tried in range(board.area):
        square = <int32_t>((first_try + tried) % board.area)
        if is_free(board, square):
            path = find_path(problem.pinning(0, square), budget, seed)
            if path is not None:
                return path
    return None
