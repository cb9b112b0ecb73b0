"""Reads tours and puzzles as people write them.

A tour proves its own reading: numbers that form one were not meant otherwise. So `grids` and `lists`
offer readings of a `sheet` of text, `attempts` keeps those that come near a tour, and `faults` judges
them. A puzzle cannot prove itself, so there doubt is a question.
"""
