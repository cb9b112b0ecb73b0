cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.budget cimport Budget
from knightcore.memory cimport Arena


cdef enum Side:  # Opposite sides differ in their lowest bit.
    TOP
    BOTTOM
    LEFT
    RIGHT

cdef enum:
    WHOLE = 2  # As a `half`: all squares. 0 and 1 are the two halves of a board with four rows.
    BUCKETS = 256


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
cdef class Templates:
    # The templates of one construction, each solved when it is first asked for.
    cdef int64_t row_stride, col_stride
    cdef uint64_t seed
    cdef Budget budget
    cdef list arenas
    cdef Template* buckets[BUCKETS]

    cdef Template* solve(self, uint64_t key, Shape shape, Cell entry, Cell exit) except NULL with gil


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
    return Cell(3 - along // 2 if (col ^ shape.half) & 1 else along // 2, col)


cdef inline Template* template_for(
    Templates templates, Shape shape, Cell entry, Cell exit, uint64_t variant
) except NULL nogil:
    # Blocks have sides below 64.
    cdef uint64_t key = variant << 2 | shape.half
    key = key << 12 | shape.rows << 6 | shape.cols
    key = key << 12 | entry.row << 6 | entry.col
    key = key << 12 | exit.row << 6 | exit.col
    cdef Template** bucket = &templates.buckets[key * 0x9E3779B97F4A7C15ULL >> 56]
    cdef Template* found = bucket[0]
    while found != NULL and found.key != key:
        found = found.next
    if found == NULL:
        found = templates.solve(key, shape, entry, exit)
        found.next = bucket[0]
        bucket[0] = found
    return found
