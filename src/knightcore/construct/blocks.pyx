"""Tours of whole rectangles by construction, between any two ends that pass the quick proofs.

The board is cut into blocks, which form a comb: its spine is the start block's column. The tour runs
through the *chain* of blocks that leads along the comb from the start to the end. Every other block
is spliced into its neighbour nearer the start. docs/algorithms.md shows why this covers every case.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t

from knightcore.model cimport NONE, square_at, is_plain_rectangle
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Arena, random_below, new_path, scrambled, spend, squares_of

cdef enum:
    VARIANTS = 32  # With a seed, this many tours of each kind of block are mixed.
    NO_SIDE = -1


cdef struct Spacing:
    int32_t least  # The narrowest band.
    int32_t usual
    int32_t margin  # The lines that lie between an end and a cut, at least.

cdef Spacing WIDE = Spacing(6, 8, 1)
cdef Spacing STRIP = Spacing(14, 20, 4)  # Along a board with fewer than 6 rows.


cdef struct Visit:
    # A block that is being written. `block` is its row and column among the blocks.
    const Template* template
    Cell block
    int32_t written
    int32_t splices_done


cdef bint is_large_rectangle(Board board) noexcept:
    """Whether the construction applies. Then there is a tour whenever the quick proofs allow one."""
    cdef int32_t narrow = min(board.rows, board.cols), wide = max(board.rows, board.cols)
    return is_plain_rectangle(board) and narrow >= 3 and wide >= 2 * (WIDE.least if narrow >= 6 else STRIP.least)


cdef Problem with_both_ends(Problem problem, uint64_t seed):
    """The problem with a choice made for each free end."""
    if problem.start == NONE:
        problem = with_end(problem, 0, problem.end, &seed)
    if problem.end == NONE:
        problem = with_end(problem, problem.board.length - 1, problem.start, &seed)
    return problem


cdef Problem with_end(Problem problem, int32_t step, int32_t other_end, uint64_t* rng):
    """Some square of the top left 4x4 suits any open tour, and some neighbour of the other end a closed one."""
    cdef Board board = problem.board
    cdef int32_t neighbours[8]
    cdef int index, count = 0 if other_end == NONE else board.neighbours(other_end, neighbours)
    cdef int turn = random_below(rng, 840) if rng[0] else 0
    cdef list candidates = []
    if other_end == NONE or not problem.closed:
        for _ in range(32 if rng[0] else 0):
            candidates.append(random_below(rng, board.area))
        for index in range(16):
            candidates.append(square_at(board, index // 4, index % 4))
    for index in range(count):
        candidates.append(neighbours[(index + turn) % count])
    for square in candidates:
        if square != NONE and seems_possible(problem.pinning(step, square)):
            return problem.pinning(step, square)
    raise SystemError("no end was found for a tour of a large rectangle")


cdef bytes build_tour(Problem problem, Budget budget, uint64_t seed):
    """A tour of a large rectangle, with both ends pinned."""
    cdef Board board = problem.board
    cdef bytes path = new_path(board.length)
    cdef int32_t* squares = squares_of(path)
    cdef bint upright = board.cols < 6  # A strip is always built lying down.
    cdef Shape whole = Shape(board.cols, board.rows, WHOLE) if upright else Shape(board.rows, board.cols, WHOLE)
    cdef Templates templates = Templates(1 if upright else board.cols, board.cols if upright else 1, seed, budget)
    cdef Cell start = cell_of(problem.start, board, upright), end = cell_of(problem.end, board, upright)
    if whole.rows != 4:
        BlockTree(whole, start, end, templates).write(squares)
        return path

    # With four rows, a tour covers one half, crosses between two inner squares, and covers the other.
    cdef int32_t bridge = random_below(&seed, whole.cols - 2) if seed else 0
    whole.half = half_of(start)
    BlockTree(whole, start, cell_at(whole, LEFT, 2, bridge), templates).write(squares)
    whole.half = half_of(end)
    BlockTree(whole, cell_at(whole, LEFT, 2, bridge + 2), end, templates).write(squares + board.length // 2)
    return path


cdef Cell cell_of(int32_t square, Board board, bint upright) noexcept:
    cdef int32_t row = square // board.cols, col = square % board.cols
    return Cell(col, row) if upright else Cell(row, col)


@cython.final
cdef class Bands:
    """The cuts across one axis. Every band is even, except that of the start on an odd axis."""

    cdef Arena arena
    cdef int32_t* edge  # By band: its first line. One more entry ends the last band.
    cdef int32_t count
    cdef int32_t of_start, of_end

    def __init__(self, int64_t size, int64_t start, int64_t end, Spacing spacing, Budget budget):
        cdef int64_t cut = 0
        self.arena = Arena()
        self.edge = self.arena.ints(size // spacing.usual + 2)
        while True:
            cut += spacing.usual
            while (
                (cut if cut <= start else size - cut) & 1
                or -spacing.margin < cut - start <= spacing.margin
                or -spacing.margin < cut - end <= spacing.margin
            ):
                cut += 1
            self.count += 1
            if size - cut < spacing.least:
                break
            self.edge[self.count] = <int32_t>cut
            self.of_start += cut <= start
            self.of_end += cut <= end
            spend(budget, 1)
        self.edge[self.count] = <int32_t>size


@cython.final
cdef class BlockTree:
    cdef Shape whole
    cdef Cell start, end
    cdef Bands rows, cols
    cdef Templates templates
    cdef Arena arena
    cdef Visit* stack

    def __init__(self, Shape whole, Cell start, Cell end, Templates templates):
        cdef Spacing spacing = WIDE if whole.rows >= 6 else STRIP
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
                along = 1 if self.may_leave(block, entry, cell_at(self.shape_of(block), side, 1, 0)) else 2
                exit = cell_at(self.shape_of(block), side, along, 0)
                path = self.write_branch(path, block, entry, exit, side)
                block = beside(block, side)
                entry = landing(self.shape_of(block), side ^ 1, along)
        return 0

    cdef int32_t* write_branch(
        self, int32_t* path, Cell block, Cell entry, Cell exit, int chain_side
    ) except NULL nogil:
        """Write a block of the chain with all that is spliced into it. Returns where the path goes on."""
        cdef Visit* visit = self.stack
        cdef const Splice* splice
        cdef Shape shape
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
            if self.branches(visit.block, splice.side) and (visit != self.stack or splice.side != chain_side):
                path = self.copy(path, visit, splice.after + 1)
                block = beside(visit.block, splice.side)
                shape = self.shape_of(block)
                # The corner jumps to the third cell of the facing side, and its neighbour to the second.
                entry = cell_at(shape, splice.side ^ 1, 1 + splice.from_corner, 0)
                exit = cell_at(shape, splice.side ^ 1, 2 - splice.from_corner, 0)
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
        cdef uint64_t variant = self.templates.seed
        if variant:
            variant = scrambled(variant + (<uint64_t>block.row << 32 | block.col)) % VARIANTS
        visit[0] = Visit(template_for(self.templates, self.shape_of(block), entry, exit, variant), block, 0, 0)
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
        """Whether the comb leads on from a block, away from the start, through this side."""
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
        return (entry.row ^ entry.col ^ exit.row ^ exit.col ^ shape.rows & shape.cols) & 1


cdef inline Cell beside(Cell block, int side) noexcept nogil:
    return Cell(block.row + (side == BOTTOM) - (side == TOP), block.col + (side == RIGHT) - (side == LEFT))


cdef inline Cell landing(Shape shape, int side, int along) noexcept nogil:
    """Where the chain enters a block, from the second or third cell of the facing side."""
    if along == 2:
        return cell_at(shape, side, 1, 1)
    return cell_at(shape, side, 0, 1) if shape.rows == 3 else cell_at(shape, side, 3, 0)
