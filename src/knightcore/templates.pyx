"""Tours of the small blocks that a large rectangle is built from."""

cimport cython
from libc.string cimport memcpy

from knightcore.board cimport Board
from knightcore.chance cimport scrambled
from knightcore.exact cimport search_path
from knightcore.memory cimport squares_of
from knightcore.problem cimport Problem


@cython.final
cdef class Templates:
    def __init__(self, int64_t row_stride, int64_t col_stride, uint64_t seed, Budget budget not None):
        self.row_stride, self.col_stride, self.seed, self.budget = row_stride, col_stride, seed, budget
        self.arenas = []

    cdef Template* solve(self, uint64_t key, Shape shape, Cell entry, Cell exit) except NULL with gil:
        cdef Board block = block_of(shape)
        pins = [(0, entry.row * shape.cols + entry.col), (block.length - 1, exit.row * shape.cols + exit.col)]
        path = search_path(Problem(block, pins, None), self.budget, scrambled(self.seed + key) if self.seed else 0)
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
    cdef int32_t pairs[4][2]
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
