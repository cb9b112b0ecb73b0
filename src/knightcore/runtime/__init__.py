"""What every method runs on: time and memory limits, threads, random numbers and the outcomes."""

from knightcore.runtime._runtime import Budget, MemoryLimit, Turn, Workers, require_memory

__all__ = ["Budget", "MemoryLimit", "Turn", "Workers", "require_memory"]
