"""The graph whose Hamiltonian cycles a sweep counts."""

from __future__ import annotations

from typing import NamedTuple

from knightcore.counting.steps import Place, Twists


class SweepGraph(NamedTuple):
    """A simple graph with its vertices in lines. Hubs lie in no line.

    The quotient of a board by a symmetry also has parallel edges, and *twisted* ones, which lead from
    one image of the board to the next. Its cycles are tours only if they have an odd number of those.
    """

    neighbours: dict[int, list[int]]
    forced: dict[int, int]  # The other end of each edge that every cycle has. `neighbours` has it too.
    by_row: dict[int, Place]
    by_col: dict[int, Place]
    # By (lower vertex, higher vertex): 0 or 1 for each parallel copy. A single plain edge is left out.
    twists: Twists | None = None
    wanted_twist: int | None = None  # The parity that the twists of a cycle must add up to.

    def fuse_hubs(self, hub: int, twin: int) -> None:
        """With both ends free, the colours keep them apart, so one hub will do. That saves a slot."""
        if self.forced.get(hub) != twin:
            return
        del self.forced[hub], self.forced[twin]
        self.neighbours[hub].remove(twin)
        for square in self.neighbours.pop(twin):
            if square != hub:
                self.neighbours[hub].append(square)
                others = self.neighbours[square]
                others[others.index(twin)] = hub
