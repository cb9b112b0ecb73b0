"""Reasons why a problem has no tour."""

from knightcore.proofs._proofs import check_quickly, plainest_proof

__all__ = ["check_quickly", "plainest_proof"]
