"""What every method runs on: time and memory limits, threads, random numbers and the outcomes."""

include "budget.pyx"
include "memory.pyx"
include "memory_limit.pyx"
include "workers.pyx"
