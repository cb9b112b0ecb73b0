"""The compiled part of this folder: one extension, made of these files."""

include "budget.pyx"
include "turn.pyx"
include "memory.pyx"
include "memory_limit.pyx"
include "workers.pyx"
