from knightcore.runtime cimport Workers


cdef object join(Layer top, Layer bottom, const Facing* facing, Workers workers, double share)
