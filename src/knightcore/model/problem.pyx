"""A board with the constraints on its tours."""

cimport cython


@cython.final
cdef class Problem:
    def __init__(self, Board board not None, pins, closed):
        """Each pin has a step below `board.length`, and a free square."""
        self.board = board
        self.closed = closed
        self.closure = EITHER if closed is None else CLOSED if closed else OPEN
        self.pins = sorted_pins(pins, board.length)

        cdef Py_ssize_t count = len(self.pins)
        cdef int32_t last = board.length - 1
        self.start = self.pins[0][1] if count and self.pins[0][0] == 0 else NONE
        self.end = self.pins[count - 1][1] if count and self.pins[count - 1][0] == last else NONE
        while self.leading < count and self.pins[self.leading][0] == self.leading:
            self.leading += 1
        while self.has_inner_pins() and self.pins[count - 1 - self.trailing][0] == last - self.trailing:
            self.trailing += 1

    cdef Problem pinning(self, int32_t step, int32_t square):
        return Problem(self.board, self.pins + [(step, square)], self.closed)

    cdef bint has_inner_pins(self) noexcept:
        """Whether a pin stands apart from both ends, so that a search must count its steps."""
        return self.leading + self.trailing < len(self.pins)
