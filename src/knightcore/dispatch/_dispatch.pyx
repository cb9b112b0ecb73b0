"""The compiled part of this folder: one extension, made of these files."""

include "finding.pyx"
include "batches.pyx"
include "listing.pyx"
include "splitting.pyx"
include "distinct.pyx"
include "counting.pyx"
include "sampling.pyx"
