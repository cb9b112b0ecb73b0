"""Puzzles, where some squares have their step numbers given."""

from knightcore.clues._clues import Deduction, Draft, GapSearch, Reasoner

__all__ = ["Deduction", "Draft", "GapSearch", "Reasoner"]
