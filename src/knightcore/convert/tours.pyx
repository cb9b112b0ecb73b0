"""The fields of the wrapper's Tour, so that many can be made with no bytecode."""


cdef class TourBase:
    cdef public object _board, _data, _placements


def wrap_paths(type kind not None, board, list paths not None):
    """An instance of `kind`, a subclass of TourBase, for each path."""
    cdef list tours = []
    cdef TourBase tour
    for path in paths:
        tour = kind.__new__(kind)
        tour._board = board
        tour._data = path
        tours.append(tour)
    return tours
