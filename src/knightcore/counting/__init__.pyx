"""Counts tours without visiting them, by sweeping across the board. Begin at sweep.pyx."""

include "patterns.pyx"
include "layer.pyx"
include "join.pyx"
include "sweep.pyx"
include "undecided.pyx"
