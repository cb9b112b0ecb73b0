"""Tours of large rectangles, built from small blocks in linear time. Begin at rectangles.pyx."""

include "templates.pyx"
include "ends.pyx"
include "bands.pyx"
include "block_tree.pyx"
include "rectangles.pyx"
include "symmetric.pyx"
