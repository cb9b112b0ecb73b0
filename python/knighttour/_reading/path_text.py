"""Finds a list of squares, as names or as (row, col) pairs, among the lines of a text."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from knighttour._reading.layout import Line, span_of
from knighttour._reading.written import HUGE, Walk, clamp, whole_number
from knighttour._validate.squares import file_number, is_move

_LETTER = r"[^\W\d_]"
_INTEGER = r"(-?[0-9]+)(?:\.0+)?"
# A name may follow the rank of another at once, but the x of 8x8 starts none. A capital N is the knight.
NAME = re.compile(
    r"(?<![A-Za-z])(?<!\b[0-9](?=[xX]))(?<!\b[0-9]{2}(?=[xX]))(?<!\b[0-9]{3}(?=[xX]))"
    r"(?<!\b[0-9]{4}(?=[xX]))(?:N(?=[a-z]))?([A-Za-z]{1,7})([0-9]+)"
)
_BRACKETED_PAIR = re.compile(
    rf"[(\[{{<] *(?:(?:r|row|x) ?= ?)?{_INTEGER}(?: *[,;] *| +)(?:(?:c|col|y) ?= ?)?{_INTEGER} *[)\]}}>]"
)
_BARE_PAIR = re.compile(r"(?<![0-9,.])(?<![0-9]-(?=[0-9]))(?<![0-9](?=-))(-?[0-9]+),(-?[0-9]+)(?![0-9,.])")
_IS = r"""["']? ?[:=] ?"""
_SPELT_PAIR = re.compile(
    rf"""(?i)\b(?:row(?:{_IS}| ?)|[rx]{_IS}) *{_INTEGER}[ ,;\t]{{1,3}}["']?"""
    rf"(?:col(?:umn)?(?:{_IS}| ?)|[cy]{_IS}) *{_INTEGER}"
)
_TITLE_WITH_THE_START = re.compile(rf"{_LETTER}{{2}} .{{2,24}}:")
_WORD = re.compile(rf"(?<!{_LETTER})(?:{_LETTER}{{8,}}|{_LETTER}+(?![^\W_]))")
_LETTERS_END = re.compile(r"[A-Za-z](?![A-Za-z0-9])|[^\x00-\x7f]")
_SURELY_A_LIST = 3  # Squares on one line. A title may name a start and an end.


class Notation(NamedTuple):
    pattern: re.Pattern[str]
    square: Callable[[str, str], tuple[int, int]]


def _integer(digits: str) -> int:
    return int(digits) if len(digits) < 10 else whole_number(digits) or 0


@lru_cache(maxsize=1 << 16)
def column_of(letters: str) -> int:
    return clamp(file_number(letters)) if len(letters) < 8 else HUGE


def named_square(letters: str, digits: str) -> tuple[int, int]:
    return _integer(digits), column_of(letters)


def _paired_square(row: str, col: str) -> tuple[int, int]:
    return _integer(row), _integer(col)


NAMES = Notation(NAME, named_square)
BRACKETED_PAIRS = Notation(_BRACKETED_PAIR, _paired_square)
BARE_PAIRS = Notation(_BARE_PAIR, _paired_square)
SPELT_PAIRS = Notation(_SPELT_PAIR, _paired_square)
_ANY_LETTER = re.compile(r"[A-Za-z]")


def notation_of(text: str) -> Notation | None:
    """How a line writes squares, if it has any."""
    if any(bracket in text for bracket in "([{<") and _BRACKETED_PAIR.search(text):
        return BRACKETED_PAIRS
    if text.upper() != text.lower():
        if (text.count("=") + text.count(":") > 1 or "col" in text.lower()) and _SPELT_PAIR.search(text):
            return SPELT_PAIRS
        if NAME.search(text):
            return NAMES
    # One bare pair on a line is a row of a table, which may have a header.
    if "," in text and (" " in text or ">" in text or ";" in text):
        first = _BARE_PAIR.search(text)
        if first and (_BARE_PAIR.search(text, first.end()) or _ANY_LETTER.search(text)):
            return BARE_PAIRS
    return None


class _Entry(NamedTuple):
    number: int
    words: list[str]
    end: int  # Of its pairs among those of all the lines.


def read_walk(lines: list[Line], notation: Notation) -> Walk | None:
    """The squares from the first line that is surely part of a list to the last such line."""
    pairs = array("i")
    entries = [_Entry(0, ["no line"], 0)]
    square, add = notation.square, pairs.extend
    for number, text in lines:
        for match in notation.pattern.finditer(text):
            add(square(match[1], match[2]))
        entries.append(_Entry(number, _WORD.findall(text) if _LETTERS_END.search(text) else [], len(pairs)))
    sure = [index for index in range(1, len(entries)) if _is_in_a_list(entries, index)]
    if notation is NAMES:
        sure = _without_identifiers(entries, pairs, sure)
    if not sure:
        return None
    first, last = sure[0], _end_of_first_copy(entries, pairs, sure[0], sure[-1])
    start, end = entries[first - 1].end, entries[last].end
    # A line such as "Start: b1" belongs to the list when the list lacks its squares and joins them.
    if first > 1 and _continues(pairs[start - 2 : start], pairs[start : start + 2], pairs[start:end]):
        first, start = first - 1, start - 2
        if start - 2 == entries[first - 1].end and _continues(
            pairs[start - 2 : start], pairs[start : start + 2], pairs[start:end]
        ):
            start -= 2
    elif (
        _is_titled(lines[first - 1].text, notation)
        and pairs[start : start + 2] == pairs[start + 2 : start + 4]
    ):
        start += 2
    if last + 1 < len(entries) and _continues(pairs[end : end + 2], pairs[end - 2 : end], pairs[start:end]):
        last, end = last + 1, entries[last + 1].end
    place = span_of(entries[first].number, entries[last].number)
    return Walk(memoryview(pairs)[start:end].tobytes(), notation is NAMES, place)


def _is_titled(text: str, notation: Notation) -> bool:
    """As in "Tour from b1: b1 a3", where the title has the first square of the line."""
    title = _TITLE_WITH_THE_START.search(text, 0, 200)
    return title is not None and len(notation.pattern.findall(text.partition(":")[0])) == 1


def _without_identifiers(entries: list[_Entry], pairs: array[int], sure: list[int]) -> list[int]:
    """Drop outer lines such as `user1@pc2:~/hw3$`, whose files lie far beyond those of the list."""
    widest = 26 + 2 * len(set(pairs[1::2]))

    def has_squares(index: int) -> bool:
        cols = pairs[entries[index - 1].end + 1 : entries[index].end : 2]
        return 2 * sum(col < widest for col in cols[:100]) > len(cols[:100])

    first = next(filter(has_squares, sure), None)
    if first is None:  # A short walk on a wide board.
        return [index for index in sure if not entries[index].words]
    last = next(filter(has_squares, reversed(sure)))
    return [index for index in sure if first <= index <= last]


def _end_of_first_copy(entries: list[_Entry], pairs: array[int], first: int, last: int) -> int:
    """A list may be printed twice, each time from the start of a line."""
    start, end = entries[first - 1].end, entries[last].end
    squares = memoryview(pairs).cast("B").cast("q")
    for index in range(first, last):
        cut, following = entries[index].end, entries[index + 1]
        is_break = following.number > entries[index].number + 1 or index == first
        if is_break and cut - start >= 2 * _SURELY_A_LIST and (end - start) % (cut - start) == 0:
            copy, other = squares[start // 2 : cut // 2], squares[cut // 2 : cut - start // 2]
            if copy == other and end - start == 2 * (cut - start):
                return index
            if other[0] in copy and set(copy) == set(other):
                raise ValueError(
                    f"the text holds different tours, at line {entries[first].number} and at line "
                    f"{following.number}; give one tour at a time"
                )
    return last


def _is_in_a_list(entries: list[_Entry], index: int) -> bool:
    entry = entries[index]
    return (
        not entry.words
        or entry.end - entries[index - 1].end >= 2 * _SURELY_A_LIST
        or any(other.words == entry.words for other in entries[index - 1 : index + 2 : 2])
    )


def _continues(square: array[int], end: array[int], pairs: array[int]) -> bool:
    row, col = square
    return is_move((row, col), (end[0], end[1])) and (row, col) not in zip(
        pairs[::2], pairs[1::2], strict=True
    )
