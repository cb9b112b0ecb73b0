"""Takes the rows of a board out of a program's brackets and quotes."""

import re

from knighttour._reading.puzzles.layouts import VALUE, Line, words_of

_ASSIGNMENT = re.compile(r"""\s*(?:[A-Za-z][\w \[\]]{0,40}= *(?:[\w.]+(?=\())?|- (?=\[))(?=[\[({"'])""")
_INNER_LIST = re.compile(r"\[[^][]*\](?:,|(?=\s*\]))")
_BRACKETED = re.compile(r"[\[({]([^][(){}]*)[\])}]")
_QUOTED = re.compile(r"""["']([^"']*)["']""")
_PUNCTUATION = "[](){},; \t"
_BRACKETS_TO_SPACES = str.maketrans("[](){}", " " * 6, "\"'")


def plain_lines(text: str) -> list[Line]:
    lines = []
    for number, line in enumerate(_INNER_LIST.sub(_on_one_line, text).split("\n"), 1):
        if assignment := _ASSIGNMENT.match(line):
            line = line[assignment.end() :]
        if not line.startswith("```"):
            lines += [Line(number, row) for row in _rows(line.replace('"""', ""))]
    return lines


def _on_one_line(found: re.Match[str]) -> str:
    """The line ends follow the list, so that later lines keep their numbers."""
    return found[0].replace("\n", " ") + "\n" * found[0].count("\n")


def _rows(line: str) -> list[str]:
    if not line.strip(_PUNCTUATION) and line.strip(",; \t"):
        return []
    return _strings(line) or _lists(line) or [line.translate(_BRACKETS_TO_SPACES)]


def _strings(line: str) -> list[str]:
    """A string for each row, as in ["S..", "..#"]. Short strings and numbers are cells."""
    strings = _enclosed(_QUOTED, line)
    are_rows = all(len(string) > 2 for string in strings) and not all(map(VALUE.fullmatch, strings))
    return strings if are_rows or len(strings) == 1 else []


def _lists(line: str) -> list[str]:
    """Brackets round each row, as in [[1, 0], [0, 0]], round all, as in [1 0; 0 0], or round each cell."""
    lists = [inner.translate(_BRACKETS_TO_SPACES) for inner in _enclosed(_BRACKETED, line)]
    if len(lists) > 1 and all(len(words_of(inner)) <= 1 for inner in lists):
        return [f"|{'|'.join(lists)}|"]
    return [row for inner in lists for row in inner.split(";")]


def _enclosed(pattern: re.Pattern[str], line: str) -> list[str]:
    """What the pattern encloses, if the rest of the line is punctuation."""
    return [] if pattern.sub("", line).strip(_PUNCTUATION) else pattern.findall(line)
