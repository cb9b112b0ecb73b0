"""Compares a finished tour with its images."""

from libc.stdint cimport uint64_t

from knightcore.runtime cimport scrambled, squares_of


cdef struct Reading:
    # The image of a tour under a symmetry, read from one of its steps in one direction.
    int symmetry
    int32_t step
    int direction


def path_symmetries(Board board not None, bytes path not None):
    """The names of the symmetries of a tour, with its closing move if it has one."""
    cdef const int32_t* squares = squares_of(path)
    cdef bint is_cycle = closes(board, squares[0], squares[board.length - 1])
    names = []
    for name, symmetry in NAMED_SYMMETRIES.items():
        if is_symmetric(board, symmetry, squares, is_cycle):
            names.append(name)
    return names


cdef bint is_symmetric(Board board, int symmetry, const int32_t* path, bint is_cycle) noexcept nogil:
    """Whether the symmetry maps the tour's squares and moves onto themselves."""
    if not fits(board, symmetry):
        return False
    cdef Reading own = Reading(IDENTITY, 0, 1)
    if not is_cycle:
        return (
            compare_readings(board, path, Reading(symmetry, board.length - 1, -1), own) == 0
            or compare_readings(board, path, Reading(symmetry, 0, 1), own) == 0  # All on a mirror's axis.
        )
    cdef int32_t step = find_step(board, path, image_of(board, inverse_of(symmetry), path[0]))
    return step != NONE and (
        compare_readings(board, path, Reading(symmetry, step, 1), own) == 0
        or compare_readings(board, path, Reading(symmetry, step, -1), own) == 0
    )


cdef bint is_canonical(Problem problem, int group, const int32_t* path) noexcept nogil:
    """Whether a tour stands for its class: no image of it under `group` that the problem allows comes before it.

    The answer is the same for its reverse, and with `closed` for any numbering.
    """
    cdef bint is_cycle = problem.closure == CLOSED
    cdef uint64_t own = fingerprint(problem.board, IDENTITY, path, is_cycle)
    cdef int symmetry, needed
    for symmetry in range(1, SYMMETRY_COUNT):
        if not group >> symmetry & 1 or not image_comes_first(problem.board, symmetry, path, is_cycle, own):
            continue
        # A quarter turn makes a tour with one mirror into a tour with the other, which was not asked for.
        needed = conjugate_of(problem.symmetry, inverse_of(symmetry))
        if needed == problem.symmetry or is_symmetric(problem.board, needed, path, is_cycle):
            return False
    return True


cdef bint keeps_moves(Problem problem, const int32_t* path) except -1:
    """Whether a tour meets `symmetry`, `using` and `avoiding`."""
    cdef Board board = problem.board
    cdef bint is_cycle = problem.closure == CLOSED
    cdef int32_t step, one, other
    if problem.symmetry and not is_symmetric(board, problem.symmetry, path, is_cycle):
        return False
    if not problem.using and not problem.avoiding:
        return True
    moves = set()
    for step in range(board.length - 1 + is_cycle):
        one, other = path[step], path[(step + 1) % board.length]
        moves.add((min(one, other), max(one, other)))
    return moves.issuperset(problem.using) and moves.isdisjoint(problem.avoiding)


cdef bint image_comes_first(Board board, int symmetry, const int32_t* path, bint is_cycle, uint64_t own) noexcept nogil:
    """Tours go by their fingerprints, and only then by their squares.

    By squares alone, the first few moves would decide, and a listing could pass billions of tours and keep none.
    """
    cdef uint64_t other = fingerprint(board, symmetry, path, is_cycle)
    if other != own:
        return other < own
    cdef Reading image = least_reading(board, symmetry, path, is_cycle)
    return compare_readings(board, path, image, least_reading(board, IDENTITY, path, is_cycle)) < 0


cdef uint64_t fingerprint(Board board, int symmetry, const int32_t* path, bint is_cycle) noexcept nogil:
    """A hash of the image's set of moves."""
    cdef uint64_t total = 0, square, previous = image_of(board, symmetry, path[board.length - 1 if is_cycle else 0])
    cdef int32_t step
    for step in range(not is_cycle, board.length):
        square = image_of(board, symmetry, path[step])
        total += scrambled((square + 1) * (previous + 1))
        previous = square
    return total


cdef Reading least_reading(Board board, int symmetry, const int32_t* path, bint is_cycle) noexcept nogil:
    """A path is read from one of its ends, and a cycle from the board's first square."""
    cdef Reading forward = Reading(symmetry, 0, 1), backward = Reading(symmetry, board.length - 1, -1)
    if is_cycle:
        forward.step = find_step(board, path, image_of(board, inverse_of(symmetry), board.first_free()))
        backward.step = forward.step
    return forward if compare_readings(board, path, forward, backward) <= 0 else backward


cdef int compare_readings(Board board, const int32_t* path, Reading one, Reading other) noexcept nogil:
    """Negative, zero or positive, by the first square at which they differ."""
    cdef int32_t difference, _
    for _ in range(board.length):
        difference = read_square(board, path, &one) - read_square(board, path, &other)
        if difference:
            return difference
    return 0


cdef inline int32_t read_square(Board board, const int32_t* path, Reading* reading) noexcept nogil:
    cdef int32_t square = path[reading.step]
    reading.step += reading.direction
    if reading.step < 0 or reading.step == board.length:
        reading.step -= reading.direction * board.length
    return image_of(board, reading.symmetry, square)


cdef inline int32_t find_step(Board board, const int32_t* path, int32_t square) noexcept nogil:
    cdef int32_t step
    for step in range(board.length):
        if path[step] == square:
            return step
    return NONE
