"""A text, cut once into numbers and lines. A line is an index: one part of a line of the text."""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from knightcore.convert import scan_text
from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._reading.shapes import Shape, shapes_of
from knighttour._reading.written import LEAST_SIDE, SAMPLE, Grid, Ints, Walk, mover_of
from knighttour._validate.arguments import shown
from knighttour._validate.pieces import Leaps

_BYTES_PER_LINE = 400
_FILES_OF_TWO_LETTERS = 26 * 27
_NEARBY = 6  # Lines.
_EQUAL_LINES = re.compile(r"(.*\n)\1{0,1000}")
_FIELD = r"[- ]*[^\W\dA-Z][^\n0Y]{0,30}0,?(?=\n)"
# What belongs on one line of the sketch, with its clues: an inner list, a pair, a record, and a list in YAML.
_WRAPPED = (
    ("[({", r'\{\n *"[^{}]{1,300}\}|(?:[][(){}]|":)[,\s]*(?P<inner>[\[({][^][(){}\n]*\n[^][(){}]*)(?=[])}])'),
    ("(", r"\((?:\n0, ?0|0\n, ?0|0, ?\n ?0|0, ?0\n)\)"),
    ([": 0", "= 0"], rf"(?m)^({_FIELD})\n(?!\1\n)({_FIELD})(?:\n(?!\1\n|\2\n){_FIELD}){{0,6}}"),
    (["- 0"], r"(?m)^ ?- [-!].{0,30}(?:\n ?- (?:0|null)$)+"),
)
_TIME = r"\d(?<![\d:]\d)\d?:[0-5]\d(?::[0-5]\d(?:[.,]\d+)?(?![\d:])|(?=\]?(?: +\w+){3}(?!:)))"
_THOUSANDS = r"(?<![^;,\t\n])([1-9]\d?\d?)[ .'\ufffd](\d{3})(?:[ .'\ufffd](\d{3}))?(?![^;,\t\n])"
_R_VECTOR = r"(?m)^ *\[1\](?: +\d+){4}.*(?:\n *\[\d+\] .*)+"
_COMMAS = r'(?m)^[ ";\t]*(?:-?\d+,0+(?:(?:","|[ ";\t])+|$)){3,}$'
# What would pass for other numbers than it is: clues that are quick to find, the pattern, and its meaning.
_NOISE: tuple[tuple[list[str], str, str | Callable[[re.Match[str]], str]], ...] = (
    (["np."], r"\bnp\.(?:u?int|float)\d\d?\(([-\d.]{1,30})\)", r"\1"),
    (["{\\rtf"], r"\\[a-z]{1,30}\d* ?", " "),
    (["\\n"], r"(?:\\r)?\\n(?![a-z]{2})", "\n"),
    (["</td>"], r"</?t[dhr]\b[^<>]{0,200}>", " "),
    ([f":{tens}" for tens in range(6)], _TIME, " time "),
    (["R1C", "r1c", "R1 C", "r1 c"], r"(?i)\br(\d+) ?c(\d+)\b", r"(\1,\2)"),
    (["[1] "], _R_VECTOR, lambda vector: re.sub(r"\[\d+\]", "", vector[0])),
    (['"1,001'], r'"(\d{1,3}),(\d{3})(?:,(\d{3}))?(?:\.0+)?"', r"\1\2\3"),
    (["1 001", "1.001", "1'001", "1\ufffd001"], _THOUSANDS, r"\1\2\3"),
    (["e+0", "E+0"], r"\d(?:\.\d+)?[eE]\+0\d\b", lambda number: f"{float(number[0]):.3f}"),
    (["1,0"], _COMMAS, lambda row: re.sub(r"(?<=\d),0+", "", row[0])),
)

# Bolder meanings, for a text in which nothing was found. Each is tried by itself.
RESPELLINGS = (
    (r"""\b([a-zA-Z])(?:[-,;/ \t'"]{1,4}|", ?"\w{1,9}": ?)(\d\d?)\b""", r"\1\2"),  # A 8
    (r"\b(\d\d?)([a-zA-Z])\b", r"\2\1"),  # 8a
    (r"(?<=\d)(?:x|\.5\b|j\b)|\bSome\(|\bJust\b", " "),  # 3x4, 3.5 4.5, 3+4j, and wrapped cells.
    (r"(?<=\ufffd)[A-Za-z]", ""),  # The second byte of a character.
    (r"(?m)^[^\w\n]*(?:0[^\w\n]+1|1[^\w\n]+2)[^\w\n]*$", ""),  # The header of two columns.
    (r"[][()]", " "),  # Pairs that are no squares, beside those that are.
)


class Reading(NamedTuple):
    written: Grid | Walk
    lines: Sequence[int]
    notation: str  # "grid", "flat", or that of a Shape.
    doubt: Callable[[], str] = str  # Why it cannot be called invalid, should it be no tour.
    is_log: Callable[[], bool] = bool  # Whether it looks like the record of a search.


