"""Reads tours and puzzles as people write them.

`source` makes plain text of a file. `tours` finds what is `written` in a text or a value, `faults` judges
it, and `verify` joins the three. A misread text is very unlikely to be a valid tour, so several readings can
be tried. Nothing shows that a puzzle was misread, so `puzzles` is a separate and stricter reader.
"""
