"""Turns a path into lists and text, and checks one that comes from outside."""

from knightcore.convert._convert import (
    TourBase,
    first_bad_step,
    first_unvisited,
    list_pairs,
    list_rows,
    number_squares,
    places_of,
    print_cells,
    print_names,
    scan_text,
    survey_numbers,
    survey_pairs,
    trace_grid,
    trace_pairs,
    wrap_paths,
)

__all__ = [
    "TourBase",
    "first_bad_step",
    "first_unvisited",
    "list_pairs",
    "list_rows",
    "number_squares",
    "places_of",
    "print_cells",
    "print_names",
    "scan_text",
    "survey_numbers",
    "survey_pairs",
    "trace_grid",
    "trace_pairs",
    "wrap_paths",
]
