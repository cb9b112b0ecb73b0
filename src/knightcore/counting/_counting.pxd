include "pairing.pxd"
include "patterns.pxd"
include "undecided.pxd"
