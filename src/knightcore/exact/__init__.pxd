from knightcore.exact._exact cimport *
