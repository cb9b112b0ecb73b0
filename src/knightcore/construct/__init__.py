"""Tours of large rectangles, built from small blocks in linear time. Begin at rectangles.pyx."""

from knightcore.construct._construct import trimmed

__all__ = ["trimmed"]
