from knightcore.model._model cimport *
