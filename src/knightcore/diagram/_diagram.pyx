"""The compiled part of this folder: one extension, made of these files."""

include "array.pyx"

# The decision diagram, and the rules that refine it.
include "plan.pyx"
include "diagram.pyx"
include "states.pyx"
include "refinement.pyx"
include "cycles.pyx"
include "pins.pyx"
include "gaps.pyx"
include "lengths.pyx"
include "stages.pyx"

# The methods that it gives.
include "sweep.pyx"
include "uniform.pyx"
include "draws.pyx"
include "narrowing.pyx"
include "shortcuts.pyx"
include "listing.pyx"
include "length_search.pyx"
