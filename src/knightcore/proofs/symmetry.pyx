"""Proofs that a board has no tour with a given symmetry. They hold with holes.

A symmetry of a path reverses it, and so leaves just its middle in place: one square, or one move.
A symmetry of a cycle either moves it along, and leaves nothing in place, or reverses it about two
opposite squares or moves. See Knuth, The Art of Computer Programming, pre-fascicle 8A, exercises 133 and 134.
"""

from libc.stdint cimport int32_t

from knightcore.model cimport (
    CLOSED,
    NONE,
    Board,
    count_central_moves,
    count_fixed_squares,
    ends_agree,
    fits,
    must_reverse_cycles,
    period_of,
    unmatched_hole,
)

from knightcore.runtime.outcomes import Impossible, Proof


cdef int check_symmetry(Problem problem) except -1:
    """Where the piece changes colour, the colours are known to be balanced."""
    cdef Board board = problem.board
    if not fits(board, problem.symmetry):
        raise Impossible(Proof.NOT_SQUARE)
    cdef int32_t hole = unmatched_hole(board, problem.symmetry)
    if hole != NONE:
        raise Impossible(Proof.HOLES_NOT_SYMMETRIC, (hole, problem.image(hole)))
    if problem.closure == CLOSED:
        check_symmetric_cycle(problem)
    else:
        check_symmetric_path(problem)
        check_symmetric_ends(problem)
    check_implied_pins(problem)
    return 0


cdef int check_symmetric_cycle(Problem problem) except -1:
    cdef Board board = problem.board
    cdef int32_t fixed = count_fixed_squares(board, problem.symmetry)
    if not must_reverse_cycles(board, problem.symmetry):
        return 0
    if fixed > 2 or not has_central_moves(problem, 2 - fixed):
        if fixed:
            raise Impossible(Proof.CYCLE_FIXED_SQUARES, (), (fixed,))
        raise Impossible(Proof.CYCLE_SHIFT_COLOURS, (), (board.length // period_of(problem.symmetry),))
    return 0


cdef int check_symmetric_path(Problem problem) except -1:
    cdef int32_t fixed = count_fixed_squares(problem.board, problem.symmetry)
    if period_of(problem.symmetry) == 4:
        raise Impossible(Proof.PATH_QUARTER_TURN)
    if fixed > 1:
        raise Impossible(Proof.PATH_FIXED_SQUARES, (), (fixed,))
    if not has_central_moves(problem, 1 - fixed):
        raise Impossible(Proof.PATH_HAS_NO_MIDDLE)
    return 0


cdef bint has_central_moves(Problem problem, int needed) except -1:
    """Whether the board has so many. Raises Impossible if it has, but too many of them are to be avoided."""
    cdef int32_t central[2]
    cdef int to_spare = count_central_moves(problem.board, problem.symmetry, central) - needed
    if to_spare < 0:
        return False
    for one, other in problem.avoiding:
        to_spare -= problem.image(one) == other
        if to_spare < 0:
            raise Impossible(Proof.CENTRAL_MOVE_AVOIDED, (one, other))
    return True


cdef int check_symmetric_ends(Problem problem) except -1:
    cdef int32_t end = problem.start if problem.start != NONE else problem.end
    if end != NONE and not ends_agree(problem, end, problem.image(end)):
        raise Impossible(Proof.ENDS_ADJACENT, (end, problem.image(end)))
    return 0


cdef int check_implied_pins(Problem problem) except -1:
    cdef dict pinned_at = dict(problem.pins), pinned_to = {}
    for step, square in problem.pins:
        pinned_to[square] = step
    for given, (step, square) in zip(problem.pins, problem.implied_pins()):
        if pinned_at.get(step, square) != square or pinned_to.get(square, step) != step:
            raise Impossible(Proof.PINS_NOT_SYMMETRIC, (given[1], square), (given[0] + 1, step + 1))
    try:
        check_distances(problem.with_implied_pins())
    except Impossible as proof:
        raise Impossible(Proof.IMAGES_OUT_OF_REACH, proof.squares, proof.numbers) from None
    return 0
