include "rectangles.pxd"
