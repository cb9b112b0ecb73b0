from knightcore.crew cimport Crew
from knightcore.layer cimport Layer
from knightcore.patterns cimport Facing


cdef object join(Layer top, Layer bottom, const Facing* facing, Crew crew, double share)
