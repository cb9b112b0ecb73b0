include "rectangles.pxd"
include "symmetric.pxd"
