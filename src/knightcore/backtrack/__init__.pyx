"""The classroom search, and its relatives. Begin at methods.pyx."""

include "walk.pyx"
include "smallwalk.pyx"
include "gridwalk.pyx"
include "pruned.pyx"
include "methods.pyx"
