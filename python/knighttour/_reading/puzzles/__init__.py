"""Reads puzzles and boards, in the layouts that docs/solving-puzzles.md lists.

`saved` reads the package's own JSON. Any other text is a drawing.

Nothing shows that a puzzle was misread, so a drawing that could mean two things is refused.
`puzzle` takes a text through these steps:

code     takes the rows out of a program's brackets and quotes
lines    passes over titles and borders
figures  sets aside lines of numbers that are no rows, such as a size
labels   takes off the names of rows and columns
layouts  cuts the rows into cells
marks    says which cells are free, and which are holes
"""
