include "board.pxd"
include "problem.pxd"
include "rotation.pxd"
