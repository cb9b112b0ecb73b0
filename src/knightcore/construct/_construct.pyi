from knightcore.model import Board
from knightcore.runtime import Budget

def trimmed(board: Board, budget: Budget) -> list[int]: ...
