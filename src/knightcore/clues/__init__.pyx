"""Puzzles, where some squares have their step numbers given."""

include "numbering.pyx"
include "search.pyx"
include "local_search.pyx"
include "methods.pyx"
