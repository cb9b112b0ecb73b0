"""Picks the attempts at a tour from the readings of a text.

A reading that comes near a tour takes its lines, so a part of a faulty tour never passes for a good one.
Lesser attempts count only in a text that has no other. Copies and stages then fall away.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, partial
from itertools import islice, pairwise, zip_longest

from knightcore.convert import survey_numbers, survey_pairs
from knighttour._board import Board
from knighttour._reading.bare import axis_readings, flat_readings
from knighttour._reading.faults import Demands, Verdict, judge
from knighttour._reading.grids import block_readings, grid_readings
from knighttour._reading.lists import list_readings
from knighttour._reading.sheet import Reading, Sheet
from knighttour._reading.written import LEAST_LIST, LEAST_SIDE, LEAST_TOUR, SAMPLE, Grid, is_near
from knighttour._tour import Tour

# The lines of a list mostly have the same words. Any words will do for a valid one, and as a last resort.
_IF_VALID, _LAST_RESORT = partial(list_readings, by_words=False), partial(list_readings, by_words=False)
_FINDERS = block_readings, grid_readings, axis_readings, flat_readings, _IF_VALID, list_readings, _LAST_RESORT
_LEAST_WALK = 5  # A shorter one counts only if the text has nothing else.


class Attempt:
    def __init__(self, reading: Reading, sheet: Sheet) -> None:
        self.reading, self.written, self.sheet = reading, reading.written, sheet
        if isinstance(written := reading.written, Grid):
            moves, self.length, distinct = survey_numbers(written.numbers, written.cols, sheet.mover)
            self.items, area = memoryview(written.numbers).cast("i"), written.rows * written.cols
            counted = sum(abs(one - two) in (1, written.rows) for one, two in pairwise(self.items[:SAMPLE]))
            is_board = min(written.rows, written.cols) >= LEAST_SIDE
            is_index = 3 * counted > 2 * min(area, SAMPLE)  # It only counts the squares off.
        else:
            moves, row, col = survey_pairs(written.pairs, sheet.mover)
            self.items, area = memoryview(written.pairs).cast("q"), row * col
            is_board = is_index = False
            self.length, sample = len(self.items), self.items[:SAMPLE]
            distinct = len(set(sample)) * self.length // len(sample)
        # A numbering gives most squares a step of their own. Bare numbers come near a walk by chance.
        is_numbering, is_bare = 4 * distinct > 3 * self.length, reading.notation in ("", "flat")
        is_telling = not is_bare or (is_numbering and self.length >= max(area / 4, LEAST_TOUR - 1))
        is_flat = isinstance(written, Grid) and written.rows == 1 < (sheet.board.rows if sheet.board else 1)
        is_telling = is_telling and not is_flat  # A king's grid in one line is nearly a walk along that line.
        self.is_near = is_near(moves, self.length) and 2 * distinct > self.length and is_telling
        self.is_numbered = is_numbering and is_board and not (is_bare or is_index)
        self.is_shuffled = self.is_numbered and 4 * self.length >= 3 * area and self.length >= LEAST_TOUR
        is_list = not isinstance(written, Grid) and (self.length < LEAST_TOUR or self.length >= area / 4)
        self.is_possible = not is_bare and (is_list or (is_board and (is_numbering or not self.length)))

    @cached_property
    def verdict(self) -> Verdict:
        """On the walk alone, whatever else the caller asks."""
        return judge(self.written, Demands(self.sheet.board, leaps=self.sheet.leaps))

    @property
    def is_unfinished(self) -> bool:
        """Empty cells may have passed for holes, and a lone 0 for the first step."""
        result = self.verdict.result
        step = getattr(result, "step", None) or 0
        return bool(result.board.holes) if isinstance(result, Tour) else step > self.length or step == 1

    @property
    def identity(self) -> object:
        return self.verdict.result if self.verdict.is_valid else self.written

    @cached_property
    def outline(self) -> tuple[complex, ...]:
        """Each square as seen along the first move. So it is the same for a walk flipped or transposed."""
        points = [complex(*square) for square in self.verdict.squares()]
        points = points[:-1] if len(points) > 2 and points[0] == points[-1] else points
        turned = ((point - points[0]) * (points[1] - points[0]).conjugate() for point in points[1:])
        return tuple(complex(point.real, abs(point.imag)) for point in turned)

    def fits(self, board: Board) -> bool:
        """Whether it is an attempt at this board. A walk that nearly fills another rectangle is not."""
        if isinstance(self.written, Grid):
            return (self.written.rows, self.written.cols) == (board.rows, board.cols)
        row, col = survey_pairs(self.written.pairs, self.sheet.mover)[1:]
        sizes = [(row, col + 1)] if self.written.named else [(row + 1, col + 1), (row, col)]
        fills = any(10 * abs(rows * cols - self.length) <= self.length for rows, cols in sizes)
        return (board.rows, board.cols) in sizes or self.verdict.is_valid or not fills

    def adds_to(self, other: "Attempt") -> int:
        """How many of its steps the other lacks: 0, 1, or 2 for more."""
        is_grid, both = isinstance(self.written, Grid), zip_longest(self.items, other.items)
        new = (own for own, its in both if own not in (its, None) and (own > 0 or not is_grid))
        return 2 if is_grid and self.written[1:] != other.written[1:] else len(list(islice(new, 2)))


def attempts_in(sheet: Sheet) -> list[Attempt]:
    """In the order of the text."""
    free = sheet.where(range(len(sheet.shapes)), lambda shape: shape.numbers or shape.cells)
    free = _without_first_stages(sheet, free)
    filled, taken, sure, others = len(free), bytearray(len(sheet.shapes)), list[Attempt](), list[Attempt]()
    for finder in _FINDERS:
        for attempt in (Attempt(reading, sheet) for reading in finder(sheet, free)):
            is_sure = attempt.is_near and attempt.length >= _LEAST_WALK
            if is_sure and not attempt.verdict.is_valid:
                is_sure = finder is not _IF_VALID and not attempt.reading.is_log()
            (sure if is_sure else others).append(attempt)
            for line in attempt.reading.lines if is_sure else ():
                taken[line] = True
        if taken.count(True) == filled:
            break
        free = [line for line in free if not taken[line]] if sure else free
    others = [attempt for attempt in others if not any(taken[line] for line in attempt.reading.lines)]
    if sure := sure + [attempt for attempt in others if attempt.is_shuffled]:
        return _distinct(sure)
    has_prose = any(shape.words for shape in sheet.shapes if shape.notation or not shape.cells)

    def counts(attempt: Attempt) -> bool:
        is_all = len(attempt.reading.lines) == filled and not has_prose
        is_plain = is_all and (attempt.is_possible or attempt.verdict.is_valid)
        return attempt.is_numbered or (attempt.is_near and attempt.length >= LEAST_LIST) or is_plain

    return sorted(_distinct(filter(counts, others)), key=lambda attempt: attempt.length)[-1:]


def _without_first_stages(sheet: Sheet, lines: list[int]) -> list[int]:
    """The first lines of a growing path are too short to be attempts, and would join other lists."""
    stages, before = set[int](), array("i")
    for line in reversed(sheet.where(lines, lambda shape: shape.notation)):
        size = len(sheet.shapes[line].squares)
        if size == 2 * _LEAST_WALK:
            before = sheet.pick([line], "squares")[:-2]
        elif size == len(before) and sheet.pick([line], "squares") == before:
            stages.add(line)
            before = before[:-2]
    return [line for line in lines if line not in stages] if stages else lines


def _distinct(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Without stages, copies, and the same walk in another notation. A grid is kept before a list."""
    by_notation, kept = defaultdict(list), list[Attempt]()
    for attempt in sorted(attempts, key=lambda attempt: attempt.reading.lines[0]):
        by_notation[attempt.reading.notation, type(attempt.written)].append(attempt)
    for key in sorted(by_notation, key=lambda key: (key[0] != "grid", key[0] == "flat")):
        # A list may also be the first steps of a tour in another notation.
        outlines, few = {attempt.outline for attempt in kept} - {()}, kept[:LEAST_TOUR]
        finals = reversed(_without_stages(by_notation[key]))
        copies = {attempt.identity: attempt for attempt in finals}
        for attempt in reversed(copies.values()):
            own = attempt.outline if outlines else ()
            is_known = own in outlines or (own and any(other.outline[: len(own)] == own for other in few))
            kept += [] if is_known else [attempt]
    return sorted(kept, key=lambda attempt: attempt.reading.lines[0])


def _without_stages(attempts: list[Attempt]) -> list[Attempt]:
    """In a search, each stage is the one before it, less any steps taken back, and with at most one more."""
    kept = attempts[:1]
    for attempt in attempts[1:]:
        last, new = kept[-1], attempt.adds_to(kept[-1])
        is_early = attempt.length == _LEAST_WALK  # The stages before it were passed over.
        goes_on = new == 1 or (is_early and attempt.verdict.squares()[:1] == last.verdict.squares()[:1])
        if (attempt.length > last.length and not last.adds_to(attempt)) or (goes_on and last.is_unfinished):
            kept[-1] = attempt
        elif new:
            kept.append(attempt)
    return kept
