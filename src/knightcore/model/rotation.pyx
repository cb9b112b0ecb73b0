"""A closed tour can be numbered from any of its squares, in either direction."""

from libc.stdint cimport int32_t

from knightcore.runtime cimport new_path, squares_of


cdef bytes rotated(bytes path, int32_t square, int32_t step, bint backwards):
    """The same cycle with `square` at `step`."""
    cdef bytes result = new_path(len(path) // 4)
    copy_rotated(squares_of(path), squares_of(result), len(path) // 4, square, step, backwards)
    return result


cdef void copy_rotated(
    const int32_t* old, int32_t* new, Py_ssize_t length, int32_t square, int32_t step, bint backwards
) noexcept nogil:
    """It copies in runs, each up to where an index wraps around."""
    cdef Py_ssize_t source = 0, target = step, left = length, run, index
    while old[source] != square:
        source += 1
        assert source < length, "the square is on the cycle"
    while left:
        run = min(left, length - target)
        if backwards:
            run = min(run, source + 1)
            for index in range(run):
                new[target + index] = old[source - index]
            source = source - run if run <= source else length - 1
        else:
            run = min(run, length - source)
            for index in range(run):
                new[target + index] = old[source + index]
            source = source + run if source + run < length else 0
        target = target + run if target + run < length else 0
        left -= run
