"""A decision diagram of all tours, and the methods that find, list and draw tours with it.

Begin at diagram.pyx and stages.pyx.
"""

from knightcore.diagram._diagram import DiagramListing, Draws, LengthSearch, Narrowing, RandomTour, Refining

__all__ = ["DiagramListing", "Draws", "LengthSearch", "Narrowing", "RandomTour", "Refining"]
