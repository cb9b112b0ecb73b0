"""The literal search on boards of up to 64 squares, with no branch that depends on the position.

Whether a placement is a dead end cannot be predicted, and a mispredicted branch costs more than a
placement does. So each turn of the loop makes exactly one placement, and selects what comes next.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from knightcore.model cimport NONE, Board, Problem, colour_of, ends_agree, is_free, square_after
from knightcore.runtime cimport pick


cdef enum:
    PER_COLOUR = 32
    LABELS = 2 * PER_COLOUR
    WORDS = 4  # PER_COLOUR bytes.


cdef union Exits:
    # For each square of one colour, a bit for each move that leads to a square not yet visited.
    uint8_t of_square[PER_COLOUR]
    uint64_t words[WORDS]

cdef enum:
    LARGEST_AREA = 1024


cdef bint fits_small_walk(Board board) noexcept:
    return 1 < board.length and board.area <= LARGEST_AREA and max(board.of_colour[0], board.of_colour[1]) <= PER_COLOUR


cdef inline uint32_t choice_of(uint32_t moves, uint32_t label, uint32_t depth) noexcept nogil:
    return moves | label << 8 | depth << 16


cdef class SmallWalk(Walk):
    # A square's label is its rank within its colour, plus PER_COLOUR if the start has the other colour.
    # A choice packs the moves not yet tried (bits 0-7), the label they leave (8-15) and the depth (16-23).
    cdef int32_t square_of[LABELS]
    cdef uint8_t reached[LABELS << 8]  # By the low 16 bits of a choice: where its first move leads.
    cdef Exits without[LABELS]  # Masks that remove the moves which lead to a label.
    cdef Exits exits[LABELS + 1]  # By step: the exits of that step's colour, given the steps before it.
    cdef uint8_t path[LABELS]
    cdef uint32_t choices[LABELS + 2]  # A stack of those with moves left, above one 0.
    cdef int top

    def __init__(self, Problem problem not None, moves):
        super().__init__(problem, moves)
        cdef Board board = problem.board
        cdef uint8_t label_of[LARGEST_AREA]
        cdef int[2] next_label = [0, PER_COLOUR]
        cdef int32_t square
        cdef int side
        for square in range(board.area):
            if is_free(board, square):
                side = colour_of(board, square) ^ colour_of(board, problem.start)
                label_of[square] = next_label[side]
                self.square_of[next_label[side]] = square
                next_label[side] += 1

        memset(self.without, 0xFF, sizeof(self.without))
        for square in range(board.area):
            if is_free(board, square):
                tabulate_moves(self, square, label_of)

        cdef uint8_t start = label_of[problem.start]
        self.path[0] = start
        if self.exits[0].of_square[start]:
            self.top = 1
            self.choices[1] = choice_of(self.exits[0].of_square[start], start, 1)

    cdef Progress advance(self, int64_t until) noexcept nogil:
        cdef uint32_t* top = &self.choices[self.top]
        cdef uint32_t choice = top[0], rest, fallback, moves
        cdef size_t depth, label, last = self.problem.board.length - 1
        cdef int word
        cdef int64_t allowed = until - self.placements
        cdef Progress progress = GOING
        cdef Exits before

        while choice and allowed:
            allowed -= 1
            depth = choice >> 16
            label = self.reached[choice & 0xFFFF]
            self.path[depth] = label
            if depth == last and ends_agree(self.problem, self.problem.start, self.square_of[label]):
                progress = FOUND
                break

            # The choice stays on the stack only while it has moves left.
            rest = choice & (choice - 1)
            fallback = pick(rest & 0xFF, rest, (top - 1)[0])
            top[0] = rest
            top += (rest & 0xFF) != 0

            moves = self.exits[depth].of_square[label % PER_COLOUR]
            before = self.exits[depth - 1]
            for word in range(WORDS):
                before.words[word] &= self.without[label].words[word]
            self.exits[depth + 1] = before
            choice = pick(moves, choice_of(moves, label, depth + 1), fallback)
            top -= moves == 0

        top[0] = choice
        self.top = top - self.choices
        self.placements = until - allowed
        self.depth = last + 1 if progress == FOUND else choice >> 16
        return progress if choice else EXHAUSTED

    cdef void write(self, int32_t* path) noexcept nogil:
        cdef int step
        for step in range(self.depth):
            path[step] = self.square_of[self.path[step]]


cdef void tabulate_moves(SmallWalk walk, int32_t square, const uint8_t* label_of) noexcept:
    cdef int label = label_of[square], move, untried
    cdef int32_t target
    for move in range(8):
        target = square_after(walk.problem.board, square, &walk.order, move)
        if target == NONE or target == walk.problem.start:
            continue
        walk.exits[label // PER_COLOUR].of_square[label % PER_COLOUR] |= 1 << move
        walk.without[label_of[target]].of_square[label % PER_COLOUR] ^= 1 << move
        untried = 1 << move
        while untried < 256:
            walk.reached[label << 8 | untried] = label_of[target]
            untried += 2 << move
