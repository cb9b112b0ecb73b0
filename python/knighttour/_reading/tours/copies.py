"""Copies of a tour, its earlier stages, and the same walk in another notation are one tour."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, product

from knighttour._reading.tours.attempts import Attempt
from knighttour._reading.tours.layouts.reading import GRID
from knighttour._reading.tours.measures import squares_in
from knighttour._reading.written import Grid

_LONGEST_LEAP = 100  # Longer ones are not told apart.
_SPAN = 2 * _LONGEST_LEAP + 1


def without_stages(attempts: list[Attempt]) -> list[Attempt]:
    """Keeps the last picture of each search. A stage adds a step to the one before, or takes some back."""
    kept: dict[tuple[object, ...], list[Attempt]] = defaultdict(list)
    for attempt in attempts:
        written = attempt.reading.written
        size = (written.rows, written.cols) if isinstance(written, Grid) else None
        alike = kept[attempt.reading.notation, size]
        alike[-1:] = _merged(alike[-1], attempt) if alike else [attempt]
    finals = {attempt for alike in kept.values() for attempt in alike}
    return [attempt for attempt in attempts if attempt in finals]


def _merged(earlier: Attempt, later: Attempt) -> list[Attempt]:
    if earlier.survey == later.survey and earlier.is_tour:
        return [earlier, later]
    before, after = _placements(earlier), _placements(later)
    if before <= after:
        return [later]
    if after <= before:
        return [earlier]
    was_searching = earlier.survey.is_legal and not earlier.is_tour
    return [later] if was_searching and len(after - before) == 1 < len(after) else [earlier, later]


def _placements(attempt: Attempt) -> set[tuple[int, int]]:
    written = attempt.reading.written
    if isinstance(written, Grid):
        return {cell for cell in enumerate(memoryview(written.numbers).cast("i")) if cell[1] > 0}
    return set(enumerate(squares_in(written.pairs)))


def without_copies(attempts: list[Attempt]) -> list[Attempt]:
    """Of one walk in two notations that follow each other, the longer stays, or else the grid."""
    kept: list[_Course] = []
    for course in map(_Course, _different(attempts)):
        while kept and kept[-1].gives_way_to(course):
            kept.pop()
        if not (kept and course.is_part_of(kept[-1])):
            kept.append(course)
    return [course.attempt for course in kept]


def _different(attempts: list[Attempt]) -> list[Attempt]:
    originals: dict[object, Attempt] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.reading.notation != GRID):
        originals.setdefault(
            attempt.judged.result if attempt.judged.is_valid else attempt.reading.written, attempt
        )
    kept = set(originals.values())
    return [attempt for attempt in attempts if attempt in kept]


class _Course:
    """The moves of an attempt, which are the same however its squares are named."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.reading = attempt.reading

    @cached_property
    def moves(self) -> str:
        """A character for each, less one that returns to the start. Empty if the walk breaks off."""
        squares = self.attempt.judged.squares()
        if len(squares) < self.attempt.survey.length:
            return ""
        if len(squares) > 2 and squares[0] == squares[-1]:
            squares = squares[:-1]
        return "".join([_letter(to[0] - at[0], to[1] - at[1]) for at, to in pairwise(squares)])

    def is_part_of(self, other: "_Course") -> bool:
        """Whether another notation has all its moves, perhaps flipped, transposed or backwards."""
        if self.reading.notation == other.reading.notation or not self.moves:
            return False
        return any(image in other.moves or image[::-1] in other.moves for image in _images(self.moves))

    def gives_way_to(self, later: "_Course") -> bool:
        is_better = later.reading.notation == GRID or bool(self.reading.ambiguity)
        return self.is_part_of(later) and (is_better or not later.is_part_of(self))


def _letter(down: int, right: int) -> str:
    if max(abs(down), abs(right)) > _LONGEST_LEAP:
        down = right = 0
    return chr((down + _LONGEST_LEAP) * _SPAN + right + _LONGEST_LEAP)


def _images(course: str) -> Iterator[str]:
    moves = {code: [part - _LONGEST_LEAP for part in divmod(code, _SPAN)] for code in map(ord, set(course))}
    for down, right, order in product((1, -1), repeat=3):
        yield course.translate(
            {code: _letter(*(down * row, right * col)[::order]) for code, (row, col) in moves.items()}
        )
