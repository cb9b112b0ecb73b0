"""Tours of large rectangles, built from small blocks in linear time. Begin at rectangles.pyx.

Also the trimming of a shape until it has a closed tour, which begins at trim.pyx.
"""

from knightcore.construct._construct import trimmed

__all__ = ["trimmed"]
