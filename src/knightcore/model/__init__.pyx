"""The values that all methods share: a board, and a problem on it."""

include "board.pyx"
include "pins.pyx"
include "symmetry.pyx"
include "problem.pyx"
include "symmetric_paths.pyx"
include "rotation.pyx"
