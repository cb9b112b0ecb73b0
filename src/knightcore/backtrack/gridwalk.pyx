"""The literal search and Warnsdorff's, on a board of any size."""

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t
from libc.string cimport memset

from knightcore.model cimport Board, Problem, ends_agree
from knightcore.runtime cimport POLL_INTERVAL, Arena, Budget, lowest_bit, require_memory, spend

cdef enum:
    MARGIN = 2


cdef inline unsigned exits_of(const uint8_t* cell, const Py_ssize_t* offsets) noexcept nogil:
    cdef unsigned move, exits = 0
    for move in range(8):
        exits |= cell[offsets[move]] & (1U << move)
    return exits


cdef inline int most_constrained(const uint8_t* cell, const Py_ssize_t* offsets, unsigned moves) noexcept nogil:
    """The first of `moves` that leaves the fewest onward moves."""
    cdef unsigned move, onward, following, best = 0xFFFFFFFFU
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        onward = 0
        for following in range(8):
            onward += cell[offsets[move] + offsets[following]]
        best = min(best, onward << 3 | move)
    return best & 7


cdef class GridWalk(Walk):
    # The board lies in a grid with a margin of two cells, so that no move needs a bounds check.
    cdef Arena arena
    cdef uint8_t* vacant  # By cell: 0xFF on a free square not yet visited, else 0.
    cdef uint8_t* untried  # By step: a bit for each move from it that is yet to be tried,
    cdef uint8_t* taken  # and the move that left it.
    cdef Py_ssize_t offsets[8]  # By move: how many cells it goes.
    cdef Py_ssize_t cell  # Where the knight stands.
    cdef bint fewest_first  # Warnsdorff's rule.
    cdef int64_t backtracks_left

    def __init__(
        self, Problem problem not None, moves, Budget budget not None,
        bint fewest_first=False, int64_t max_backtracks=INT64_MAX,
    ):
        super().__init__(problem, moves)
        cdef Board board = problem.board
        cdef int64_t width = <int64_t>board.cols + 2 * MARGIN
        cdef int64_t cells = (<int64_t>board.rows + 2 * MARGIN) * width
        self.fewest_first = fewest_first
        self.backtracks_left = max_backtracks
        require_memory(cells + 2 * <int64_t>board.length)
        self.arena = Arena()
        self.vacant = self.arena.flags(cells)
        self.untried = self.arena.flags(board.length)
        self.taken = self.arena.flags(board.length)
        for move in range(8):
            self.offsets[move] = self.order.drow[move] * width + self.order.dcol[move]
        with nogil:
            mark_free_squares(board, self.vacant + MARGIN * width + MARGIN, width, budget)
        self.cell = (problem.start // board.cols + <int64_t>MARGIN) * width + problem.start % board.cols + MARGIN
        self.vacant[self.cell] = 0
        self.untried[0] = exits_of(self.vacant + self.cell, self.offsets)

    cdef Progress advance(self, int64_t until) noexcept nogil:
        cdef Py_ssize_t[8] offsets = self.offsets
        cdef uint8_t* cell = self.vacant + self.cell
        cdef uint8_t* untried = self.untried
        cdef uint8_t* taken = self.taken
        cdef Py_ssize_t step = self.depth - 1, last = self.problem.board.length - 1
        cdef int64_t placements = self.placements, backtracks_left = self.backtracks_left
        cdef unsigned move, moves = untried[step]
        cdef bint fewest_first = self.fewest_first
        cdef Progress progress = GOING

        while True:
            if step == last and ends_agree(self.problem, self.problem.start, square_under(self, cell)):
                progress = FOUND
                break
            while not moves and step and backtracks_left:
                backtracks_left -= 1
                cell[0] = 0xFF
                step -= 1
                cell -= offsets[taken[step]]
                moves = untried[step]
            if not moves:
                progress = OUT_OF_BACKTRACKS if step else EXHAUSTED
                break
            if placements == until:
                break
            move = most_constrained(cell, offsets, moves) if fewest_first else lowest_bit(moves)
            untried[step] = moves ^ (1U << move)
            taken[step] = move
            cell += offsets[move]
            cell[0] = 0
            step += 1
            placements += 1
            moves = exits_of(cell, offsets)

        untried[step] = moves
        self.cell = cell - self.vacant
        self.depth = step + 1
        self.placements, self.backtracks_left = placements, backtracks_left
        return progress

    cdef void write(self, int32_t* path) noexcept nogil:
        cdef int64_t jumps[8]
        cdef int32_t move, step, square = self.problem.start
        for move in range(8):
            jumps[move] = <int64_t>self.order.drow[move] * self.problem.board.cols + self.order.dcol[move]
        path[0] = square
        for step in range(1, self.depth):
            square = <int32_t>(square + jumps[self.taken[step - 1]])
            path[step] = square


cdef int32_t square_under(GridWalk walk, const uint8_t* cell) noexcept nogil:
    cdef int64_t cols = walk.problem.board.cols, width = cols + 2 * MARGIN, index = cell - walk.vacant
    return <int32_t>((index // width - MARGIN) * cols + index % width - MARGIN)


cdef int mark_free_squares(Board board, uint8_t* corner, int64_t width, Budget budget) except -1 nogil:
    cdef int64_t row, col, run, index
    for row in range(board.rows):
        col = 0
        while col < board.cols:
            run = min(board.cols - col, POLL_INTERVAL)
            memset(corner + row * width + col, 0xFF, run)
            if board.blocked != NULL:
                for index in range(col, col + run):
                    corner[row * width + index] += board.blocked[row * board.cols + index]
            col += run
            spend(budget, run)
    return 0
