"""Ways to meet every tour of a problem once, or to draw one at random.

Begin at diagram.pyx and stages.pyx.
"""

from knightcore.listing._listing import (
    Draws,
    EdgeListing,
    StripClueListing,
    Turn,
    find_in_order,
    find_path,
    with_diagram,
)

__all__ = ["Draws", "EdgeListing", "StripClueListing", "Turn", "find_in_order", "find_path", "with_diagram"]
