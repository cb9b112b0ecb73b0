"""A closed tour can be numbered from any of its squares, in either direction."""

from knightcore.runtime cimport new_path, squares_of


cdef bytes rotated(bytes path, int32_t square, int32_t step, bint backwards):
    """The same cycle with `square` at `step`."""
    cdef Py_ssize_t length = len(path) // 4, source = 0, target = step, run, index
    cdef bytes result = new_path(length)
    cdef const int32_t* old = squares_of(path)
    cdef int32_t* new = squares_of(result)
    cdef Py_ssize_t left = length
    while old[source] != square:
        source += 1
    while left:
        run = min(left, length - target, source + 1 if backwards else length - source)
        if backwards:
            for index in range(run):
                new[target + index] = old[source - index]
            source = source - run if run <= source else length - 1
        else:
            for index in range(run):
                new[target + index] = old[source + index]
            source = source + run if source + run < length else 0
        target = target + run if target + run < length else 0
        left -= run
    return result
