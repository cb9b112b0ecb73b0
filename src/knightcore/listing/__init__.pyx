"""Ways to meet every tour of a problem once."""

include "by_edges.pyx"
