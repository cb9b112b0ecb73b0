"""The values that all methods share: a board, and a problem on it."""

from knightcore.model._model import NAMED_SYMMETRIES, Board, Problem, path_symmetries

__all__ = ["NAMED_SYMMETRIES", "Board", "Problem", "path_symmetries"]
