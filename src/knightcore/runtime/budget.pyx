"""The deadline, the work limit and Ctrl-C, behind one call that every long loop makes."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX

from knightcore.runtime.outcomes import Limit, Stopped


cdef extern from "Python.h":
    int PyGILState_Check() nogil

# Looking for signals takes the GIL, which can mean a wait of 5 ms beside a busy Python thread.
cdef double SIGNAL_INTERVAL = 0.04


@cython.final
cdef class Budget:
    def __init__(self, double timeout=INFINITY):
        self.timeout = timeout
        self.work_limit = INT64_MAX
        self.next_poll = POLL_INTERVAL
        cdef double now = monotonic_seconds()
        self.deadline = now + timeout
        self.next_signal_check = now + SIGNAL_INTERVAL

    def check(self):
        """Look at the limits now, for a loop written in Python."""
        self.poll()

    cdef Budget portion(self, int64_t work):
        """A budget with the same deadline, that also stops after `work`."""
        self.poll()
        cdef Budget portion = Budget(self.timeout)
        portion.deadline = self.deadline
        portion.work_limit = work
        portion.next_poll = min(work, POLL_INTERVAL)
        return portion

    cdef void cancel(self) noexcept nogil:
        atomic_add(&self.cancelled, 1)

    cdef int poll(self) except -1 nogil:
        cdef double now = monotonic_seconds()
        self.next_poll = min(self.work + POLL_INTERVAL, self.work_limit)
        if now >= self.next_signal_check:
            self.next_signal_check = now + SIGNAL_INTERVAL
            check_signals()
        if now >= self.deadline:
            time_out(self.timeout)
        if self.work >= self.work_limit or atomic_add(&self.cancelled, 0):
            run_out_of_work()
        return 0


cdef int check_signals() except -1 nogil:
    """A compiled loop that holds the GIL runs no bytecode, so it must also let other threads in here."""
    cdef bint holds_gil = PyGILState_Check()
    with gil:
        if holds_gil:
            with nogil:
                pass  # A thread that has asked for the GIL gets it now.
        return PyErr_CheckSignals()


cdef int time_out(double timeout) except -1 with gil:
    raise Stopped(Limit.TIMEOUT, (timeout,))


cdef int run_out_of_work() except -1 with gil:
    raise Stopped(Limit.WORK)