class Sheet:
    def __init__(self, text: str, board: Board | None, leaps: Leaps) -> None:
        require_memory(4 * len(text) + _BYTES_PER_LINE * text.count("\n"))
        for clues, noise, meaning in _NOISE:
            text = re.sub(noise, meaning, text) if _has(text, clues) else text
        most_files = max(_FILES_OF_TWO_LETTERS, len(text) // 8, board.cols if board else 0)
        scanned, numbers = scan_text(text.encode(errors="replace"), most_files)
        self.board, self.text, self.numbers = board, text, array("i", numbers)
        self.leaps, self.mover = leaps, mover_of(leaps)
        sketch = scanned.decode().removesuffix("\n") + "\n"
        for marks, wrapped in _WRAPPED:
            sketch = re.sub(wrapped, _joined, sketch) if _has(sketch, marks) else sketch
        self.shapes: list[Shape] = []
        study, sizes, heights = cache(_study), list[int](), list[int]()
        for run in _EQUAL_LINES.finditer(sketch):
            count = len(run[0]) // len(run[1])
            own_shapes, own_sizes, own_heights = study(run[1])
            self.shapes += own_shapes * count
            sizes += own_sizes * count
            heights += own_heights * count
        self.starts = array("q", accumulate(sizes, initial=0))  # Of each line's numbers among all.
        self.origins: Sequence[int] = range(1, len(heights) + 1)  # Its line of the text, as an editor counts.
        if heights.count(1) < len(heights):
            self.origins = array("q", accumulate(heights, initial=1))

    @cached_property
    def texts(self) -> list[str]:
        return self.text.split("\n")

    def text_of(self, line: int) -> str:
        return self.texts[self.origins[line] - 1]

    def quote(self, line: int) -> str:
        return f"line {self.origins[line]}, {shown(self.text_of(line).strip())},"

    def are_alike(self, lines: Sequence[int]) -> bool:
        """Whether these are many lines of one shape, with no others between them. Those are read in bulk."""
        if len(lines) <= SAMPLE or len(lines) <= lines[-1] - lines[0]:
            return False
        return self.shapes[lines[0] : lines[-1] + 1].count(self.shapes[lines[0]]) == len(lines)

    def shapes_at(self, lines: list[int]) -> list[Shape]:
        """Each shape of these lines, once or more."""
        return [self.shapes[line] for line in (lines[:1] if self.are_alike(lines) else lines)]

    def where(self, lines: Sequence[int], test: Callable[[Shape], object]) -> list[int]:
        if self.are_alike(lines):
            return list(lines) if test(self.shapes[lines[0]]) else []
        return [line for line in lines if test(self.shapes[line])]

    def pick(self, lines: Sequence[int], field: str) -> Ints:
        """The numbers at the places that this field of each line's shape names."""
        picked, numbers = array("i"), self.numbers
        if self.are_alike(lines) and min(places := getattr(self.shapes[lines[0]], field), default=0) >= 0:
            start, width = self.starts[lines[0]], len(self.shapes[lines[0]].numbers)
            return columns(numbers[start : start + width * len(lines)], width, places)
        for line in lines:
            places, start = getattr(self.shapes[line], field), self.starts[line]
            if type(places) is range:
                picked += numbers[start + places.start : start + places.stop]
            else:
                picked.extend([numbers[start + place] if place >= 0 else place for place in places])
        return picked

    def runs(self, lines: list[int], differ: Callable[[Shape, Shape], bool]) -> list[list[int]]:
        """The lines, cut wherever their spacing is not the usual one, or two neighbours differ."""
        if not lines or (self.are_alike(lines) and not differ(self.shapes[lines[0]], self.shapes[lines[0]])):
            return [lines] if lines else []
        gaps = Counter(below - above for above, below in pairwise(lines))
        usual, found = max(gaps, key=lambda gap: (gaps[gap], -gap), default=0), [lines[:1]]
        for above, below in pairwise(lines):
            if below - above != usual or differ(self.shapes[above], self.shapes[below]):
                found.append([])
            found[-1].append(below)
        return found

    def around(self, lines: Sequence[int]) -> list[int]:
        """The other lines among and near these."""
        own, reach = set(lines), range(max(0, lines[0] - _NEARBY), lines[-1] + _NEARBY + 1)
        return [line for line in reach[: len(self.shapes) - reach.start] if line not in own]


def _has(text: str, clues: Sequence[str]) -> bool:
    """One character is much quicker to look for than several."""
    return any(all(char in text for char in clue) and clue in text for clue in clues)


def _study(line: str) -> tuple[list[Shape], list[int], list[int]]:
    """The shapes in a line of the sketch, and how many numbers and line ends of the text each takes."""
    shapes = shapes_of(re.sub(" ?\r[ \r]*", " ", line[:-1]) if "\r" in line else line[:-1])
    heights = [0] * (len(shapes) - 1) + [1 + line.count("\r")]
    return shapes, [len(shape.numbers) for shape in shapes], heights


def _joined(wrapped: re.Match[str]) -> str:
    """A CR keeps the count of the lines."""
    inner = wrapped.groupdict().get("inner") or wrapped[0]
    return wrapped[0].removesuffix(inner) + re.sub(r"(?m)^ ?(?:- )+(?=\w)", "", inner).replace("\n", "\r")


def columns(numbers: Ints, width: int, cols: Sequence[int]) -> Ints:
    """Some numbers of each record."""
    taken = array("i", [0]) * (len(numbers) // max(width, 1) * len(cols))
    for at, col in enumerate(cols):
        taken[at :: len(cols)] = numbers[col::width]
    return taken


def equal_parts(lines: list[int], count: int) -> list[list[int]]:
    """Tours of one board may follow each other with nothing between them."""
    height, rest = divmod(len(lines), max(count, 1))
    height = len(lines) if rest or height < LEAST_SIDE else height
    return [lines[top : top + height] for top in range(0, len(lines), height)]
