"""Counts tours without visiting them, by sweeping across the board. Begin at sweep.pyx.

The plan is made in Python: graph.py, steps.py and schedule.py say what to sweep and in which order,
forecast.py what that will cost, and parts.py how to cut a count that does not fit. passes.py runs the
parts here, and remote.py on an executor.
"""

from knightcore.counting._counting import count_by_halves

__all__ = ["count_by_halves"]
