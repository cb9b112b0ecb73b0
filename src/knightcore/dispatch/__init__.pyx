"""The choice of method for each question: find, list, split and count."""

include "finding.pyx"
include "listing.pyx"
include "splitting.pyx"
include "distinct.pyx"
include "counting.pyx"
