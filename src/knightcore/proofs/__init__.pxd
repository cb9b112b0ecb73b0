from knightcore.proofs._proofs cimport *
