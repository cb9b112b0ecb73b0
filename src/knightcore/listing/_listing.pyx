"""The compiled part of this folder: one extension, made of these files."""

include "array.pyx"
include "turns.pyx"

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

# What it gives: uniform draws, one tour of a strip, and all tours.
include "uniform.pyx"
include "draws.pyx"
include "narrowing.pyx"
include "strips.pyx"
include "shortcuts.pyx"
include "by_diagram.pyx"
include "by_edges.pyx"
include "by_lengths.pyx"
include "race.pyx"
