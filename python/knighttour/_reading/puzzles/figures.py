"""Lines of numbers around a board. A size or a page number is passed over, and any other is a question."""

import re
from collections.abc import Callable, Set

from knighttour._reading.puzzles.labels import column_labels
from knighttour._reading.puzzles.layouts import DELIMITERS, Cells, Line, is_compact, words_of

_NUMBER = re.compile(r"(?:0|[1-9]\d*)(?:\.\d+)?")
_SIZE = re.compile(r"#? ?([1-9]\d*)(?: ?[xX×*] ?|[ ,;\t]+)([1-9]\d*):?")
_PAGE = re.compile(r"(?:- |#|[^\W\d_]{1,2}[ .=]{0,3})?(0|[1-9]\d{0,3})(?:[.:]| -|/\d+)?")
_WORDS_AND_PAIR = re.compile(r"\D*(\d\d?)[ ,]+(\d\d?)\W*")
_SQUARE = re.compile(r"\b[a-hA-H] ?[1-9]\d?\W*$")
_LEAST_MARKS = 3  # With so many zeros, or other marks that are numbers, a line is a row.
_ADVICE = "Delete it, and mark a start with S and a hole with #. If it is a row, mark all its cells"


def split_off_figures(lines: list[Line], named: Set[str]) -> tuple[list[Line], list[Line]]:
    """The rows, and the lines of numbers above and below them that are written in another way."""
    sure = {line.text for line in lines if not _is_figures(line.text, named)}
    sure = sure or {max((line.text for line in lines), key=lambda text: len(text.strip()))}
    top, bottom = _span_of_rows(lines, sure, named)
    margin = min(map(_indent, sure))
    while top > 0 and _is_tip(lines[top - 1], lines[top], margin):
        top -= 1
    while bottom + 1 < len(lines) and _is_tip(lines[bottom + 1], lines[bottom], margin):
        bottom += 1
    return lines[top : bottom + 1], lines[:top] + lines[bottom + 1 :]


def _span_of_rows(lines: list[Line], sure: set[str], named: Set[str]) -> tuple[int, int]:
    """The indices of the first row and the last. In a rectangle, every line between must be a row."""
    is_full = _test_of_rows(list(sure), named)
    rows = [index for index, line in enumerate(lines) if line.text in sure or is_full(line.text)]
    is_rectangle = len({(_indent(text), len(words_of(text))) for text in sure}) == 1
    if is_rectangle and (others := set(range(rows[0], rows[-1])) - set(rows)):
        raise lines[min(others)].refusal("has numbers that do not fill a row", _ADVICE)
    return rows[0], rows[-1]


def _bare(text: str) -> str:
    return text.strip().rstrip(",; \t")


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _is_figures(text: str, named: Set[str]) -> bool:
    words = words_of(text)
    if not words or "|" in text or column_labels(text):
        return False
    if all(map(_NUMBER.fullmatch, words)):
        cells = words if len(words) > 1 else list(words[0])
        return sum(map(cells.count, {"0", *named})) < _LEAST_MARKS
    return bool(_SIZE.fullmatch(_bare(text)) or _PAGE.fullmatch(_bare(text)))


def _test_of_rows(rows: list[str], named: Set[str]) -> Callable[[str], bool]:
    """A test of whether a line has a cell for each column of these rows."""
    rows = [row for row in rows if not column_labels(row)] or rows
    if is_compact(rows, named):
        width = max(len(row.strip()) for row in rows)
        return lambda text: list(map(len, words_of(text))) == [width]
    most = max(len(words_of(row)) for row in rows)
    with_gaps = {_delimiters(row) for row in rows if len(words_of(row)) <= _delimiters(row)} - {0}
    return lambda text: len(words_of(text)) == most or _delimiters(text) in with_gaps


def _delimiters(text: str) -> int:
    return sum(map(text.count, DELIMITERS))


def _is_tip(line: Line, row: Line, margin: int) -> bool:
    """Whether the line goes on from a shape that narrows, as the tip of a diamond does."""
    return abs(line.number - row.number) == 1 and margin < _indent(row.text) <= _indent(line.text)


def check_figures(figures: list[Line], rows: list[Line], cells: Cells) -> None:
    """Above the board may stand its size, and on each side a page number."""
    above = [line for line in figures if line.number <= rows[0].number]
    _check_page_number(_without_size(above, (len(cells), len(cells[0]))), rows[0], cells)
    _check_page_number(figures[len(above) :], rows[-1], cells)
    if figures or cells[0][:2] == [str(len(cells) - 1), str(len(cells[0]))]:
        _check_edge(rows[0], rows[1:])
        _check_edge(rows[-1], rows[:-1])


def _check_edge(edge: Line, others: list[Line]) -> None:
    """Refuses a line such as 3 4 1 2 beside a board with no clues: it may be a size and a start."""
    has_clues = any(re.search("[1-9]", line.text) for line in others)
    if others and not has_clues and _is_figures(edge.text, set()):
        raise edge.refusal("may be a row of clues, or a size or a square", _ADVICE)


def _check_page_number(lines: list[Line], edge: Line, cells: Cells) -> None:
    for line in lines:
        may_be_row = abs(line.number - edge.number) == 1 and not all(map(all, cells))
        if may_be_row or len(lines) > 1 or not _PAGE.fullmatch(_bare(line.text)) or _SQUARE.search(line.text):
            board = f"a board of {len(cells)}x{len(cells[0])}"
            raise line.refusal(f"looks like a size, a square or a short row, beside {board}", _ADVICE)


def _without_size(lines: list[Line], size: tuple[int, int]) -> list[Line]:
    """The size is a pair on one line, or has a line for each side. A later pair may be a start."""
    sides, others = list(map(str, size)), []
    for line in lines:
        pair = _SIZE.fullmatch(_bare(line.text))
        if pair and sorted(pair.groups()) == sorted(sides):
            sides = []
        elif _bare(line.text) in sides:
            sides.remove(_bare(line.text))
        else:
            others.append(line)
    return others


def check_titles(titles: list[Line], rows: list[Line], cells: Cells) -> None:
    """Words before a square may name a start or a hole, which must not be lost."""
    size = sorted((len(cells), len(cells[0])))
    for title in titles:
        pair = _WORDS_AND_PAIR.fullmatch(title.text)
        numbers = sorted(map(int, pair.groups())) if pair else []
        is_size = numbers == size and title.number < rows[0].number
        if _SQUARE.search(title.text) or (numbers and numbers[1] <= size[1] and not is_size):
            raise title.refusal("may name a square", _ADVICE)
