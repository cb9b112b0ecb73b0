"""The iterators that users get.

Python raises Ctrl-C between two bytecodes. None runs here between taking an item and returning it,
so an interrupt loses nothing.
"""

cimport cython
from cpython.pythread cimport PyThread_get_thread_ident
from libc.stdint cimport int32_t, int64_t

from knightcore.runtime cimport Budget

from _queue import Empty, SimpleQueue
from collections import deque

from knightcore.convert import wrap_paths
from knightcore.runtime.outcomes import Unsolved

cdef enum:
    BATCH_SQUARES = 1 << 14  # For Tour objects,
    ARRAY_SQUARES = 1 << 23  # and for arrays.
    # A batch ends early after this much work, so that rare tours are not held back.
    BATCH_WORK = 1 << 17
    ARRAY_WORK = 1 << 28

cdef double WAIT_SECONDS = 0.02  # On Windows, Ctrl-C cannot end a wait.


@cython.internal
cdef class Stream:
    """Not a generator: that would end for good at its first error, as if nothing were left.

    Threads may share it. Those that find nothing ready use the source in the order of their arrival.
    """

    cdef TourSource source
    cdef object explain  # Turns an Unsolved into the error to raise.
    cdef object ready
    cdef dict line  # For each of those threads, in order: the queue that wakes it.

    def __init__(self, TourSource source not None, explain):
        self.source, self.explain, self.ready, self.line = source, explain, deque(), {}

    def __iter__(self):
        return self

    def __next__(self):
        cdef Budget patience = None  # The timeout of this call, with all its waits.
        while True:
            try:
                return self.ready.popleft()  # Atomic, so threads never get the same item.
            except IndexError:
                pass
            if patience is None:
                patience = Budget(self.source.budget.timeout)
            try:
                if not self.refill_in_turn(patience):
                    raise StopIteration
            except Unsolved as outcome:
                raise self.explain(outcome) from None

    cdef bint refill(self) except -1:
        """Put more items in `ready`, and return whether any were left."""
        return False

    cdef bint refill_in_turn(self, Budget patience) except -1:
        cdef object thread = PyThread_get_thread_ident(), bell = SimpleQueue()
        if thread in self.line:
            raise RuntimeError("a signal handler cannot take a tour from the iterator that it interrupted")
        self.line[thread] = bell
        try:
            while not self.ready:
                if self.first_bell() is bell:
                    self.source.budget.deadline = patience.deadline
                    return self.refill()
                patience.poll()
                try:
                    bell.get(True, WAIT_SECONDS)
                except Empty:
                    pass
            return True
        finally:
            del self.line[thread]
            bell = self.first_bell()
            if bell is not None:
                bell.put(None)

    cdef object first_bell(self):
        return next(iter(self.line.copy().values()), None)  # Other threads may change the line meanwhile.


@cython.final
cdef class TourStream(Stream):
    """Yields instances of `kind`, a subclass of TourBase."""

    cdef object kind, board

    def __init__(self, TourSource source not None, explain, type kind not None, board):
        Stream.__init__(self, source, explain)
        self.kind, self.board = kind, board

    cdef bint refill(self) except -1:
        cdef TourSource source = self.source
        cdef Py_ssize_t index, length = source.problem.board.length, size = length * sizeof(int32_t)
        # The first tours come one by one: a second one may be all that is wanted, and a third may take long.
        source.fill(max(1, min(source.given // 4, BATCH_SQUARES // length)), BATCH_WORK)
        cdef list paths = []
        for index in range(source.found_count):
            paths.append((<char*>source.found)[index * size:(index + 1) * size])
        self.ready.extend(wrap_paths(self.kind, self.board, paths))
        source.given, source.found_count = source.given + source.found_count, 0
        return bool(paths)


@cython.final
cdef class ArrayStream(Stream):
    """Yields views of up to `rows` tours."""

    cdef int64_t rows

    def __init__(self, TourSource source not None, explain, int64_t rows):
        Stream.__init__(self, source, explain)
        self.rows = rows

    cdef bint refill(self) except -1:
        cdef TourSource source = self.source
        cdef Py_ssize_t length = source.problem.board.length
        source.fill(max(1, min(self.rows, ARRAY_SQUARES // length)), ARRAY_WORK)
        if not source.found_count:
            return False
        cdef bytes paths = source.found[:source.found_count * length * sizeof(int32_t)]  # No copy where it is full.
        self.ready.append(memoryview(paths).cast("i", (source.found_count, length)))
        source.found, source.found_count = None, 0
        return True
