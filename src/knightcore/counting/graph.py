"""The graph whose Hamiltonian cycles a sweep counts."""

from __future__ import annotations

from typing import NamedTuple

from knightcore.counting.steps import Place, Twists


class SweepGraph(NamedTuple):
    """A simple graph with its vertices in lines. Hubs lie in no line.

    The quotient of a board by a symmetry also has parallel edges, and *twisted* ones, which lead from
    one image of the board to the next. Its cycles are tours only if they have an odd number of those.
    """

    # Tuples, because Python's collector soon ignores those of integers. It would visit a list for each
    # vertex again and again, and on a long strip hold the GIL for a second each time.
    neighbours: dict[int, tuple[int, ...]]
    forced: dict[int, int]  # The other end of each edge that every cycle has. `neighbours` has it too.
    by_row: dict[int, Place]
    by_col: dict[int, Place]
    reach: int  # The most lines that a move spans.
    # Whether all such moves lead from even positions to odd ones. Finishing a line's even positions first
    # then brings only half of a new line onto the frontier. For other pieces that order is the wider one.
    is_staggered: bool
    # By (lower vertex, higher vertex): 0 or 1 for each parallel copy. A single plain edge is left out.
    twists: Twists | None = None
    wanted_twist: int | None = None  # The parity that the twists of a cycle must add up to.

    def fuse_hubs(self, hub: int, twin: int) -> None:
        """With both ends free, the colours keep them apart, so one hub will do. That saves a slot."""
        if self.forced.get(hub) != twin:
            return
        del self.forced[hub], self.forced[twin]
        neighbours = self.neighbours
        moved = [square for square in neighbours.pop(twin) if square != hub]
        neighbours[hub] = tuple([square for square in neighbours[hub] if square != twin] + moved)
        for square in moved:
            neighbours[square] = tuple([hub if other == twin else other for other in neighbours[square]])
