"""The exact search, which finds a tour of any board or proves that there is none. Begin at search.pyx."""

include "graph.pyx"
include "propagation.pyx"
include "cycle_cover.pyx"
include "merge.pyx"
include "inference.pyx"
include "search.pyx"
include "enumeration.pyx"
