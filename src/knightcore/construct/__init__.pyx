"""Tours of large rectangles, built from small blocks in linear time."""

include "templates.pyx"
include "blocks.pyx"
