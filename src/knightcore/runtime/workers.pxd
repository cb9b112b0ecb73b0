cimport cython
from libc.stdint cimport int64_t


cdef class Job:
    # Work in parts that can run in any order, on any thread. A job owns all that its parts use,
    # because a second Ctrl-C can end the wait for the threads.
    cdef int64_t parts
    cdef int64_t claimed  # Shared between the threads.

    cdef int run_part(self, int64_t part, Budget budget) except -1 nogil


@cython.final
cdef class Workers:
    # What one count may use, and how far it has come.
    cdef readonly Budget budget
    cdef MemoryLimit memory
    cdef int64_t threads
    cdef bint vectorized
    cdef object progress
    cdef double done  # From 0 to 1.
    cdef double next_report

    cdef int run(self, Job job, double share) except -1
    cdef int report(self, double done) except -1
