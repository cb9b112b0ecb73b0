"""Plans a count by halves: the order in which each half takes its edges, and the slots that it uses.

The input is a graph whose Hamiltonian cycles are to be counted. Its vertices lie in *lines* across the
board. Two middle lines separate a top half from a bottom half, and each half is swept from the far
edge of the board towards them. The bottom is planned as a mirror image, so on a symmetric board the two
plans come out equal, and only one has to be run.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

MOST_SLOTS = 31

Place = tuple[int, int]  # A line, and a position along it.
Neighbours = Mapping[int, list[int]]


class Choice(NamedTuple):
    """One way to take a step. It applies where `pattern & mask == value`, and adds `delta`."""

    mask: int
    value: int
    delta: int
    low: int  # It joins the paths at these two slots, or none if they are equal.
    high: int


class Step(NamedTuple):
    """The choices for one vertex or edge, and the slots that could not recover from some degrees."""

    choices: tuple[Choice, ...]
    not_empty: int
    full: int
    not_full: int


class Schedule(NamedTuple):
    top: list[Step]
    bottom: list[Step]
    facing: dict[int, int]  # For each slot of the top's last frontier, the bottom's slot of that vertex.
    patterns: float  # An upper bound on the patterns of any one frontier.


class TooWide(Exception):
    """A frontier needs more slots than a pattern has."""


class _Half:
    def __init__(self, neighbours: Neighbours, forced: Mapping[int, int], check: Callable[[], None]) -> None:
        self.steps: list[Step] = []
        self.slot_of: dict[int, int] = {}
        self.patterns = 1.0
        self._neighbours = neighbours
        self._forced = dict(forced)  # Only those that are still to be taken.
        self._taken: dict[int, int] = {}  # By vertex: how many of its edges have had their step.
        self._free_slots = set(range(MOST_SLOTS))
        self._distinct_steps: dict[Step, Step] = {}  # A long board repeats a few steps many times.
        self._check = check

    def slot(self, vertex: int) -> int:
        if vertex not in self.slot_of:
            if not self._free_slots:
                raise TooWide
            self.slot_of[vertex] = min(self._free_slots)
            self._free_slots.remove(self.slot_of[vertex])
            self._taken[vertex] = 0
        return self.slot_of[vertex]

    def finish_vertex(self, vertex: int, onward: list[int]) -> None:
        """Give a vertex its remaining edges, and free its slot."""
        own = self.slot(vertex)
        slots = [self.slot(other) for other in onward]
        forced = self._forced.get(vertex)
        choices = []
        for count in range(3):
            for chosen in combinations(slots, count):
                if forced is None or self.slot_of[forced] in chosen:
                    degree = (2 - count) << 2 * own
                    units = sum([1 << 2 * slot for slot in chosen])
                    low, high = sorted([*chosen, own, own][:2])
                    choices.append(Choice(3 << 2 * own | 2 * units, degree, units - degree, low, high))
        if forced is not None:
            del self._forced[vertex], self._forced[forced]
        self._free_slots.add(self.slot_of.pop(vertex))
        self._add_step(choices, onward)

    def decide_edge(self, one: int, other: int) -> None:
        low, high = sorted((self.slot(one), self.slot(other)))
        units = 1 << 2 * low | 1 << 2 * high
        choices = [Choice(2 * units, 0, units, low, high)]
        if self._forced.get(one) == other:
            del self._forced[one], self._forced[other]
        else:
            choices.append(Choice(0, 0, 0, 0, 0))
        self._add_step(choices, [one, other])

    def _degrees(self, vertex: int) -> range:
        taken, owed = self._taken[vertex], vertex in self._forced
        return range(max(0, 2 - len(self._neighbours[vertex]) + taken), min(taken, 2 - owed) + 1)

    def _add_step(self, choices: list[Choice], touched: Iterable[int]) -> None:
        not_empty = full = not_full = 0
        for vertex in touched:
            self._taken[vertex] += 1
            degrees, unit = self._degrees(vertex), 1 << 2 * self.slot_of[vertex]
            not_empty |= unit * (degrees.start >= 1)
            full |= unit * (degrees.start >= 2)
            not_full |= unit * (degrees.stop <= 2)
        step = Step(tuple(choices), not_empty, full, not_full)
        self.steps.append(self._distinct_steps.setdefault(step, step))
        patterns = 1.0
        for vertex in self.slot_of:
            patterns *= len(self._degrees(vertex))
        self.patterns = max(self.patterns, patterns)
        self._check()


def plan(
    places: Mapping[int, Place], neighbours: Neighbours, forced: Mapping[int, int], check: Callable[[], None]
) -> Schedule | None:
    """A schedule, or None where the graph is too short to halve or too wide to sweep.

    Hubs have no place. `forced` gives the other end of each edge that every cycle has; `neighbours`
    lists those edges too. `check` is called now and then.
    """
    lines = [line for line, _ in places.values()]
    if not lines:
        return None
    upper = (min(lines) + max(lines)) // 2  # The middle lines are this one and the next.
    top = {vertex for vertex, (line, _) in places.items() if line < upper}
    bottom = {
        vertex for vertex, (line, _) in places.items() if line > upper + 1 and forced.get(vertex) not in top
    }
    if not top or not bottom:
        return None  # A cycle could then close within one half.
    middle = neighbours.keys() - top - bottom
    mirrored = {vertex: (2 * upper + 1 - line, position) for vertex, (line, position) in places.items()}

    def is_tops(one: int, other: int) -> bool:
        """Shares out the middle's edges so that a mirror swaps the shares."""
        ends = sorted([places[end] for end in (one, other) if end in places])
        return ends[0][1] <= ends[1][1] if len(ends) == 2 else not ends or ends[0][0] <= upper

    edges = [(one, other) for one in middle for other in neighbours[one] if one < other and other in middle]
    halves = _Half(neighbours, forced, check), _Half(neighbours, forced, check)
    try:
        _plan_half(halves[0], places, neighbours, top, middle, [edge for edge in edges if is_tops(*edge)])
        _plan_half(
            halves[1], mirrored, neighbours, bottom, middle, [edge for edge in edges if not is_tops(*edge)]
        )
    except TooWide:
        return None
    facing = {halves[0].slot(vertex): halves[1].slot(vertex) for vertex in middle}
    return Schedule(halves[0].steps, halves[1].steps, facing, max(half.patterns for half in halves))


def _plan_half(
    half: _Half,
    places: Mapping[int, Place],
    neighbours: Neighbours,
    own: set[int],
    middle: set[int],
    middle_edges: list[tuple[int, int]],
) -> None:
    def turn(vertex: int) -> tuple[float, int, int]:
        """Even positions forwards, then odd ones backwards: that needs the fewest slots."""
        if vertex not in places:
            return float("inf"), 0, vertex
        line, position = places[vertex]
        return line, position % 2, -position if position % 2 else position

    finished = set()
    for vertex in sorted(own, key=turn):
        finished.add(vertex)
        half.finish_vertex(
            vertex, sorted([other for other in neighbours[vertex] if other not in finished], key=turn)
        )
    for vertex in sorted(middle, key=turn):
        half.slot(vertex)
    # The highest slots go first, while the layers are small: a step there frees its old layer late.
    for edge in sorted(middle_edges, key=lambda edge: sorted([-half.slot(end) for end in edge])):
        half.decide_edge(*edge)
