"""The values that all methods share: a board, and a problem on it."""

include "board.pyx"
include "problem.pyx"
include "rotation.pyx"
