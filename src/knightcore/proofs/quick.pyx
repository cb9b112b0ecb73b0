"""Proofs that there is no tour which need no search, and no look at every square."""

from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from knightcore.model cimport CLOSED, NONE, Board, colour_of, ends_agree, is_move, square_at, is_knights_rectangle

from knightcore.proofs.moves import check_moves
from knightcore.runtime.outcomes import Impossible, Proof


cpdef int check_quickly(Problem problem) except -1:
    """Raise Impossible with the plainest quick proof that applies."""
    check_pins_differ(problem)
    check_colours(problem)
    if is_knights_rectangle(problem.board):
        check_shape(problem)
        check_four_lines(problem)
    check_closure(problem)
    check_distances(problem)
    if is_knights_rectangle(problem.board) and (problem.start != NONE or problem.end != NONE):
        check_strip_ends(problem)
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


cdef int check_shape(Problem problem) except -1:
    """The rectangles with no tour, and those with no closed tour (Schwenk 1991)."""
    cdef Board board = problem.board
    cdef int32_t narrow = min(board.rows, board.cols), wide = max(board.rows, board.cols)
    if narrow <= 2 and wide > 1:
        raise Impossible(Proof.TOO_NARROW, (), (narrow,))
    if (narrow == 3 and wide in (3, 5, 6)) or (narrow == 4 and wide == 4):
        raise Impossible(Proof.TOO_SMALL)
    if problem.closure == CLOSED and narrow == 3 and wide in (4, 8):
        raise Impossible(Proof.TOO_SMALL_TO_CLOSE)
    return 0


cdef int check_four_lines(Problem problem) except -1:
    """On a board four lines wide, outer and inner lines take turns, counted from both ends (Posa's argument).

    With the colours, that also puts each square in the right half of the tour.
    """
    cdef Board board = problem.board
    cdef int32_t step, square, line, moves_from_an_end
    cdef bint is_inner
    if board.rows != 4 and board.cols != 4:
        return 0
    if problem.closure == CLOSED:
        raise Impossible(Proof.FOUR_LINES_CLOSED)
    for step, square in problem.pins:
        line = square // board.cols if board.rows == 4 else square % board.cols
        is_inner = line in (1, 2)
        moves_from_an_end = min(step, board.length - 1 - step)
        if is_inner != moves_from_an_end % 2:
            proof = Proof.FOUR_LINES if moves_from_an_end == 0 else Proof.FOUR_LINES_STEP
            raise Impossible(proof, (square,), (step + 1,))
    return 0


cdef int check_closure(Problem problem) except -1:
    if problem.closure == CLOSED and problem.board.length < 4:
        raise Impossible(Proof.TOO_SHORT_TO_CLOSE)
    if not ends_agree(problem, problem.start, problem.end):
        raise Impossible(Proof.ENDS_APART if problem.closed else Proof.ENDS_ADJACENT, (problem.start, problem.end))
    return 0


cdef int check_distances(Problem problem) except -1:
    """A move covers at most two rows, two columns, and three of both together."""
    cdef Board board = problem.board
    cdef int32_t step, square, previous_step = NONE, previous = NONE
    cdef int64_t moves, down, across
    for step, square in problem.pins:
        if previous != NONE:
            moves = step - previous_step
            down = abs(square // board.cols - previous // board.cols)
            across = abs(square % board.cols - previous % board.cols)
            if (
                max(down, across) > 2 * moves
                or down + across > 3 * moves
                or (moves == 1 and not is_move(board, previous, square))
            ):
                raise Impossible(Proof.OUT_OF_REACH, (previous, square), (previous_step + 1, step + 1))
        previous_step, previous = step, square
    return 0


cdef int check_strip_ends(Problem problem) except -1:
    """The two ways in which ends can block a short side of 3 or 5 squares."""
    cdef Board board = problem.board
    cdef int32_t breadth = min(board.rows, board.cols), hinge, top, bottom, end, other
    cdef int side
    if breadth != 3 and breadth != 5:
        return 0
    for side in range(2):
        # Each corner has two neighbours, and the hinge is one of them for both corners.
        hinge = from_short_side(board, side, breadth // 2, 2 if breadth == 3 else 1)
        top, bottom = from_short_side(board, side, 0, 0), from_short_side(board, side, breadth - 1, 0)
        for end, other in ((problem.start, problem.end), (problem.end, problem.start)):
            if end == hinge and (other not in (NONE, top, bottom) or not ends_agree(problem, hinge, top)):
                raise Impossible(Proof.END_IS_NEEDED, (hinge, top, bottom))
        if breadth == 3:
            # The edges that the first two columns force lead from any of these straight to any other.
            trap = (from_short_side(board, side, 0, 2), from_short_side(board, side, 1, 3),
                    from_short_side(board, side, 2, 2))
            if problem.start in trap and problem.end in trap:
                raise Impossible(Proof.ENDS_TRAPPED, (problem.start, problem.end))
    return 0


cdef int32_t from_short_side(Board board, int side, int32_t across, int32_t deep) noexcept:
    """The square that lies `deep` lines in from the first (0) or the last (1) short side."""
    if board.rows <= board.cols:
        return square_at(board, across, board.cols - 1 - deep if side else deep)
    return square_at(board, board.rows - 1 - deep if side else deep, across)
