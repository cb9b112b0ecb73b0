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
    period_of,
    swaps_colours,
    unmatched_hole,
)

from knightcore.runtime.outcomes import Impossible, Proof


cdef int check_symmetry(Problem problem) except -1:
    """The colours are known to be balanced."""
    cdef Board board = problem.board
    if board.length == 1:
        return 0  # There are no moves.
    if not fits(board, problem.symmetry):
        raise Impossible(Proof.NOT_SQUARE)
    cdef int32_t hole = unmatched_hole(board, problem.symmetry)
    if hole != NONE:
        raise Impossible(Proof.HOLES_NOT_SYMMETRIC, (hole, problem.image(hole)))
    if problem.closure == CLOSED:
        check_symmetric_cycle(board, problem.symmetry)
    else:
        check_symmetric_path(board, problem.symmetry)
        check_symmetric_ends(problem)
    check_central_moves(problem)
    check_implied_pins(problem)
    return 0


cdef int check_symmetric_cycle(Board board, int symmetry) except -1:
    cdef int32_t central[2]
    cdef int32_t fixed = count_fixed_squares(board, symmetry), shift = board.length // period_of(symmetry)
    if fixed != 0 and fixed != 2:
        raise Impossible(Proof.CYCLE_FIXED_SQUARES, (), (fixed,))
    if swaps_colours(board, symmetry) and shift % 2 == 0 and count_central_moves(board, symmetry, central) < 2:
        raise Impossible(Proof.CYCLE_SHIFT_COLOURS, (), (shift,))
    return 0


cdef int check_symmetric_path(Board board, int symmetry) except -1:
    cdef int32_t central[2]
    cdef int32_t fixed = count_fixed_squares(board, symmetry)
    if period_of(symmetry) == 4:
        raise Impossible(Proof.PATH_QUARTER_TURN)
    if fixed > 1:
        raise Impossible(Proof.PATH_FIXED_SQUARES, (), (fixed,))
    if fixed == 0 and count_central_moves(board, symmetry, central) == 0:
        raise Impossible(Proof.PATH_HAS_NO_MIDDLE)
    return 0


cdef int check_central_moves(Problem problem) except -1:
    """Where the tour can only be reversed about central moves, a path needs one of them, and a cycle both."""
    cdef int32_t central[2]
    cdef int index, count = count_central_moves(problem.board, problem.symmetry, central), usable = count
    cdef int needed = 1 if problem.closure != CLOSED else 0 if problem.board.length // 2 % 2 else 2
    for index in range(count):
        move = central[index], problem.image(central[index])
        usable -= move in problem.avoiding
        if usable < needed:
            raise Impossible(Proof.CENTRAL_MOVE_AVOIDED, move)
    return 0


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
