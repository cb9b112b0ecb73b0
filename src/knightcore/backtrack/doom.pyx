"""The questions that dooms.py asks about a walk, which is given as a problem's pins."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from knightcore.exact cimport search_path
from knightcore.model cimport MOST_MOVES, Board, Problem, is_free
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Arena, Budget

from knightcore.runtime import Turn


def can_be_completed(Problem problem not None, Budget budget not None, int64_t work):
    """Whether a tour begins with the walk, which is not yet one. None if `work` does not settle it."""
    with Turn(budget, work):
        return seems_possible(problem) and search_path(problem, budget, 0) is not None
    return None


def cut_off_squares(Problem problem not None):
    """Where the vacant squares are in pieces: one piece or all the others, whichever are fewer. Else none."""
    cdef Board board = problem.board
    cdef Arena arena = Arena()
    cdef uint8_t* visited = arena.flags(board.area)
    cdef uint8_t* flooded = arena.flags(board.area)
    cdef int32_t* queue = arena.ints(board.area)
    cdef int32_t reached[MOST_MOVES]
    cdef int32_t square, index, done = 0, queued = 0
    for pin in problem.pins:
        visited[<int32_t>pin[1]] = True
    for square in range(board.area):
        if is_free(board, square) and not visited[square]:
            flooded[square], queue[0], queued = True, square, 1
            break
    while done < queued:
        for index in range(board.neighbours(queue[done], reached)):
            square = reached[index]
            if not visited[square] and not flooded[square]:
                flooded[square], queue[queued] = True, square
                queued += 1
        done += 1

    cdef bint flood_is_smaller = 2 * queued < board.length - len(problem.pins)
    cdef list squares = []
    for square in range(board.area):
        if is_free(board, square) and not visited[square] and flooded[square] == flood_is_smaller:
            squares.append(square)
    return squares
