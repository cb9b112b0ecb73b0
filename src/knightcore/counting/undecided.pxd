from knightcore.exact cimport Edges


cdef object undecided_graph(Edges edges)
