"""Hints towards a known solution. The search for one, and for a mistake, is in `_api/hint.py`."""

from knighttour._hinting.hints import Hint, hints_in_order

__all__ = ["Hint", "hints_in_order"]
