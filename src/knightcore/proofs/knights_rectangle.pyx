"""The theorems that hold only for a knight on a whole rectangle."""

from libc.stdint cimport int32_t

from knightcore.model cimport CLOSED, NONE, Board, ends_agree, square_at

from knightcore.runtime.outcomes import Impossible, Proof


cdef int check_knights_rectangle(Problem problem) except -1:
    check_shape(problem)
    check_four_lines(problem)
    if problem.start != NONE or problem.end != NONE:
        check_strip_ends(problem)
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
