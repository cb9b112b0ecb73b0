"""Reasons why a problem has no tour."""

include "quick.pyx"
include "diagnosis.pyx"
