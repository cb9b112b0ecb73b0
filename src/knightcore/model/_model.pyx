"""The compiled part of this folder: one extension, made of these files."""

include "board.pyx"
include "pins.pyx"
include "symmetry.pyx"
include "problem.pyx"
include "symmetric_paths.pyx"
include "rotation.pyx"
