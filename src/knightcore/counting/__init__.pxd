from knightcore.counting._counting cimport *
