"""One whole run of a search, with what went wrong in it."""

from __future__ import annotations

from typing import NamedTuple

from knightcore.backtrack.dooms import Prospects, dooming_moves, prospects_of
from knightcore.runtime import Budget
from knighttour._output.watching.reasons import Reason, in_words
from knighttour._output.watching.search import ACTIONS, Search


class Recording(NamedTuple):
    """Squares are `row * cols + col`."""

    search: Search
    codes: bytes  # One for each event.
    placements: int
    walk: list[int]  # The last one.
    ending: str  # "tour", "no tour" or "cut off".
    sound: int  # So many steps of the last walk are proved to lead to a tour.
    dooms: dict[tuple[int, int], Reason]  # The moves after which no tour is left, by step and square.

    @property
    def has_no_tour(self) -> bool:
        """Whether that is proved, though the search itself may be far from finding it out."""
        return any(step == 1 for step, _ in self.dooms)


def record(search: Search) -> Recording:
    cols, codes, placements = search.board.cols, bytearray(), 0
    walk: list[int] = []
    failed: list[list[int]] = [[]]  # For each beginning of the walk: the squares that failed after it.
    for batch in search.batches():
        codes += bytes(batch[::4].tolist())
        for code, row, col in zip(batch[::4], batch[1::4], batch[2::4], strict=True):
            if ACTIONS[code] == "place":
                placements += 1
                walk.append(row * cols + col)
                failed.append([])
                continue
            if ACTIONS[code] == "undo":
                del walk[-1], failed[-1]
            failed[-1].append(row * cols + col)

    problem, budget = search.problem(), Budget()
    is_tour = bool(walk) and search.is_tour(len(walk), divmod(walk[-1], cols))
    is_sound = is_tour or (search.method == "pruned" and len(walk) != 1)
    prospects = Prospects(len(walk), len(walk) + 1) if is_sound else prospects_of(problem, walk, budget)
    proofs = dooming_moves(problem, walk, failed, prospects.doomed, budget)
    dooms = {move: in_words(proof, search) for move, proof in proofs.items()}
    ending = "tour" if is_tour else "cut off" if walk else "no tour"
    return Recording(search, bytes(codes), placements, walk, ending, prospects.sound, dooms)
