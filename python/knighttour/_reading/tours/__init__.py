"""Finds the grids and the lists of squares in a value or a text. Each part imports only those above it.

    cells, measures   what a cell may hold, and how near some numbers come to a tour
    sequences         a list of moves, of numbered steps or of numbered squares, as a walk
    values, saved     lists and arrays, and the package's own JSON
    scanning/         a text, cut once into runs of lines that look alike
    layouts/          a function for each layout that is read, which offers readings of those runs
    attempts          which readings are attempts at a tour, and the verdict on each
    copies            which attempts are the same tour
    texts             all of these steps in turn

Numbers do not form a tour by chance, so a valid reading needs no further proof. A faulty one may come from
misreading, and is called invalid only if nothing in `layouts/doubts` applies.
"""
