"""Joins the tours of the blocks into one.

The blocks form a tree: its spine is the start block's column, and each row branches off from that.

    . - . - S - . - .        The tour runs through the *chain* of blocks (=) from the start to the end.
            =                Every other block is spliced into its neighbour nearer the start: that one
    . - . - . = . = E        gives up an edge at its corner for a detour through the whole branch.
            |
    . - . - . - . - .        docs/internals/solving.md shows why this covers every case.
"""

cimport cython
from libc.stdint cimport int32_t, uint64_t

from knightcore.runtime cimport Arena, scrambled, spend

cdef enum:
    VARIANTS = 32  # With a seed, this many tours of each kind of block are mixed.
    NO_SIDE = -1


cdef struct Visit:
    # A block that is being written. `block` is its row and column among the blocks.
    const Template* template
    Cell block
    int32_t written
    int32_t splices_done


@cython.final
@cython.internal
cdef class BlockTree:
    cdef Shape whole
    cdef Cell start, end
    cdef Bands rows, cols
    cdef Templates templates
    cdef Arena arena
    cdef Visit* stack  # The blocks from one of the chain down to the one that is being written.

    def __init__(self, Shape whole, Cell start, Cell end, Templates templates):
        cdef Spacing spacing = WIDE if whole.rows >= WIDE.least else STRIP
        self.whole, self.start, self.end, self.templates = whole, start, end, templates
        self.rows = Bands(whole.rows, start.row, end.row, spacing, templates.budget)
        self.cols = Bands(whole.cols, start.col, end.col, spacing, templates.budget)
        self.arena = Arena()
        self.stack = <Visit*>self.arena.zeros(self.rows.count + self.cols.count, sizeof(Visit))

    cdef int write(self, int32_t* path) except -1:
        cdef Cell block = Cell(self.rows.of_start, self.cols.of_start), exit
        cdef Cell entry = self.within(block, self.start)
        cdef int side, along
        with nogil:
            while True:
                side = self.side_towards_end(block)
                if side == NO_SIDE:
                    self.write_branch(path, block, entry, self.within(block, self.end), side)
                    break
                # The second and the third cell of a side differ in colour, so one of them will do.
                along = 1 if self.may_leave(block, entry, cell_at(self.shape_of(block), side, 1, 0)) else 2
                exit = cell_at(self.shape_of(block), side, along, 0)
                path = self.write_branch(path, block, entry, exit, side)
                block = beside(block, side)
                entry = landing(self.shape_of(block), opposite(side), along)
        return 0

    cdef int32_t* write_branch(
        self, int32_t* path, Cell block, Cell entry, Cell exit, int chain_side
    ) except NULL nogil:
        """Write a block of the chain with all that is spliced into it. Returns where the path goes on."""
        cdef Visit* visit = self.stack
        cdef const Splice* splice
        cdef Shape shape
        cdef bint leads_along_chain
        self.begin(visit, block, entry, exit)
        while True:
            if visit.splices_done == visit.template.splice_count:
                path = self.copy(path, visit, visit.template.length)
                spend(self.templates.budget, 16)
                if visit == self.stack:
                    return path
                visit -= 1
                continue
            splice = &visit.template.splices[visit.splices_done]
            visit.splices_done += 1
            leads_along_chain = visit == self.stack and splice.side == chain_side
            if self.branches(visit.block, splice.side) and not leads_along_chain:
                path = self.copy(path, visit, splice.after + 1)
                block = beside(visit.block, splice.side)
                shape = self.shape_of(block)
                # The corner jumps to the third cell of the facing side, and its neighbour to the second.
                entry = cell_at(shape, opposite(splice.side), 1 + splice.from_corner, 0)
                exit = cell_at(shape, opposite(splice.side), 2 - splice.from_corner, 0)
                visit += 1
                self.begin(visit, block, entry, exit)

    cdef inline int32_t* copy(self, int32_t* path, Visit* visit, int32_t until) noexcept nogil:
        cdef const int32_t* offsets = visit.template.offsets + visit.written
        cdef Py_ssize_t step, count = until - visit.written
        cdef int32_t origin = <int32_t>(
            self.rows.edge[visit.block.row] * self.templates.row_stride
            + self.cols.edge[visit.block.col] * self.templates.col_stride
        )
        for step in range(count):
            path[step] = origin + offsets[step]
        visit.written = until
        return path + count

    cdef inline int begin(self, Visit* visit, Cell block, Cell entry, Cell exit) except -1 nogil:
        cdef uint64_t place = <uint64_t>block.row << 32 | block.col
        cdef uint64_t variant = scrambled(self.templates.seed + place) % VARIANTS if self.templates.seed else 0
        cdef const Template* template = template_for(self.templates, self.shape_of(block), entry, exit, variant)
        visit[0] = Visit(template, block, 0, 0)
        return spend(self.templates.budget, 16)

    cdef inline Shape shape_of(self, Cell block) noexcept nogil:
        cdef int32_t left = self.cols.edge[block.col]
        return Shape(
            self.rows.edge[block.row + 1] - self.rows.edge[block.row],
            self.cols.edge[block.col + 1] - left,
            WHOLE if self.whole.half == WHOLE else (self.whole.half ^ left) & 1,
        )

    cdef inline Cell within(self, Cell block, Cell cell) noexcept nogil:
        return Cell(cell.row - self.rows.edge[block.row], cell.col - self.cols.edge[block.col])

    cdef inline bint branches(self, Cell block, int side) noexcept nogil:
        """Whether the tree leads on from a block, away from the start, through this side."""
        if side == LEFT:
            return 0 < block.col <= self.cols.of_start
        if side == RIGHT:
            return self.cols.of_start <= block.col < self.cols.count - 1
        if block.col != self.cols.of_start:
            return False
        if side == TOP:
            return 0 < block.row <= self.rows.of_start
        return self.rows.of_start <= block.row < self.rows.count - 1

    cdef inline int side_towards_end(self, Cell block) noexcept nogil:
        if block.row != self.rows.of_end:
            return BOTTOM if block.row < self.rows.of_end else TOP
        if block.col != self.cols.of_end:
            return RIGHT if block.col < self.cols.of_end else LEFT
        return NO_SIDE

    cdef inline bint may_leave(self, Cell block, Cell entry, Cell exit) noexcept nogil:
        """Whether the colours allow a tour of the block between these cells."""
        cdef Shape shape = self.shape_of(block)
        cdef bint colours_differ = (entry.row ^ entry.col ^ exit.row ^ exit.col) & 1
        cdef bint is_odd = shape.rows & shape.cols & 1
        return colours_differ != is_odd


cdef inline int opposite(int side) noexcept nogil:
    return side ^ 1


cdef inline Cell beside(Cell block, int side) noexcept nogil:
    return Cell(block.row + (side == BOTTOM) - (side == TOP), block.col + (side == RIGHT) - (side == LEFT))


cdef inline Cell landing(Shape shape, int side, int along) noexcept nogil:
    """Where the chain enters a block, from the second or third cell of the facing side."""
    if along == 2:
        return cell_at(shape, side, 1, 1)
    return cell_at(shape, side, 0, 1) if shape.rows == 3 else cell_at(shape, side, 3, 0)
