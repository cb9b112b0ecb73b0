"""Runs a count in one pass if it fits the memory, and otherwise in several.

Parts are cut only when their turn comes. Each pass measures its layers, which corrects the forecast for
the next. A part that runs out of memory all the same is cut and begun again.
"""

from __future__ import annotations

import sys
from typing import NamedTuple

from knightcore.counting import count_by_halves
from knightcore.counting.parts import Part, Task
from knightcore.counting.remote import RemoteParts
from knightcore.runtime import MemoryLimit, Workers
from knightcore.runtime.outcomes import Limit, Stopped

LEAST_FOR_PASSES = 256_000_000  # Bytes. With less, the passes would mostly repeat each other's work.
MOST_SECONDS = 24 * 3600

_FILL = 0.85  # Parts are cut to this much of the memory, because a pass that fails is lost.
_CAUTION = 0.95  # Parts differ, so a small one lowers the correction only to this share of what it was.
_DOUBT_AFTER_A_PASS = 1.25
_SHORTFALL = 1.25  # A pass that failed is taken to need at least this much more than it had.

# An executor does not tell how many workers it has.
_ASSUMED_WORKERS = 8
_MOST_UNDER_WAY = 256
# For its sake, parts are cut to the first of these shares of the count, and long ones to the second.
_LARGE_SHARE, _SMALL_SHARE = 1 / 4, 1 / 64
_LONG_SECONDS = 10
_MOST_REPEATED = 1.5  # But not where that multiplies the work by more than this,
_BRIEF_SECONDS = 1  # unless the whole count is too brief for that to matter.

Shares = tuple[list[float], list[float], float]


class Outcome(NamedTuple):
    tours: int | None  # None if the memory ran out.
    layers: tuple[list[int], list[int]]  # By half: the words of each layer that was completed.
    memory: int  # What the pass could use, which other processes can make less than the limit.


def run_pass(task: Task, shares: Shares, workers: Workers) -> Outcome:
    layers: tuple[list[int], list[int]] = [], []
    try:
        return Outcome(count_by_halves(*task, shares, layers, workers), layers, workers.memory.limit)
    except Stopped as stopped:
        if stopped.limit is not Limit.MEMORY_RAN_OUT:
            raise
        return Outcome(None, layers, int(stopped.numbers[1]))


def count_in_passes(whole: Part, doubt: float, workers: Workers, share: float) -> int:
    """`doubt` is the factor by which the forecast may be too high. Only what is beyond doubt is refused."""
    passes = _Passes(whole, workers, share)
    passes.refuse_if_hopeless(doubt)
    if workers.executor is None:
        while passes.waiting:
            part, part_share = passes.next_part()
            begun_at = workers.done
            outcome = run_pass(part.task(), part.shares(part_share), workers)
            workers.done = begun_at
            passes.record(part, part_share, outcome)
        return passes.total
    with RemoteParts[tuple[Part, float], Outcome](workers) as remote:
        while passes.waiting or remote:
            while passes.waiting and len(remote) < _MOST_UNDER_WAY:
                part, part_share = passes.next_part()
                remote.submit((part, part_share), run_pass, part.task(), part.shares(1))
            (part, part_share), outcome = remote.next_finished()
            passes.record(part, part_share, outcome)
    return passes.total


