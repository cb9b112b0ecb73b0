"""The choice of method for each question: find, list, split, count and draw."""

include "finding.pyx"
include "batches.pyx"
include "listing.pyx"
include "splitting.pyx"
include "distinct.pyx"
include "counting.pyx"
include "sampling.pyx"
