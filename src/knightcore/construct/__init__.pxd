from knightcore.construct._construct cimport *
