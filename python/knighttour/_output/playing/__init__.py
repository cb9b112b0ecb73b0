"""The page on which a puzzle is played. It carries the solution and its deductions, and has no solver."""

from knighttour._output.playing.page import caption_of, check_size, no_solution_on_page, puzzle_html

__all__ = ["caption_of", "check_size", "no_solution_on_page", "puzzle_html"]
