"""Takes the labels of rows and columns off a drawing."""

import re

from knighttour._reading.puzzles.layouts import Line, words_of
from knighttour._validate.squares import file_number

_LABEL = re.compile(r"(\d{1,4}|[A-Za-z]{1,2})[.:]?")
# A label, with the frame before it and the delimiter after it.
_LEFT = re.compile(r"\s*(?:\| *)?(\d{1,4}|[A-Za-z]{1,2})(?!\w)(?:[.:](?= )|:| *[,;\t])? ?")
_RIGHT = re.compile(r"(?:[,;\t] ?|(?<=[ |]))(\d{1,4}|[A-Za-z]{1,2}) *\|?$")
_LONGEST_RIGHT = 16
_LEAST_LABELS = 3


def column_labels(text: str) -> list[str]:
    """The labels, if the line holds nothing else but a mark in its corner."""
    words = words_of(text)
    if len(words) == 1:
        words = list(words[0])
    elif words and not _LABEL.fullmatch(words[0]):
        words = words[1:]
    found = list(map(_LABEL.fullmatch, words))
    labels = [match[1] for match in found if match]
    return labels if all(found) and _count_in_ones(labels) else []


def _count_in_ones(labels: list[str]) -> bool:
    """Whether they count up or down in ones. A knight's steps never do."""
    if all(map(str.isdecimal, labels)):
        numbers = list(map(int, labels))
    elif all(map(str.isalpha, labels)):
        numbers = [file_number(label) + 1 for label in labels]
    else:
        return False
    if len(numbers) < _LEAST_LABELS:
        return False
    rising = list(range(min(numbers), min(numbers) + len(numbers)))
    return numbers in (rising, rising[::-1])


def without_labels(lines: list[Line], may_count: bool) -> tuple[list[Line], list[Line]]:
    """The rows, and the lines that label their columns.

    With `may_count`, an edge such as 1 2 3 4 is clues, unless the columns have letters.
    """
    headings = []
    for end in (0, -1):
        labels = column_labels(lines[end].text)
        if labels and len(lines) > 1 and not (may_count and labels[0].isdecimal()):
            headings.append(lines[end])
            lines = lines[1:] if end == 0 else lines[:-1]
    may_count = may_count and not headings
    return _without_right_labels(_without_left_labels(lines, may_count), may_count), headings


def _row_labels(found: list[re.Match[str] | None], may_count: bool) -> list[re.Match[str]]:
    matches = [match for match in found if match]
    if not all(found) or (may_count and matches[0][1].isdecimal()):
        return []
    return matches if _count_in_ones([match[1] for match in matches]) else []


def _without_left_labels(lines: list[Line], may_count: bool) -> list[Line]:
    labels = _row_labels([_LEFT.match(line.text) for line in lines], may_count)
    if not labels:
        return lines
    # Wider labels leave spaces, so that columns stay in line.
    narrowest = min(label.end() for label in labels)
    return [
        Line(line.number, " " * (label.end() - narrowest) + line.text[label.end() :])
        for line, label in zip(lines, labels, strict=True)
    ]


def _without_right_labels(lines: list[Line], may_count: bool) -> list[Line]:
    texts = [line.text.rstrip() for line in lines]
    labels = _row_labels(
        [_RIGHT.search(text, max(0, len(text) - _LONGEST_RIGHT)) for text in texts], may_count
    )
    if not labels:
        return lines
    return [Line(line.number, line.text[: label.start()]) for line, label in zip(lines, labels, strict=True)]


def check_headings(headings: list[Line], cols: int) -> None:
    for line in headings:
        if len(column_labels(line.text)) != cols:
            doubt = f"looks like labels, but the board has {cols} columns"
            raise line.refusal(doubt, "Label each column once, or delete the labels")
