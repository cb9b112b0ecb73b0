"""A cycle cover of a shape whose squares can be dropped and restored.

Each square needs two links, and one that has fewer is *short*. A path whose moves are in turn spare and
linked carries a shortage to another square, and two shortages of opposite colours cancel.

The exact search has covers too, but its graph is fixed.
"""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint64_t

from knightcore.model cimport NONE, Board, is_free
from knightcore.runtime cimport Arena, Budget, lowest_bit, spend

cdef enum:
    GRID_MARGIN = 2  # So that no move needs a bounds check.


@cython.final
@cython.internal
cdef class TrimmedCover:
    # Squares are cells of a grid whose width is odd, so a cell's colour is its lowest bit.
    cdef Board board
    cdef Budget budget
    cdef Arena arena
    cdef uint64_t rng
    cdef int32_t width, cells
    cdef int32_t size  # The squares that are kept.
    cdef int32_t offsets[8]  # By move. The opposite of a move is 7 - move.
    cdef uint8_t* in_shape  # By cell, as are those below.
    cdef uint8_t* kept
    cdef uint8_t* drops  # How often it was dropped. After the second time it stays out.
    cdef uint8_t* stalemates  # How often it was in a crowd that was short of just one link.
    cdef uint8_t* exits  # A bit for each move to a kept square,
    cdef uint8_t* links  # for each that the cover uses,
    cdef uint8_t* pinned  # and for each link that must stay.
    cdef int32_t* pending  # A stack that has every short square, and some that no longer are,
    cdef int32_t pending_count
    cdef uint8_t* is_pending  # each once.
    cdef int32_t* put_off
    cdef int32_t* outlasted  # By cell: the widest reach that left its shortage unsettled.
    # The state of a breadth-first search, which grows a tree from each of some short squares.
    cdef int32_t* queue
    cdef int32_t queued
    cdef int32_t search
    cdef int32_t* seen_in  # The search that last reached the cell,
    cdef uint8_t* came_by  # the move by which it did,
    cdef int32_t* root  # and the tree. A root that has found its path has NONE.

    def __init__(self, Board board not None, Budget budget not None, uint64_t seed):
        self.board, self.budget, self.rng = board, budget, seed
        self.width = (board.cols + 2 * GRID_MARGIN) | 1
        self.cells = self.width * (board.rows + 2 * GRID_MARGIN)
        self.offsets[0], self.offsets[1] = -2 * self.width - 1, -2 * self.width + 1
        self.offsets[2], self.offsets[3] = -self.width - 2, -self.width + 2
        cdef int move
        for move in range(4):
            self.offsets[7 - move] = -self.offsets[move]
        self.arena = Arena()
        self.in_shape = self.arena.flags(self.cells)
        self.kept = self.arena.flags(self.cells)
        self.drops = self.arena.flags(self.cells)
        self.stalemates = self.arena.flags(self.cells)
        self.exits = self.arena.flags(self.cells)
        self.links = self.arena.flags(self.cells)
        self.pinned = self.arena.flags(self.cells)
        self.pending = self.arena.ints(self.cells)
        self.is_pending = self.arena.flags(self.cells)
        self.put_off = self.arena.ints(self.cells)
        self.outlasted = self.arena.ints(self.cells)
        self.came_by = self.arena.flags(self.cells)
        self.queue = self.arena.ints(self.cells)
        self.seen_in = self.arena.ints(self.cells)
        self.root = self.arena.ints(self.cells)
        cdef int32_t square
        with nogil:
            for square in range(board.area):
                if is_free(board, square):
                    self.in_shape[self.cell_of(square)] = True
                    self.set_kept(self.cell_of(square), True)
                spend(budget, 8)

    cdef inline int32_t cell_of(self, int32_t square) noexcept nogil:
        return (square // self.board.cols + GRID_MARGIN) * self.width + square % self.board.cols + GRID_MARGIN

    cdef inline int shortage(self, int32_t cell) noexcept nogil:
        cdef unsigned links = self.links[cell]
        return 0 if links & (links - 1) or not self.kept[cell] else 1 if links else 2

    cdef inline void toggle(self, uint8_t* masks, int32_t cell, int move) noexcept nogil:
        """Turn a move on or off, at both its ends."""
        masks[cell] ^= 1 << move
        masks[cell + self.offsets[move]] ^= 1 << (7 - move)

    cdef inline void note_short(self, int32_t cell) noexcept nogil:
        self.outlasted[cell] = 0
        if not self.is_pending[cell]:
            self.is_pending[cell] = True
            self.pending[self.pending_count] = cell
            self.pending_count += 1

    cdef void set_kept(self, int32_t cell, bint kept) noexcept nogil:
        cdef int move
        assert self.kept[cell] != kept
        for move in range(8):
            if self.pinned[cell] >> move & 1:
                self.toggle(self.pinned, cell, move)
            if self.links[cell] >> move & 1:
                self.toggle(self.links, cell, move)
                self.note_short(cell + self.offsets[move])
            if self.kept[cell + self.offsets[move]]:
                self.toggle(self.exits, cell, move)
        self.kept[cell] = kept
        self.size += 1 if kept else -1
        self.drops[cell] += not kept
        self.note_short(cell)

    cdef int start_from_all_short(self) except -1 nogil:
        """Queue the short squares of one colour, and return their number."""
        cdef int32_t index, cell
        self.queued = 0
        for index in range(self.pending_count):
            cell = self.pending[index]
            if self.shortage(cell) and (not self.queued or (cell ^ self.queue[0]) & 1 == 0):
                self.queue[self.queued] = cell
                self.queued += 1
        spend(self.budget, self.pending_count)
        return self.queued

    cdef int mend(self, int32_t cell, int32_t reach) except -1 nogil:
        """Give a short square one more link. After a failure, the queue holds the squares of its colour reached."""
        self.queue[0], self.queued = cell, 1
        return self.grow_trees(reach)

    cdef int grow_trees(self, int32_t reach) except -1 nogil:
        """Search from all the queued squares at once, and return how many of them got a link."""
        cdef int32_t cell, root, across, done, mended = 0
        cdef unsigned spare
        cdef int move
        self.search += 1
        for done in range(self.queued):
            cell = self.queue[done]
            self.seen_in[cell], self.root[cell] = self.search, cell
        done = 0
        while done < min(self.queued, reach):
            cell = self.queue[done]
            root = self.root[cell]
            spare = self.exits[cell] & ~self.links[cell]
            while spare and self.root[root] != NONE:
                move = lowest_bit(spare)
                spare &= spare - 1
                across = cell + self.offsets[move]
                if self.seen_in[across] == self.search:
                    continue
                self.seen_in[across], self.came_by[across] = self.search, move
                if self.shortage(across):
                    self.flip_path(root, across)
                    mended += 1
                else:
                    self.queue_partners(across, root)
            done += 1
            spend(self.budget, 16)
        return mended

    cdef inline void queue_partners(self, int32_t across, int32_t root) noexcept nogil:
        cdef unsigned loose = self.links[across] & ~self.pinned[across]
        cdef int32_t partner
        cdef int move
        while loose:
            move = lowest_bit(loose)
            loose &= loose - 1
            partner = across + self.offsets[move]
            if self.seen_in[partner] != self.search:
                self.seen_in[partner], self.came_by[partner], self.root[partner] = self.search, move, root
                self.queue[self.queued] = partner
                self.queued += 1

    cdef void flip_path(self, int32_t root, int32_t cell) noexcept nogil:
        cdef int back
        while cell != root:
            back = 7 - self.came_by[cell]
            self.toggle(self.links, cell, back)
            cell += self.offsets[back]
        self.root[root] = NONE
