"""Turns an order of vertices and edges into the steps of a sweep.

A vertex gets a slot when the first of its edges comes up, and gives it back when it is finished. A step
lists the ways to decide some edges, as changes to the pattern (see pairing.pxd).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

MOST_SLOTS = 31

Place = tuple[int, int]  # A line, and a position along it.
Neighbours = Mapping[int, tuple[int, ...]]
Change = tuple[int, range]  # A step, and the degrees that a vertex can have after it.
Twists = Mapping[tuple[int, int], tuple[int, ...]]

TWIST = -1  # Stands for a vertex whose degree is 2 after an odd number of twisted edges, and else 0.
_PLAIN = (0,)  # The twists of an edge that is single and not twisted.
_shared_range = cache(range)  # Freeing millions of equal ones would hold the GIL.


class Choice(NamedTuple):
    """One way to take a step. It applies where `pattern & mask == value`, and adds `delta`."""

    mask: int
    value: int
    delta: int
    low: int  # It joins the paths at these two slots, or none if they are equal.
    high: int


class Step(NamedTuple):
    """The choices for one vertex or edge, and four masks of the slots whose degree is then bounded."""

    choices: tuple[Choice, ...]
    not_empty: int
    full: int
    not_full: int
    empty: int

    def within(self, slot: int, degrees: range) -> Step:
        """The same step, after which the slot must have one of these degrees."""
        bounds = degrees.start >= 1, degrees.start >= 2, degrees.stop <= 2, degrees.stop <= 1
        return Step(
            self.choices, *[mask | bound << 2 * slot for mask, bound in zip(self[1:], bounds, strict=True)]
        )


class TooWide(Exception):
    """A frontier needs more slots than a pattern has, or more ends than a pairing."""


def sweep_order(vertices: Iterable[int], places: Mapping[int, Place], is_staggered: bool) -> list[int]:
    """Line by line, hubs last. If staggered: even positions forwards, then odd ones backwards."""

    def turn(vertex: int) -> tuple[float, int, int]:
        if vertex not in places:
            return float("inf"), 0, vertex
        line, position = places[vertex]
        return (line, 1, -position) if is_staggered and position % 2 else (line, 0, position)

    return sorted(vertices, key=turn)


class Planner:
    """Collects the steps of one sweep.

    `forced` gives the other end of each edge that every cycle has; `neighbours` lists those edges too.
    `check` is called at each step. `twists` is as in SweepGraph.
    """

    def __init__(
        self,
        neighbours: Neighbours,
        forced: Mapping[int, int],
        check: Callable[[], None],
        twists: Twists | None = None,
    ) -> None:
        self.steps: list[Step] = []
        self.slot_of: dict[int, int] = {}  # For the vertices of the frontier,
        self.slot_held: dict[int, int] = {}  # and for all that have been on it.
        self.patterns_after: list[int] = []  # By step: an upper bound on the patterns of its frontier.
        # For each vertex: the steps that changed the degrees that it can have, and those degrees.
        self.history: dict[int, Sequence[Change]] = {}
        # The lists among those. A finished vertex has a tuple instead, for the reason in SweepGraph.
        self._open_history: dict[int, list[Change]] = {}
        self.finished: dict[int, int] = {}  # For each vertex: the step that finished it.
        self._neighbours = neighbours
        self._all_forced = forced
        self._forced = dict(forced)  # Only those that are still to be taken.
        self._twists = twists or {}
        self._check = check
        self._free_slots = set(range(MOST_SLOTS))
        self._patterns_now = 1
        # A long board repeats a few steps many times.
        self._known_choices: dict[object, tuple[Choice, ...]] = {}
        self._known_steps: dict[tuple[int, ...], Step] = {}

    def slot(self, vertex: int) -> int:
        if vertex not in self.slot_of:
            if not self._free_slots:
                raise TooWide
            self.slot_of[vertex] = self.slot_held[vertex] = min(self._free_slots)
            self._free_slots.remove(self.slot_of[vertex])
            self.history[vertex] = self._open_history[vertex] = []
        return self.slot_of[vertex]

    def last_degrees(self, vertex: int) -> range:
        """Those that a vertex can have now, or could have just before it was finished."""
        history = self.history[vertex]
        return history[-1][1] if history else range(1)

    def finish_vertex(self, vertex: int, onward: list[int]) -> None:
        """Give a vertex its remaining edges, and free its slot."""
        own = self.slot(vertex)
        slots = tuple([self.slot(other) for other in onward])
        forced = self._forced.pop(vertex, None)
        if forced is not None:
            del self._forced[forced]
        twists = tuple([self._twists_of(vertex, other) for other in onward]) if self._twists else ()
        shape = own, slots, None if forced is None else self.slot_of[forced], twists
        if shape not in self._known_choices:
            self._known_choices[shape] = tuple(self._ways_to_finish(*shape))
        self._free_slots.add(self.slot_of.pop(vertex))
        self._patterns_now //= self._spread_of(vertex)
        self.finished[vertex] = len(self.steps)
        self.history[vertex] = tuple(self._open_history.pop(vertex))
        self._add_step(self._known_choices[shape], onward)

    def decide_edge(self, one: int, other: int) -> None:
        low, high = sorted((self.slot(one), self.slot(other)))
        units = 1 << 2 * low | 1 << 2 * high
        choices = self._with_twists(Choice(2 * units, 0, units, low, high), [self._twists_of(one, other)])
        if self._forced.get(one) == other:
            del self._forced[one], self._forced[other]
        else:
            choices.append(Choice(0, 0, 0, 0, 0))
        self._add_step(tuple(choices), [one, other])

    def add_twist(self) -> None:
        """Begin as if after one twisted edge."""
        self._add_step((Choice(0, 0, 2 << 2 * self.slot(TWIST), 0, 0),), [])

    def _twists_of(self, one: int, other: int) -> tuple[int, ...]:
        return self._twists.get((min(one, other), max(one, other)), _PLAIN)

    def _ways_to_finish(
        self, own: int, slots: tuple[int, ...], forced: int | None, twists: tuple[tuple[int, ...], ...]
    ) -> Iterable[Choice]:
        for count in range(3):
            degree = (2 - count) << 2 * own  # What the vertex must have had before.
            for chosen in combinations(slots, count):
                if forced is None or forced in chosen:
                    units = sum([1 << 2 * slot for slot in chosen])
                    low, high = sorted([*chosen, own, own][:2])
                    choice = Choice(3 << 2 * own | 2 * units, degree, units - degree, low, high)
                    yield from self._with_twists(choice, [twists[slots.index(s)] for s in chosen if twists])

    def _with_twists(self, choice: Choice, twists: list[tuple[int, ...]]) -> list[Choice]:
        """The choice once for each way to pick among parallel edges. An odd pick flips the twist."""
        choices = []
        for picked in product(*twists):
            if sum(picked) % 2 == 0:
                choices.append(choice)
                continue
            mask, value, delta, low, high = choice
            odd = 2 << 2 * self.slot_of[TWIST]
            choices.append(Choice(mask | odd, value, delta + odd, low, high))
            choices.append(Choice(mask | odd, value | odd, delta - odd, low, high))
        return choices

    def _spread_of(self, vertex: int) -> int:
        return len(self.last_degrees(vertex)) or 1

    def _add_step(self, choices: tuple[Choice, ...], touched: Iterable[int]) -> None:
        masks = [0, 0, 0, 0]
        for vertex in touched:
            decided = len(self.history[vertex]) + 1
            undecided = len(self._neighbours[vertex]) - decided
            most = 1 if vertex in self._forced else 2
            least = 1 if vertex in self._all_forced and vertex not in self._forced else 0
            degrees = _shared_range(max(least, 2 - undecided), min(decided, most) + 1)
            self._patterns_now = self._patterns_now // self._spread_of(vertex) * (len(degrees) or 1)
            self._open_history[vertex].append((len(self.steps), degrees))
            unit = 1 << 2 * self.slot_of[vertex]
            if degrees.start >= 1:
                masks[degrees.start - 1] |= unit
            if degrees.stop <= 2:
                masks[2] |= unit
        key = id(choices), *masks  # The step keeps the choices alive, so their id stays theirs.
        if key not in self._known_steps:
            self._known_steps[key] = Step(choices, *masks)
        self.steps.append(self._known_steps[key])
        self.patterns_after.append(self._patterns_now)
        self._check()
