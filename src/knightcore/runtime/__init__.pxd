from knightcore.runtime._runtime cimport *
