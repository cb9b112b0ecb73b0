"""Cuts a count into parts, by fixing how many of its moves a vertex makes on one side of the frontier.

The tours fall into those with 0, 1 and 2 such moves, and the sweep of each kind has only its share of the
states for as long as the vertex is on the frontier. The hub is a vertex too: its degree is the number of
the tour's ends in that half. All tours with the same cuts share one sweep, whatever their ends.

The largest layers come last, so a cut at a vertex of the middle repeats little work. On a long board
all layers are large, each stretch needs cuts of its own, and the parts multiply.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import inf, log
from typing import NamedTuple

from knightcore.counting.forecast import layer_words, share_kept, spans
from knightcore.counting.graph import SweepGraph
from knightcore.counting.schedule import Schedule, plan
from knightcore.counting.steps import Step

TOP, BOTTOM = 0, 1

# Measured on one core. They weigh the parts against each other, and against the limit of a day.
_STEP_SECONDS = 2e-5
_SWEEP_SECONDS_PER_WORD = 2e-8
_JOIN_SECONDS_PER_WORD = 4e-8
_BYTES_PER_WORD = 10  # Its own 8, the patterns, and what is left of the layer before.
_WAVE_BYTES = 16e6  # A layer up to this size is made in one wave, beside all of the one before.


class Cut(NamedTuple):
    """The degree that a vertex has when a half finishes it, or else when that half ends."""

    half: int
    vertex: int
    degree: int


class Task(NamedTuple):
    """The arguments of `count_by_halves`."""

    top: list[Step]
    bottom: list[Step] | None
    facing: dict[int, int]


class Part:
    """The tours that meet some cuts, and a forecast of what it takes to count them."""

    def __init__(self, schedule: Schedule, cuts: frozenset[Cut], words: list[list[float]]) -> None:
        self.schedule = schedule
        self.cuts = cuts
        self.times = 1  # It stands for this many parts, which are its mirror images.
        self._words = words
        self.is_symmetric = schedule.mirror is not None and self._mirrored(cuts) == cuts
        self.words = words[:1] if self.is_symmetric else words  # By half that has to be swept, and by step.
        layers = _BYTES_PER_WORD * sum(map(max, self.words))
        self.memory = layers + min(layers, _WAVE_BYTES)
        self._join_seconds = _JOIN_SECONDS_PER_WORD * sum(half[-1] for half in self.words)
        self.seconds = self._join_seconds + sum(
            _STEP_SECONDS * len(half) + _SWEEP_SECONDS_PER_WORD * sum(half) for half in self.words
        )

    def shares(self, share: float) -> tuple[list[float], list[float], float]:
        """Divides its progress among the top's steps, the bottom's, and the join."""
        rate = share / self.seconds
        top, bottom = (
            [rate * (_STEP_SECONDS + _SWEEP_SECONDS_PER_WORD * words) for words in half]
            for half in self._words
        )
        return top, bottom, rate * self._join_seconds

    def task(self) -> Task:
        steps = [list(half.steps) for half in self.schedule.halves]
        for cut in self.cuts:
            slot = self.schedule.halves[cut.half].slot_held[cut.vertex]
            for _, span, _, allowed in self._narrowed(cut):
                steps[cut.half][span.start] = steps[cut.half][span.start].within(slot, allowed)
        return Task(steps[TOP], None if self.is_symmetric else steps[BOTTOM], self.schedule.facing)

    def divide(self, check: Callable[[], None]) -> list[Part]:
        """Smaller parts with the same tours between them, or none if the largest layer has no cut left."""
        half = max(range(len(self.words)), key=lambda half: max(self.words[half]))
        peak = self.words[half].index(max(self.words[half]))
        planner = self.schedule.halves[half]
        taken = {cut.vertex for cut in self.cuts if cut.half == half}
        divisions = []
        for vertex, history in planner.history.items():
            is_on_frontier = history and history[0][0] <= peak < planner.finished.get(vertex, inf)
            if is_on_frontier and vertex not in taken:
                check()
                divisions.append(self._divide_at(half, vertex))
        return min((parts for parts in divisions if len(parts) > 1), key=self._waste, default=[])

    def _waste(self, parts: list[Part]) -> float:
        """The work that a division adds, for each halving of the largest part. Mirror images add none."""
        seconds = [part.seconds for part in parts]
        shrinking = log(self.seconds / max(seconds))
        return log(sum(seconds) / self.seconds) / shrinking if shrinking > 0 else inf

    def _divide_at(self, half: int, vertex: int) -> list[Part]:
        """A symmetric part is cut at the vertex's image too. Its pieces are then symmetric, or pair up."""
        kinds = self._kinds(half, vertex)
        if self.is_symmetric and kinds and self._mirrored(kinds[0]) not in kinds:
            kinds = [one | self._mirrored(other) for one in kinds for other in kinds]
        parts: dict[frozenset[Cut], Part] = {}
        for cuts in kinds:
            if self.is_symmetric and self._mirrored(cuts) in parts:
                parts[self._mirrored(cuts)].times += self.times
            else:
                parts[cuts] = self._with(cuts)
        return list(parts.values())

    def _kinds(self, half: int, vertex: int) -> list[frozenset[Cut]]:
        """The cuts for each degree of a vertex. In the middle, one half's degree tells the other's."""
        own, other = self.schedule.halves[half], self.schedule.halves[1 - half]
        if vertex in own.finished:
            return [frozenset([Cut(half, vertex, degree)]) for degree in own.last_degrees(vertex)]
        return [
            frozenset([Cut(half, vertex, degree), Cut(1 - half, vertex, 2 - degree)])
            for degree in own.last_degrees(vertex)
            if 2 - degree in other.last_degrees(vertex)
        ]

    def _with(self, cuts: frozenset[Cut]) -> Part:
        words = [list(half) for half in self._words]
        for cut in sorted(cuts):
            for decided, span, degrees, allowed in self._narrowed(cut):
                kept = share_kept(decided, degrees, allowed)
                for step in span:
                    words[cut.half][step] *= kept
        part = Part(self.schedule, self.cuts | cuts, words)
        part.times = self.times
        return part

    def _narrowed(self, cut: Cut) -> Iterator[tuple[int, range, range, range]]:
        """For each of the vertex's `spans`: its number, steps, degrees, and those that can meet the cut."""
        planner = self.schedule.halves[cut.half]
        for decided, (span, degrees) in enumerate(spans(planner, cut.vertex), 1):
            to_come = len(planner.history[cut.vertex]) - decided
            yield (
                decided,
                span,
                degrees,
                range(max(degrees.start, cut.degree - to_come), min(degrees.stop, cut.degree + 1)),
            )

    def _mirrored(self, cuts: frozenset[Cut]) -> frozenset[Cut]:
        mirror = self.schedule.mirror
        assert mirror is not None
        return frozenset(Cut(1 - half, mirror[vertex], degree) for half, vertex, degree in cuts)


def whole_count(graph: SweepGraph, is_tall: bool, is_regular: bool, check: Callable[[], None]) -> Part | None:
    """The part with no cuts, or None if the graph cannot be swept.

    A regular board is swept along its length. Holes and pins can make the short way the narrower one.
    """
    parts = []
    for places in (graph.by_row, graph.by_col) if is_tall else (graph.by_col, graph.by_row):
        schedule = plan(graph, places, check)
        if schedule is not None:
            top = layer_words(schedule.halves[TOP], check)
            bottom = top if schedule.mirror else layer_words(schedule.halves[BOTTOM], check)
            parts.append(Part(schedule, frozenset(), [top, bottom]))
            if is_regular:
                break
    return min(parts, key=lambda part: part.seconds, default=None)
