"""Finds the fault of a grid or a list of squares. The core checks the steps, and this puts it in words."""
