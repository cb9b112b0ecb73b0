"""Finds the lines of the board among titles, borders and empty lines."""

import re
from collections.abc import Callable, Set
from itertools import pairwise

from knighttour._reading.puzzles.labels import column_labels
from knighttour._reading.puzzles.layouts import GAP, VALUE, Line, is_compact, words_of
from knighttour._reading.puzzles.marks import FREE

_LETTERS = re.compile(r"([^\W\d_]{2,})[^\s,;|]*")  # With the punctuation that follows them.
_NUMBER = re.compile(r"[1-9]\d{0,3}\b")
_STROKE = re.compile(r"---|___|[-_]\||\|[-_]|[=~+:]")
_LEAST_BOARD = 4  # Two blocks of so many rows may be two boards.


def board_lines(lines: list[Line], named: Set[str]) -> tuple[list[Line], list[Line]]:
    """The lines from the first row to the last, and the titles around them."""
    titles = [line for line in lines if _has_words(line.text, named)]
    others = [line for line in lines if not _has_words(line.text, named) and not _is_empty(line.text, named)]
    rows = _without_borders(others, titles, named)
    drawn = [index for index, row in enumerate(rows) if words_of(row.text) or GAP in named]
    if not drawn:
        raise ValueError("found no board in the text: draw one with . for a free square and # for a hole")
    rows = rows[drawn[0] : drawn[-1] + 1]
    _check_titles(titles, rows, named)
    _check_one_board(rows)
    _check_first_row(rows, titles)
    return rows, titles


def _is_empty(text: str, named: Set[str]) -> bool:
    """A line of delimiters is a row of gaps, and so is a line of spaces where gaps are free."""
    return not (text if GAP in named else text.strip())


def _has_words(text: str, named: Set[str]) -> bool:
    return any(_is_word(letters, named) for letters in _LETTERS.findall(text)) and not column_labels(text)


def _is_word(letters: str, named: Set[str]) -> bool:
    """Whether the letters are a word, and no run of marks. Outside ASCII, two letters may be one."""
    if VALUE.fullmatch(letters) or set(letters) <= {*named, *"sSxXoO"}:
        return False
    return len(set(letters)) > 2 or (not letters.isascii() and len(set(letters)) == len(letters))


def _check_titles(titles: list[Line], rows: list[Line], named: Set[str]) -> None:
    top, bottom = rows[0].number, rows[-1].number
    for title in titles:
        is_beside = title.number in (top - 1, bottom + 1)
        if top < title.number < bottom or (is_beside and _holds_cells(title.text, named)):
            raise title.refusal("has words in or beside a row of the board", "Leave only the cells")


def _holds_cells(title: str, named: Set[str]) -> bool:
    """Whether much of what stands beside the words is marks, as in a row with a comment."""
    rest = _LETTERS.sub(lambda run: "" if _is_word(run[1], named) else run[0], title)
    rest = "".join(words_of(_NUMBER.sub("1", rest)))
    marks = sum(map(rest.count, (FREE | named) - {"#", "*", "-"}))
    return marks >= 2 and 3 * marks >= len(rest)


def _check_one_board(rows: list[Line]) -> None:
    breaks = [index for index in range(1, len(rows)) if rows[index].number > rows[index - 1].number + 1]
    starts = [start for start, end in pairwise([0, *breaks, len(rows)]) if end - start >= _LEAST_BOARD]
    if len(starts) > 1:
        advice = "Give one board, with no empty line or border inside it"
        raise rows[starts[1]].refusal("may begin a second board", advice)


def _check_first_row(rows: list[Line], titles: list[Line]) -> None:
    """An empty first row may only be the space under a title, or the heading that a table must have."""
    if len(rows) > 2 and not words_of(rows[0].text):
        first, second, third = (row.number for row in rows[:3])
        if second - first > third - second or any(title.number < first for title in titles):
            advice = "Delete it if it is no row, or else mark its free squares with ."
            raise rows[0].refusal("may be an empty row or a heading", advice)


def _without_borders(lines: list[Line], titles: list[Line], named: Set[str]) -> list[Line]:
    """Dashes and underscores are marks too. A line of them is a row if it is written as the rows are."""
    strokes = [line for line in lines if _is_stroke(line.text)]
    rows = [line.text for line in lines if not _is_stroke(line.text)]
    marks = {*named, *"".join(rows)}
    if _is_lone(strokes, titles) and marks.isdisjoint("#*|"):
        marks.add("-")
    is_row = _test_of_strokes(rows, marks, named)
    return [line for line in lines if not _is_stroke(line.text) or is_row(line.text)]


def _is_stroke(text: str) -> bool:
    return not text.strip("-_=~+:| \t") and bool(_STROKE.search(text))


def _is_lone(strokes: list[Line], titles: list[Line]) -> bool:
    """Whether there is just one line of strokes, and it underlines no title. It may then be holes."""
    return len(strokes) == 1 and all(title.number != strokes[0].number - 1 for title in titles)


def _test_of_strokes(rows: list[str], marks: set[str], named: Set[str]) -> Callable[[str], bool]:
    cells = {word for row in rows for word in words_of(row)}
    if not cells:
        return lambda text: set(text) <= {*named, *"_| \t"}
    if is_compact(rows, named):
        width = max(len(row.strip()) for row in rows)
        return lambda text: set(text.strip()) <= marks and len(text.strip()) <= width
    return lambda text: set(words_of(text)) <= cells
