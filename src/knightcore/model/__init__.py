"""The values that all methods share: a board, and a problem on it."""

from knightcore.model._model import (
    KNIGHT,
    MOST_PIECE_MOVES,
    NAMED_SYMMETRIES,
    Board,
    Problem,
    moves_of,
    path_symmetries,
)

__all__ = [
    "KNIGHT",
    "MOST_PIECE_MOVES",
    "NAMED_SYMMETRIES",
    "Board",
    "Problem",
    "moves_of",
    "path_symmetries",
]
