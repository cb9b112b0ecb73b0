"""A board with the constraints on its tours."""

cimport cython


@cython.final
cdef class Problem:
    def __init__(self, Board board not None, pins, closed, int symmetry=IDENTITY, using=(), avoiding=()):
        """Each pin has a step below `board.length`, and a free square. Each move is one of the board's."""
        self.board = board
        self.closed = closed
        self.closure = EITHER if closed is None else CLOSED if closed else OPEN
        self.pins = sorted_pins(pins, board.length)
        if symmetry and fits(board, symmetry) and count_fixed_squares(board, symmetry) == board.length:
            symmetry = IDENTITY  # It moves no square, so every tour has it.
        self.symmetry = symmetry
        self.using = sorted(set(using)) if using else []
        self.avoiding = sorted(set(avoiding)) if avoiding else []
        self.restricts_moves = symmetry != IDENTITY or len(self.using) > 0 or len(self.avoiding) > 0

        cdef Py_ssize_t count = len(self.pins)
        cdef int32_t last = board.length - 1
        self.start = self.pins[0][1] if count and self.pins[0][0] == 0 else NONE
        self.end = self.pins[count - 1][1] if count and self.pins[count - 1][0] == last else NONE
        while self.leading < count and self.pins[self.leading][0] == self.leading:
            self.leading += 1
        while self.has_inner_pins() and self.pins[count - 1 - self.trailing][0] == last - self.trailing:
            self.trailing += 1

    cpdef Problem repinned(self, pins):
        return Problem(self.board, pins, self.closed, self.symmetry, self.using, self.avoiding)

    cpdef Problem with_closed(self, closed):
        return Problem(self.board, self.pins, closed, self.symmetry, self.using, self.avoiding)

    cpdef Problem with_moves(self, using, avoiding):
        """The same, with these moves beside its own."""
        using, avoiding = self.using + list(using), self.avoiding + list(avoiding)
        return Problem(self.board, self.pins, self.closed, self.symmetry, using, avoiding)

    cdef Problem with_symmetry(self, int symmetry):
        return Problem(self.board, self.pins, self.closed, symmetry, self.using, self.avoiding)

    cdef Problem pinning(self, int32_t step, int32_t square):
        return self.repinned(self.pins + [(step, square)])

    cdef bint has_inner_pins(self) noexcept:
        """Whether a pin stands apart from both ends, so that a search must count its steps."""
        return self.leading + self.trailing < len(self.pins)

    cdef list implied_pins(self):
        """For each pin, the one that the symmetry makes of it. Empty where the symmetry does not settle that.

        The board has the symmetry. It reverses a path. It moves a cycle on by half its length (a quarter
        turn does when applied twice), unless there are two squares or two moves that it can reverse it about.
        """
        cdef Board board = self.board
        cdef int symmetry = HALF_TURN if self.symmetry == QUARTER_TURN else self.symmetry
        cdef int32_t central[2]
        cdef int32_t step, square, half = board.length // 2
        cdef list implied = []
        if symmetry == IDENTITY:
            return implied
        if self.closure == CLOSED:
            if count_fixed_squares(board, symmetry) or count_central_moves(board, symmetry, central) >= 2:
                return implied
        for step, square in self.pins:
            if self.closure == CLOSED:
                step += half if step < half else -half
            else:
                step = board.length - 1 - step
            implied.append((step, image_of(board, symmetry, square)))
        return implied

    cdef Problem with_implied_pins(self):
        """The same tours, with more for a search by steps to go on."""
        return self.repinned(self.pins + self.implied_pins()) if self.symmetry else self

    cpdef int32_t image(self, int32_t square) noexcept:
        return image_of(self.board, self.symmetry, square)
