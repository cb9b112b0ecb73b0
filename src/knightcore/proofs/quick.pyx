"""Proofs that there is no tour which need no search, and no look at every square."""

from libc.stdint cimport int32_t

from knightcore.model cimport CLOSED, NONE, Board, colour_of, ends_agree, fewest_moves, is_knights_rectangle, is_move

from knightcore.proofs.moves import check_moves
from knightcore.runtime.outcomes import Impossible, Proof


cpdef int check_quickly(Problem problem) except -1:
    """Raise Impossible with the plainest quick proof that applies."""
    check_pins_differ(problem)
    if problem.board.changes_colour:
        check_colours(problem)
    if is_knights_rectangle(problem.board):
        check_knights_rectangle(problem)
    else:
        check_reach(problem.board)
    check_closure(problem)
    check_distances(problem)
    if problem.symmetry:
        check_symmetry(problem)
    if problem.restricts_moves:
        check_moves(problem)
    return 0


cdef bint seems_possible(Problem problem) except -1:
    try:
        check_quickly(problem)
    except Impossible:
        return False
    return True


cdef int check_pins_differ(Problem problem) except -1:
    if len(problem.pins) < 2:
        return 0
    step_of = {}
    previous_step = previous_square = None
    for step, square in problem.pins:
        if step == previous_step:
            raise Impossible(Proof.STEP_ON_TWO_SQUARES, (previous_square, square), (step + 1,))
        if step_of.setdefault(square, step) != step:
            raise Impossible(Proof.SQUARE_WITH_TWO_STEPS, (square,), (step_of[square] + 1, step + 1))
        previous_step, previous_square = step, square
    return 0


cdef int check_colours(Problem problem) except -1:
    """Each move changes colour, so the colour of one step fixes that of all."""
    cdef Board board = problem.board
    cdef int larger = board.of_colour[1] > board.of_colour[0]
    cdef int32_t more = board.of_colour[larger], fewer = board.of_colour[1 - larger]
    cdef int32_t step, square
    if more > fewer + 1:
        raise Impossible(Proof.COLOURS_UNBALANCED, (), (more, fewer))
    if more > fewer and problem.closure == CLOSED:
        raise Impossible(Proof.CLOSED_AND_ODD, (), (board.length,))
    if not problem.pins:
        return 0
    first_step, first_square = problem.pins[0]
    cdef int start_colour = larger if more > fewer else colour_of(board, first_square) ^ (first_step & 1)
    for step, square in problem.pins:
        if colour_of(board, square) == start_colour ^ (step & 1):
            continue
        if more == fewer:
            raise Impossible(Proof.COLOURS_OF_TWO_STEPS, (first_square, square), (first_step + 1, step + 1))
        at_an_end = step == 0 or step == board.length - 1
        proof = Proof.COLOUR_OF_AN_END if at_an_end else Proof.COLOUR_OF_A_STEP
        raise Impossible(proof, (square,), (more, fewer, step + 1))
    return 0


cdef int check_closure(Problem problem) except -1:
    cdef int shortest = 4 if problem.board.changes_colour else 3
    if problem.closure == CLOSED and problem.board.length < shortest:
        raise Impossible(Proof.TOO_SHORT_TO_CLOSE, (), (shortest,))
    if not ends_agree(problem, problem.start, problem.end):
        raise Impossible(Proof.ENDS_APART if problem.closed else Proof.ENDS_ADJACENT, (problem.start, problem.end))
    return 0


cdef int check_distances(Problem problem) except -1:
    cdef Board board = problem.board
    cdef int32_t step, square, moves, previous_step = NONE, previous = NONE
    for step, square in problem.pins:
        if previous != NONE:
            moves = step - previous_step
            if fewest_moves(board, previous, square) > moves or (moves == 1 and not is_move(board, previous, square)):
                raise Impossible(Proof.OUT_OF_REACH, (previous, square), (previous_step + 1, step + 1))
        previous_step, previous = step, square
    return 0
