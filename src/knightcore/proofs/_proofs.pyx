"""The compiled part of this folder: one extension, made of these files."""

include "symmetry.pyx"
include "knights_rectangle.pyx"
include "reach.pyx"
include "quick.pyx"
include "diagnosis.pyx"
