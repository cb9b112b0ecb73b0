"""Checks of plain arguments and squares. Everything else in the package builds on these."""
