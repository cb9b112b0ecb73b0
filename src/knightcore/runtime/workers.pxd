cimport cython
from libc.stdint cimport int64_t


cdef class Job:
    # Work in parts that can run in any order, on any thread. A job owns all that its parts use,
    # because a second Ctrl-C can end the wait for the threads.
    cdef int64_t parts
    cdef int64_t claimed  # Shared between the threads.

    # `scratch` belongs to the thread, and lasts from one part to the next.
    cdef int run_part(self, int64_t part, Budget budget, Buffer* scratch) except -1 nogil


@cython.final
cdef class Workers:
    # What one count may use, and how far it has come.
    cdef readonly Budget budget
    cdef readonly MemoryLimit memory
    cdef readonly int64_t threads
    cdef readonly object executor  # Or None. With one, the memory and the threads are those of each part.
    cdef public double done  # From 0 to 1.
    cdef object progress
    cdef int reported
    cdef double next_report

    cpdef int report(self, double done) except -1
    cdef int run(self, Job job, double share) except -1
    cdef int run_on_threads(self, Job job, double share) except -1
    cdef int take_parts(self, Job job, Budget budget, double share) except -1
