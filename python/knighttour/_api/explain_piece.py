"""What the piece's own leaps add to the words of a proof."""

from __future__ import annotations

from itertools import chain
from math import gcd

from knightcore.model import Board
from knightcore.runtime.outcomes import Impossible, Proof
from knighttour._validate.pieces import a_piece, piece_rule


def remark_on(proof: Impossible, board: Board) -> str:
    """It follows the proof's template, in the same sentence."""
    if proof.proof is Proof.PIECES:
        return _why_apart(board, *proof.squares[:2])
    if proof.proof is Proof.CYCLE_FIXED_SQUARES and proof.numbers[0] == 1:
        return " square and no move"
    return ""


def _why_apart(board: Board, one: int, other: int) -> str:
    (row, col), (other_row, other_col) = divmod(one, board.cols), divmod(other, board.cols)
    down, across = other_row - row, other_col - col
    piece, divisor = a_piece(board.leaps), gcd(*chain.from_iterable(board.leaps))
    if down % divisor or across % divisor:
        return f", since {piece} changes its row and its column only by multiples of {divisor:,}"
    if (down + across) % 2 and all(sum(leap) % 2 == 0 for leap in board.leaps):
        return f", since those two have different colours, and {piece} always stays on its colour"
    return "" if board.is_knight else f", where {piece_rule(board.leaps)}"
