"""Bases for the wrapper's tour and its iterator, so that handing out a tour runs no bytecode."""

from collections import deque


cdef class TourBase:
    cdef public object _board, _data, _placements


cdef class TourIteratorBase:
    """Wraps each of `_paths` as a tour. A subclass adds paths in `_refill`, which returns whether any were left."""

    cdef type kind
    cdef object board, next_path
    cdef readonly object _paths

    def __init__(self, type kind not None, board):
        self.kind, self.board, self._paths = kind, board, deque()
        self.next_path = self._paths.popleft  # Atomic, so threads never get the same path.

    def __iter__(self):
        return self

    def __next__(self):
        cdef type kind = self.kind
        cdef TourBase tour = kind.__new__(kind)  # First, so that a failure loses no path.
        tour._board = self.board
        while True:
            try:
                tour._data = self.next_path()
                return tour
            except IndexError:
                pass
            if not self._refill():
                raise StopIteration
