"""Reads puzzles and boards. A puzzle cannot prove its own reading, so doubt is a question."""
