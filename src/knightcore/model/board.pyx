"""The one representation of a board that all methods share."""

cimport cython

# In this order, the squares that a knight reaches come in ascending order.
cdef Order ASCENDING = order_of([(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)])


cdef Order order_of(object moves) except *:
    cdef Order order
    for move in range(8):
        order.drow[move], order.dcol[move] = moves[move]
    return order


@cython.final
cdef class Board:
    def __init__(self, int32_t rows, int32_t cols, holes=()):
        """`holes` are distinct squares of the board."""
        cdef int32_t hole
        self.rows, self.cols = rows, cols
        self.area = rows * cols
        self.of_colour[1] = self.area // 2
        self.of_colour[0] = self.area - self.of_colour[1]
        if holes:
            self.arena = Arena()
            self.blocked = self.arena.flags(self.area)
            for hole in holes:
                self.blocked[hole] = True
                self.of_colour[colour_of(self, hole)] -= 1
        self.length = self.of_colour[0] + self.of_colour[1]

    cdef int neighbours(self, int32_t square, int32_t* found) noexcept nogil:
        """Write the free squares a move away, in ascending order, and return their number."""
        cdef int64_t row = square // self.cols, col = square % self.cols
        cdef int move, count = 0
        cdef int32_t target
        for move in range(8):
            target = square_at(self, row + ASCENDING.drow[move], col + ASCENDING.dcol[move])
            if target != NONE:
                found[count] = target
                count += 1
        return count

    cdef int32_t first_free(self) noexcept nogil:
        cdef int32_t square = 0
        while not is_free(self, square):
            square += 1
        return square
