"""Reads tours and puzzles as people write them.

`source` makes plain text of a file. `tours` finds what is `written` in a text or a value, `faults` judges
it, and `verify` joins the three. A tour proves its own reading. A puzzle cannot, so it has its own reader.
"""
