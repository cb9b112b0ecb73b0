"""Rewrites what the scanner would take for other numbers than it is. Every line stays a line."""

import re
from collections.abc import Callable
from typing import NamedTuple


class _Spelling(NamedTuple):
    clue: str  # A pattern that is quick to look for.
    pattern: str
    meaning: str | Callable[[re.Match[str]], str]


_SPELLINGS = (
    # The prompt of a shell, as in me1@pc2:~/hw3$, has no squares.
    _Spelling("@", r"(?<!\S)[\w.-]+@\S+", "prompt"),
    # np.int64(7)
    _Spelling(r"np\.", r"\bnp\.(?:u?int|float)\d\d?\(([-\d.]{1,30})\)", r"\1"),
    # 1.7e+01
    _Spelling(r"\+0\d", r"(?<![\d.])\d(?:\.\d+)?[eE]\+0\d\b", lambda number: f"{float(number[0]):.3f}"),
    # 12:00:59.250
    _Spelling(r":\d\d:", r"(?<![\d:])\d\d?:[0-5]\d:[0-5]\d(?:[.,]\d+)?(?![\d:])", " time "),
    # "1,024", and 1.024 or 1 024 as a whole field. A tour that long has a step 1001.
    _Spelling(r'"1,001', r'"(\d{1,3}),(\d{3})(?:,(\d{3}))?(?:\.0+)?"', r"\1\2\3"),
    _Spelling(
        r"1[ .']001", r"(?<![^;,\t\n])([1-9]\d?\d?)[ .'](\d{3})(?:[ .'](\d{3}))?(?![^;,\t\n])", r"\1\2\3"
    ),
    # A row such as 6,00;17,00;2,00. With spaces, 6,0 7,0 8,0 are pairs.
    _Spelling(
        r'1,0+[ ";\t\n]|1,0+$',
        r'(?m)^[ ";\t]*(?:-?\d+,(?!0 )0+(?:(?:","|[ ";\t])+|$)){3,}$',
        lambda row: re.sub(r"(?<=\d),0+", "", row[0]),
    ),
)


def respelled(text: str) -> str:
    for clue, pattern, meaning in _SPELLINGS:
        if re.search(clue, text):
            text = re.sub(pattern, meaning, text)
    return text
