"""Names the likely bug behind the first wrong placement."""

from libc.stdint cimport int32_t, int64_t

from knightcore.model cimport NONE, square_after, square_at
from knightcore.runtime cimport lowest_bit

from knightcore.replay.findings import Finding, Symptom


cdef enum Skip:  # What else is true of a legal move that was left untried.
    TO_A_USED_SQUARE
    TO_AN_UNSEEN_EDGE
    NEVER_MADE
    ANY


cdef object diagnose(Replay replay):
    """The first symptom that applies."""
    cdef const Placement* wrong = &replay.wrong
    cdef int64_t index = wrong.step - replay.first_step
    if not 0 <= index <= replay.depth:
        return found(replay, Symptom.STEP_JUMPS, replay.depth - 1)

    cdef int32_t square = square_at(replay.board, wrong.row, wrong.col)
    cdef bint moves = index > 0 and move_to(replay.board, replay.walk[index - 1], wrong) != 0
    cdef int64_t earlier
    if index > 0 and not moves and not replay.untried[index - 1] and not replay.survey.has_fallen:
        earlier = last_a_move_away(replay, index)
        if earlier != NONE:
            return found(replay, Symptom.STEP_NEVER_FALLS, earlier)
    if not replay.survey.reuses_a_square:
        if finding := skip(replay, index, TO_A_USED_SQUARE, Symptom.STAYS_MARKED):
            return finding
    if square == NONE:
        return found(replay, Symptom.OFF_BOARD, index - 1)
    if finding := skip(replay, index, TO_AN_UNSEEN_EDGE, Symptom.EDGE_UNSEEN):
        return finding
    if moves:
        for earlier in range(index):
            if replay.walk[earlier] == square:
                return found(replay, Symptom.OCCUPIED, earlier)
        if not replay.untried[index - 1] & move_to(replay.board, replay.walk[index - 1], wrong):
            return found(replay, Symptom.TRIED_TWICE, index - 1)
    elif index > 0:
        return found(replay, Symptom.NO_MOVE, index - 1)
    return (
        skip(replay, index, NEVER_MADE, Symptom.MOVE_MISSING)
        or skip(replay, index, ANY, Symptom.SKIPPED)
        or found(replay, Symptom.STARTED_TWICE, NONE)
    )


cdef int64_t last_a_move_away(Replay replay, int64_t before) noexcept:
    """Of the squares that are a move from the wrong one, the last that still has that move, or else the last."""
    cdef int64_t index, last = NONE
    cdef MoveSet move
    for index in range(before - 1, -1, -1):
        move = move_to(replay.board, replay.walk[index], &replay.wrong)
        if move & replay.untried[index]:
            return index
        if move and last == NONE:
            last = index
    return last


cdef object skip(Replay replay, int64_t kept, Skip kind, symptom):
    """The first untried move of this kind on the way back to a walk of `kept` squares, or None."""
    cdef int64_t index
    cdef MoveSet untried
    cdef int32_t target
    for index in range(replay.depth - 1, kept - 1, -1):
        untried = replay.untried[index]
        while untried:
            target = square_after(replay.board, replay.walk[index], &replay.board.ascending, lowest_bit(untried))
            if is_of_kind(replay, kind, lowest_bit(untried), target):
                return found(replay, symptom, index, target)
            untried &= untried - 1
    return None


cdef bint is_of_kind(Replay replay, Skip kind, int move, int32_t target) noexcept:
    cdef int32_t cols = replay.board.cols
    if kind == TO_A_USED_SQUARE:
        return replay.marks[target] & WAS_PLACED != 0
    if kind == TO_AN_UNSEEN_EDGE:
        return edges_at(replay.board, target // cols, target % cols) & ~replay.survey.edges != 0
    if kind == NEVER_MADE:
        return not replay.survey.moves >> move & 1
    return True


cdef object found(Replay replay, symptom, int64_t index, int32_t skipped=NONE):
    return Finding(
        symptom,
        replay.wrong.step,
        (replay.wrong.row, replay.wrong.col),
        index,
        None if skipped == NONE else divmod(skipped, replay.board.cols),
        replay.goes_on,
    )
