"""Puzzles, where some squares have their step numbers given."""

from knightcore.clues._clues import ClueListing, Draft, tours_by

__all__ = ["ClueListing", "Draft", "tours_by"]