class _Passes:
    """The parts that are still to run, and what the others have taught."""

    def __init__(self, whole: Part, workers: Workers, share: float) -> None:
        self.waiting = [(whole, share)]  # Each part with its share of the progress.
        self.total = 0
        self._whole, self._whole_share = whole, share
        self._workers = workers
        self._check = workers.budget.check
        self._limit = workers.memory.limit
        self._plan_bytes = workers.memory.used
        self._correction = 1.0  # What the latest pass measured, over what was foretold.
        self._has_counted = False

    def refuse_if_hopeless(self, doubt: float) -> None:
        correction = self._correction / doubt
        if correction * self._whole.memory <= self._room():
            return
        if self._limit < LEAST_FOR_PASSES:
            raise self._refusal(Limit.NEEDS_MORE_MEMORY)
        cores = self._workers.threads * (1 if self._workers.executor is None else _ASSUMED_WORKERS)
        if not self._is_in_reach(self._whole, self._room() / correction, cores * MOST_SECONDS / correction):
            raise self._refusal(Limit.TOO_MANY_PASSES)

    def next_part(self) -> tuple[Part, float]:
        while True:
            part, share = self.waiting.pop()
            parts = self._cut_to_fit(part) or self._cut_to_spread(part, share)
            if not parts:
                return part, share
            self._add(parts, share)

    def record(self, part: Part, share: float, outcome: Outcome) -> None:
        measured = sum(map(sum, outcome.layers))
        foretold = sum(
            sum(words[: len(layers)]) for words, layers in zip(part.words, outcome.layers, strict=False)
        )
        if foretold:
            self._correction = max(measured / foretold, _CAUTION * self._correction * self._has_counted)
        if outcome.tours is None:
            self._try_again(part, share, outcome.memory)
            return
        self.total += part.times * outcome.tours
        self._workers.done += share
        if not self._has_counted and part is not self._whole:
            self.refuse_if_hopeless(_DOUBT_AFTER_A_PASS)
        self._has_counted = True  # From here on, no forecast throws finished work away.

    def _try_again(self, part: Part, share: float, memory: int) -> None:
        self._limit = min(self._limit, memory)
        self._correction = max(self._correction, _SHORTFALL * self._room() / part.memory)
        if self._limit < LEAST_FOR_PASSES:
            raise self._refusal(Limit.MEMORY_RAN_OUT)
        if not self._has_counted:
            self.refuse_if_hopeless(_DOUBT_AFTER_A_PASS)
        parts = part.divide(self._check)
        if not parts:
            raise self._refusal(Limit.TOO_MANY_PASSES)
        self._add(parts, share)

    def _cut_to_fit(self, part: Part) -> list[Part]:
        fits = self._correction * part.memory <= _FILL * self._room()
        return [] if fits or self._limit < LEAST_FOR_PASSES else part.divide(self._check)

    def _cut_to_spread(self, part: Part, share: float) -> list[Part]:
        largest = _SMALL_SHARE if self._correction * part.seconds > _LONG_SECONDS else _LARGE_SHARE
        if self._workers.executor is None or share <= largest * self._whole_share:
            return []
        parts = part.divide(self._check)
        is_cheap = sum(piece.seconds for piece in parts) <= _MOST_REPEATED * part.seconds
        is_brief = part is self._whole and part.seconds < _BRIEF_SECONDS
        return parts if is_cheap or is_brief else []

    def _add(self, parts: list[Part], share: float) -> None:
        """The largest comes out first. It says most about the forecast, and takes an executor longest."""
        seconds = sum(part.seconds for part in parts)
        for part in sorted(parts, key=lambda part: part.seconds):
            self.waiting.append((part, share * part.seconds / seconds))

    def _is_in_reach(self, part: Part, memory: float, seconds: float) -> bool:
        """Follows the largest part down until it fits, and supposes that the others go the same way."""
        while part.memory > memory and part.seconds <= seconds:
            parts = part.divide(self._check)
            if not parts:
                return False
            part = max(parts, key=lambda piece: piece.seconds)
            seconds *= part.seconds / sum(piece.seconds for piece in parts)
        return part.seconds <= seconds

    def _room(self) -> float:
        return max(MemoryLimit(self._limit).usable - self._plan_bytes, 1)

    def _refusal(self, limit: Limit) -> Stopped:
        needed = self._correction * self._whole.memory + self._plan_bytes
        memory = MemoryLimit(int(min(needed, sys.maxsize)))
        needed += memory.limit - memory.usable
        rounded = float(f"{needed:.2g}")  # A forecast has no more digits.
        return Stopped(limit, (rounded, self._limit))
