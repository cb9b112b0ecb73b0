cimport cython
from libc.stdint cimport int64_t, uint64_t

from knightcore.runtime cimport MemoryLimit, Buffer, Workers


cdef struct Group:
    # The states of one pattern. Each is a pairing, followed by the limbs of its count, lowest first.
    const uint64_t* states
    int64_t count


cdef struct Chunk:
    # The states of a run of patterns.
    Buffer buffer
    int64_t count
    double weight  # Above the sum of their counts, in units of the highest limb.


@cython.final
@cython.no_gc
cdef class Layer:
    # For each state of a frontier: in how many ways the edges behind it lead to that state.
    cdef MemoryLimit memory
    cdef Patterns patterns
    cdef int limbs
    cdef Buffer groups  # By pattern.
    cdef Buffer chunks
    cdef int64_t chunk_count
    cdef int64_t states

    cdef Layer after(self, const Step* step, Patterns targets, Workers workers, double share)


cdef Layer first_layer(MemoryLimit memory)


cdef inline Group* groups_of(Layer layer) noexcept nogil:
    return <Group*>layer.groups.data
