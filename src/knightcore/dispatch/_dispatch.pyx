"""The compiled part of this folder: one extension, made of these files."""

# How methods take turns.
include "strips.pyx"
include "known.pyx"
include "schedule.pyx"
include "questions.pyx"
include "cases.pyx"
include "branches.pyx"

# What the wrapper calls.
include "finding.pyx"
include "batches.pyx"
include "streams.pyx"
include "listing.pyx"
include "splitting.pyx"
include "distinct.pyx"
include "counting.pyx"
include "pool.pyx"
include "sampling.pyx"
