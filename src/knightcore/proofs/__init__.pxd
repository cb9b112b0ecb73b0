include "quick.pxd"
