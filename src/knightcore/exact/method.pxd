from libc.stdint cimport int32_t, int64_t

from knightcore.runtime cimport Budget


cdef enum Outcome:
    PAUSED
    FOUND
    EXHAUSTED  # A proof that there is no tour but those which this method has found.
    GAVE_UP  # It can do no more, which proves nothing.


cdef class Method:
    # A search for the tours of one problem. A *complete* method meets each tour once, and is then exhausted.
    # A *local* one may meet a tour twice, or never. After an error, such as a timeout, either can be run again.
    cdef Budget budget
    cdef bint is_prompt  # Whether `run` pauses by itself in good time. Any other method may have to be stopped.

    cdef int run(self, int64_t until) except -1 nogil
    cdef void write(self, int32_t* path) noexcept nogil
    cdef void follow(self, const int32_t* path) noexcept nogil
    cdef bint advance(self) except -1 nogil
    cdef bytes path(self, int32_t length)
