"""The exact search, which finds a tour of any board or proves that there is none. Begin at search.pyx."""
