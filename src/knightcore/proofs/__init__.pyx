"""Reasons why a problem has no tour."""

include "symmetry.pyx"
include "quick.pyx"
include "diagnosis.pyx"
