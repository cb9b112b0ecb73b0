include "blocks.pxd"
