cimport cython
from libc.stdint cimport int64_t

cdef enum:
    # A unit of work is a few nanoseconds: a placement, a square written, an edge looked at.
    POLL_INTERVAL = 1 << 16


@cython.final
cdef class Budget:
    # Decides when one thread must stop. Work is counted, not timed, so a limit on it is reproducible.
    cdef int64_t work
    cdef int64_t work_limit
    cdef int64_t next_poll  # The amount of work at which the limits are next looked at.
    cdef double timeout
    cdef double deadline
    cdef double next_signal_check
    cdef int64_t cancelled  # Written by other threads.

    cdef Budget portion(self, int64_t work)
    cdef void cancel(self) noexcept nogil
    cdef int poll(self) except -1 nogil


cdef inline int spend(Budget budget, int64_t work) except -1 nogil:
    # Raises Stopped, or whatever a signal handler raises.
    budget.work += work
    return budget.poll() if budget.work >= budget.next_poll else 0
