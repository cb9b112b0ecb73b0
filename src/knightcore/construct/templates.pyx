"""Tours of the small blocks that a large rectangle is built from."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from knightcore.exact cimport search_path
from knightcore.model cimport Board, Problem
from knightcore.runtime cimport Arena, Budget, scrambled, squares_of


cdef enum Side:  # Opposite sides differ in their lowest bit.
    TOP
    BOTTOM
    LEFT
    RIGHT

cdef enum:
    WHOLE = 2  # As a `half`: all squares. 0 and 1 are the two halves of a board with four rows.
    BUCKET_BITS = 8
    BUCKETS = 1 << BUCKET_BITS
    SIDE_BITS = 6  # In a key. Blocks have sides below 64.


cdef struct Cell:
    int32_t row
    int32_t col


cdef struct Shape:
    int32_t rows
    int32_t cols
    int32_t half


cdef struct Splice:
    # A neighbour's path can go between steps `after` and `after + 1`, in place of a corner's edge.
    int32_t after
    int32_t side
    bint from_corner  # Whether step `after` is the corner.


cdef struct Template:
    # A tour of one block, between two given cells.
    uint64_t key
    Template* next  # In its bucket.
    int32_t length
    const int32_t* offsets  # By step: the square's number, less that of the block's top left square.
    int32_t splice_count
    Splice splices[4]  # In the order of their steps.


@cython.final
@cython.internal
cdef class Templates:
    # The templates of one construction, each solved when it is first asked for.
    cdef int64_t row_stride, col_stride
    cdef uint64_t seed
    cdef Budget budget
    cdef list arenas
    cdef Template* buckets[BUCKETS]

    def __init__(self, int64_t row_stride, int64_t col_stride, uint64_t seed, Budget budget not None):
        self.row_stride, self.col_stride, self.seed, self.budget = row_stride, col_stride, seed, budget
        self.arenas = []

    cdef Template* solve(self, uint64_t key, Shape shape, Cell entry, Cell exit) except NULL with gil:
        cdef Board block = block_of(shape)
        pins = [(0, entry.row * shape.cols + entry.col), (block.length - 1, exit.row * shape.cols + exit.col)]
        cdef uint64_t seed = scrambled(self.seed + key) if self.seed else 0
        path = search_path(Problem(block, pins, None), self.budget, seed)
        if path is None:
            raise SystemError(f"the block {shape} has no tour from {entry} to {exit}")

        cdef Arena arena = Arena()
        self.arenas.append(arena)
        cdef Template* solved = <Template*>arena.zeros(1, sizeof(Template))
        cdef int32_t* offsets = arena.ints(block.length)
        cdef int32_t step
        memcpy(offsets, squares_of(path), len(path))
        solved.key, solved.length, solved.offsets = key, block.length, offsets
        find_splices(solved, shape)
        for step in range(block.length):
            offsets[step] = <int32_t>(
                offsets[step] // shape.cols * self.row_stride + offsets[step] % shape.cols * self.col_stride
            )
        return solved


cdef Board block_of(Shape shape):
    cdef int32_t square
    cdef list holes = []
    if shape.half != WHOLE:
        for square in range(shape.rows * shape.cols):
            if half_of(Cell(square // shape.cols, square % shape.cols)) != shape.half:
                holes.append(square)
    return Board(shape.rows, shape.cols, holes)


cdef void find_splices(Template* solved, Shape shape) noexcept:
    """A corner has two neighbours, so unless it is an end, the tour has its edge along each side."""
    cdef int32_t step, corner, inner
    cdef int32_t pairs[4][2]  # By side: the two squares of that edge.
    cdef int side
    cdef Cell cell
    for side in range(4):
        for step in range(2):
            cell = cell_at(shape, side, 2 * step, step)
            pairs[side][step] = cell.row * shape.cols + cell.col
    for step in range(solved.length - 1):
        for side in range(TOP if shape.rows >= 6 else LEFT, RIGHT + 1):
            corner, inner = pairs[side][0], pairs[side][1]
            if solved.offsets[step] in (corner, inner) and solved.offsets[step + 1] in (corner, inner):
                solved.splices[solved.splice_count] = Splice(step, side, solved.offsets[step] == corner)
                solved.splice_count += 1


cdef inline int half_of(Cell cell) noexcept nogil:
    # Half 0 has rows 0 and 1 of the even columns, and rows 2 and 3 of the odd ones.
    return (cell.row >> 1 ^ cell.col) & 1


cdef inline Cell cell_at(Shape shape, int side, int32_t along, int32_t deep) noexcept nogil:
    # A cell counted from one side of a block. In a half, `along` is the outer cell below 2, else the inner.
    cdef int32_t col = deep if side == LEFT else shape.cols - 1 - deep
    if side < LEFT:
        return Cell(deep if side == TOP else shape.rows - 1 - deep, along)
    if shape.half == WHOLE:
        return Cell(along, col)
    cdef bint is_lower = (col ^ shape.half) & 1
    return Cell(3 - along // 2 if is_lower else along // 2, col)


cdef inline uint64_t with_pair(uint64_t key, int32_t one, int32_t other) noexcept nogil:
    assert max(one, other) < 1 << SIDE_BITS
    return (key << SIDE_BITS | one) << SIDE_BITS | other


cdef inline Template* template_for(
    Templates templates, Shape shape, Cell entry, Cell exit, uint64_t variant
) except NULL nogil:
    cdef uint64_t key = variant << 2 | shape.half
    key = with_pair(key, shape.rows, shape.cols)
    key = with_pair(key, entry.row, entry.col)
    key = with_pair(key, exit.row, exit.col)
    cdef Template** bucket = &templates.buckets[scrambled(key) >> (64 - BUCKET_BITS)]
    cdef Template* found = bucket[0]
    while found != NULL and found.key != key:
        found = found.next
    if found == NULL:
        found = templates.solve(key, shape, entry, exit)
        found.next = bucket[0]
        bucket[0] = found
    return found
