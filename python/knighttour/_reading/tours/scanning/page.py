"""A text as runs of lines that look alike."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from knightcore.convert import scan_text
from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._reading.tours.cells import Ints
from knighttour._reading.tours.measures import Piece
from knighttour._reading.tours.scanning.forms import Form, forms_of
from knighttour._reading.tours.scanning.spellings import respelled
from knighttour._validate.arguments import shown

_BYTES_PER_LINE = 400
_FILES_OF_TWO_LETTERS = 26 * 27
_NEARBY = 6  # Runs.
_EQUAL_LINES = re.compile(r"(.*\n)\1{0,1000}")
# Brackets with a line break in them: those that follow others, as inner lists do, and those of a pair.
_WRAPPED = re.compile(r"([][(){}][,\s]*)([\[({][^][(){}\n]*\n[^][(){}]*)(?=[])}])|\([0, \n]{4,6}(?=\))")


class Run(NamedTuple):
    """Lines of one form that follow each other. Each part of a line counts as a line."""

    form: Form
    top: int  # How many lines and parts come before it.
    height: int
    lines: range  # In the text, as an editor counts them.
    numbers: Ints

    @property
    def bottom(self) -> int:
        return self.top + self.height

    def pick(self, places: Sequence[int]) -> Ints:
        """The numbers at these places of each line. A mark among the places is copied."""
        size = self.form.size
        if places == range(size):
            return self.numbers
        if self.height == 1:
            return array("i", [self.numbers[place] if place >= 0 else place for place in places])
        picked = array("i", places) * self.height
        for at, place in enumerate(places):
            if place >= 0:
                picked[at :: len(places)] = self.numbers[place::size]
        return picked

    def line_by_line(self) -> Iterator["Run"]:
        size, span = self.form.size, len(self.lines) // self.height
        for at in range(self.height):
            lines = self.lines[at * span : (at + 1) * span]
            yield Run(self.form, self.top + at, 1, lines, self.numbers[at * size : (at + 1) * size])


class Page:
    """The runs of a text, less its empty lines, with the board and the piece that are asked for."""

    def __init__(self, text: str, board: Board | None, piece: Piece) -> None:
        require_memory(4 * len(text) + _BYTES_PER_LINE * text.count("\n"))
        self.text = respelled(text)
        self.board = board
        self.piece = piece
        most_files = max(_FILES_OF_TWO_LETTERS, len(text) // 8, board.cols if board else 0)
        sketch, numbers = scan_text(self.text.encode(errors="replace"), most_files)
        self.runs = list(_runs(_unwrapped(sketch.decode()), array("i", numbers)))

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    def quote(self, run: Run) -> str:
        return f"line {run.lines[0]}, {shown(self.line(run.lines[0]).strip())},"

    def fits(self, rows: int, cols: int) -> bool:
        return self.board is not None and (self.board.rows, self.board.cols) == (rows, cols)

    def is_all(self, runs: Sequence[Run]) -> bool:
        return height_of(runs) == self._height

    @cached_property
    def _height(self) -> int:
        return height_of(self.runs)

    def above(self, run: Run) -> list[Run]:
        """A few runs, the nearest first."""
        end = bisect_left(self.runs, run.top, key=lambda other: other.top)
        return self.runs[max(end - _NEARBY, 0) : end][::-1]

    def below(self, run: Run) -> list[Run]:
        start = bisect_left(self.runs, run.bottom, key=lambda other: other.top)
        return self.runs[start : start + _NEARBY]


def _unwrapped(sketch: str) -> str:
    """A CR takes the place of each line break inside brackets, and keeps the count of the lines."""

    def joined(match: re.Match[str]) -> str:
        return (match[1] or "") + (match[2] or match[0]).replace("\n", "\r")

    has_brackets = any(bracket in sketch for bracket in "[({")
    return (_WRAPPED.sub(joined, sketch) if has_brackets else sketch) + "\n"


def _runs(sketch: str, numbers: Ints) -> Iterator[Run]:
    study = cache(forms_of)
    top, line, start = 0, 1, 0
    for equal in _EQUAL_LINES.finditer(sketch):
        forms = study(equal[1][:-1])
        count = len(equal[0]) // len(equal[1])
        height = count if len(forms) <= 1 else 1
        for _ in range(count // height):
            lines = range(line, line + height * (1 + equal[1].count("\r")))
            for form in forms:
                end = start + height * form.size
                yield Run(form, top, height, lines, numbers[start:end])
                top, start = top + height, end
            top += 0 if forms else height
            line = lines.stop


def height_of(runs: Iterable[Run]) -> int:
    return sum(run.height for run in runs)


def picked(runs: Iterable[Run], field: str) -> Ints:
    """The numbers at the places that this field of each form names."""
    numbers = array("i")
    for run in runs:
        numbers += run.pick(getattr(run.form, field))
    return numbers


def evenly_spaced(runs: Sequence[Run]) -> list[list[Run]]:
    """The runs, cut wherever two are further apart than their lines mostly are."""
    gaps = Counter(below.top - above.bottom for above, below in pairwise(runs))
    gaps[0] += height_of(runs) - len(runs)
    usual = max(gaps, key=lambda gap: (gaps[gap], -gap))
    groups: list[list[Run]] = []
    for run in runs:
        if not groups or run.top - groups[-1][-1].bottom > usual:
            groups.append([])
        groups[-1].append(run)
    return groups
