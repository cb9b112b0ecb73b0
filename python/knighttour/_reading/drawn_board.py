"""Cuts the drawing of a puzzle into cells, without yet saying what any mark means."""

from __future__ import annotations

import re
from itertools import pairwise

from knighttour._reading import layout
from knighttour._reading.layout import Line, cells_of
from knighttour._validate.arguments import shown
from knighttour._validate.naming import option, spelled

_SIZE = re.compile(
    r"(?:# ?(?=[0-9]+[x×]))?([1-9][0-9]{0,8})(?:(?: ?[x×X*,] ?| +)([0-9]{1,9}))?(?: [A-Za-z]{5,})?[\s,;:]*"
)
_CODE_BEFORE = re.compile(r"""\s*(?:[A-Za-z][\w \[\]]{0,40}= *)?(?:(?:np\.)?array\()?(?=[\[({"'])""")
_LEADING_MARKS = re.compile(r"\s*(?:[0-9.#*Ss-][ ,;|\t]*){3,}(?![^\W\d])")
_BETWEEN_ROWS = re.compile(r"""(?<=[\])}]),? *(?=[\[({])""")
_BETWEEN_STRINGS = re.compile(r"""(?<=["']), *(?=["'])""")
_ROW_OF_STRINGS = re.compile(r"""\s*\[ *["'][^"',]{3,}["'] *,""")
_QUOTED_ROW = re.compile(r"""[\s\[({]*["']([^"',]*)["'][\s,;\])}]*""")
_FRAMED_ROW = re.compile(r"\s*\|([^|]*)\|\s*")
_PLAIN_NUMBER = re.compile(r"[1-9][0-9]*|[0-9]+\.0+")
_MINUS_ONE = "-1"
_CELL = re.compile(r"-?[0-9]+|[.#]{1,3}|[-*_SsXx]")
_ADJACENT_CLUES = re.compile(r"[1-9]{2}")
_LETTERS_OF_MARKS = "sSxXoO"
_WIDEST_MARK = 4


def read_cells(text: str, named: str) -> tuple[list[Line], list[list[str]]]:
    """The lines of the drawing, and their cells, with "" for a gap.

    `named` are the caller's marks. A space among them says that gaps are free squares.
    """
    lines = _drawing(_lines(text), named)
    size = _SIZE.fullmatch(lines[0].text) if len(lines) > 1 and len(lines[0].text) < 40 else None
    if size and not set(lines[0].text.strip()) <= {"0", "1", " ", *named}:
        is_like_a_row = any(0 < lines[0].text.count(mark) == lines[1].text.count(mark) for mark in ",;\t")
        below = _without_labels(_drawing(lines[1:], named))
        rows = _cut(below, named)
        stated = int(size[1]), int(size[2] or size[1])
        if sorted(stated) == sorted((len(rows), len(rows[0]))) != [1, 1]:
            return below, rows
        if len(rows[0]) > 2 and not is_like_a_row:
            raise ValueError(
                f"line {lines[0].number} looks like a size, {shown(lines[0].text)}, but the drawing below it "
                f"is {len(rows)}x{len(rows[0])}. If the line is a row, mark its holes"
            )
    lines = _without_labels(lines)
    return lines, _cut(lines, named)


def _lines(text: str) -> list[Line]:
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        code = _CODE_BEFORE.match(line)
        if code and code[0].strip():  # As in `board = [[0, 1, 0],`. The columns stay in line.
            line = " " * code.end() + line[code.end() :]
        line = line.strip() if line.lstrip().startswith('"""') else line
        line = line.removeprefix('"""').removesuffix('"""')
        rows = [line]
        if line.lstrip().startswith(("[[", "((", "{{")):
            rows = _BETWEEN_ROWS.split(line)
        elif _ROW_OF_STRINGS.match(line):
            rows = _BETWEEN_STRINGS.split(line)
        lines += [Line(number, row) for row in rows]
    return lines


def _is_prose(text: str, named: str) -> bool:
    """A title has words. A row with a slip in it has too few different letters to pass for one."""
    words = cells_of(text)
    if words == ["sep"]:  # How a CSV file tells a spreadsheet its delimiter.
        return True
    if len(words) >= 3 and 3 * sum(bool(_CELL.fullmatch(word)) for word in words) >= 2 * len(words):
        return False
    letters = [char for char in text if char.isalpha() and char not in named + _LETTERS_OF_MARKS]
    marks = sum(char in ".#*-_" or char in named.replace(" ", "") for char in text)
    return (len(set(letters)) >= 3 or sum(not char.isascii() for char in set(letters)) >= 2) and (
        len(letters) > marks or not text.strip("#*-= ").strip(".").count(".")
    )


def _drawing(lines: list[Line], named: str) -> list[Line]:
    """The lines from the first row to the last, without rules and the empty lines of double spacing."""
    widths = {len(line.text.strip()) for line in lines if cells_of(line.text) and line.text.strip("- ")}
    lines = [line for line in lines if not line.text.startswith("```")]
    lines = [line for line in lines if not _is_rule(line.text, widths, named)]
    prose = {line.number for line in lines if _is_prose(line.text, named)}
    lines = _without_underlines(lines, prose, named)
    drawn = [
        index for index, line in enumerate(lines) if _is_row(line.text, named) and line.number not in prose
    ]
    if not drawn:
        raise ValueError("found no board in the text: draw one with . for a free square and # for a hole")
    for line in lines[drawn[0] : drawn[-1]]:
        if line.number in prose:
            raise ValueError(f"line {line.number} has words in the middle of the board: {shown(line.text)}")
    for line in lines[max(0, drawn[0] - 1) : drawn[-1] + 2]:
        if line.number in prose and _starts_like(line.text, lines[drawn[0]].text):
            raise ValueError(f"line {line.number} has words beside a row of the board: {shown(line.text)}")
    distances = [after - before for before, after in pairwise(drawn)]
    if len(set(distances)) > 1 and not _SIZE.fullmatch(lines[drawn[0]].text[:40]):
        gap = next(index for index in range(drawn[0], drawn[-1]) if not _is_row(lines[index].text, named))
        raise ValueError(
            f"line {lines[gap].number} is empty, in the middle of the board. Remove it, or if it is a row "
            "of holes, mark them. If gaps are free squares, say so with "
            + spelled("free=' ' and hole=", "--free ' ' and --hole")
        )
    return [lines[index] for index in drawn]


def _starts_like(text: str, row: str) -> bool:
    """Whether a line of words begins with as many marks as a row has, many of them free squares."""
    match = _LEADING_MARKS.match(text)
    marks = "".join(cells_of(match[0])) if match else ""
    return 2 * (marks.count(".") + marks.count("0")) >= len(marks) >= max(3, len("".join(cells_of(row))))


def _without_underlines(lines: list[Line], prose: set[int], named: str) -> list[Line]:
    """Where no other row has a dash, an unbroken line of them is a rule below a title or by spaced cells."""
    dashes = {line.number for line in lines if set(line.text.strip()) == {"-"} and "---" in line.text}
    rows = [line.text.strip() for line in lines if line.number not in dashes | prose] if dashes else []
    if "-" in named or any("-" in row for row in rows):
        return lines
    spaced = all(" " in row for row in rows if row)
    return [line for line in lines if not (line.number in dashes and (spaced or line.number - 1 in prose))]


def _is_row(text: str, named: str) -> bool:
    return bool(cells_of(text)) or text.count("|") > 1 or (" " in named and bool(text))


def _is_rule(text: str, widths: set[int], named: str) -> bool:
    """Dashes are also holes, and underscores may be squares, so as wide as a row they are one."""
    if not layout.is_rule(text):
        return False
    marks = set(text) - {" ", "|"}
    if "|" in text:
        return not (marks <= set(named) or (marks == {"-"} and "--" not in text))
    return not (marks <= {"-", *named} and len(text.strip()) in widths)


def _without_labels(lines: list[Line]) -> list[Line]:
    if any("|" in line.text for line in lines):  # Dashes across such a table are a rule after all.
        lines = [line for line in lines if "|" in line.text or line.text.strip("- ")]
    return layout.without_row_labels(layout.without_column_labels(lines))


def _cut(lines: list[Line], named: str) -> list[list[str]]:
    for pattern in (_QUOTED_ROW, _FRAMED_ROW):
        inner = [pattern.fullmatch(line.text) for line in lines]
        if all(inner):
            lines = [Line(line.number, match[1]) for line, match in zip(lines, inner, strict=True) if match]
    if " " not in named:  # Tabs that start every line are an indent, and no cells.
        indent = min(len(line.text) - len(line.text.lstrip("\t")) for line in lines)
        lines = [Line(line.number, line.text[indent:]) for line in lines]
    words = [cells_of(line.text) for line in lines]
    keep_margins = " " in named
    rows = layout.delimited_rows(lines)
    if rows is not None and max(map(len, rows)) > 1:
        if all(line.text.strip()[:1] == "|" == line.text.strip()[-1:] for line in lines):
            rows = [row[1:-1] for row in rows]
            keep_margins = keep_margins and any(map(len, rows))
        return _filled(layout.squared_off(rows, trim=not keep_margins))
    if _is_one_character_a_cell(lines, words, named):
        return _filled(
            layout.squared_off([_characters(line, named) for line in lines], trim=not keep_margins)
        )
    rows = layout.aligned_rows(lines)
    if rows is None:
        for line, row in zip(lines, words, strict=True):
            if len(row) != len(words[0]):
                raise ValueError(
                    f"{layout.uneven(line, len(words[0]))}, and the columns do not line up. Mark each hole"
                )
    return _filled(layout.squared_off(rows or words))


def _filled(rows: list[list[str]]) -> list[list[str]]:
    if not rows[0]:
        raise ValueError("found no cells in the drawing of the board")
    return rows


def _is_one_character_a_cell(lines: list[Line], words: list[list[str]], named: str) -> bool:
    most = max(map(len, words))
    distinct = {word for row in words for word in row}
    if most <= 1:
        return True
    if any(delimiter in line.text.strip() for line in lines for delimiter in layout.DELIMITERS):
        return False
    marks = {word for word in distinct if not _PLAIN_NUMBER.fullmatch(word) or word[0] in named}
    lengths = set(map(len, marks - {"S", "s", _MINUS_ONE}))
    if lengths <= {1}:
        return " " in named and _are_spaces_cells(lines, distinct)
    # Marks as wide as the numbers, as in ".. 12 ##" or "00 07 00", are one cell each.
    are_cells = all(word.isdigit() or len(set(word)) == 1 for word in marks)
    return not (are_cells and most >= 3 and len(lengths) == 1 and max(lengths) <= _WIDEST_MARK)


def _are_spaces_cells(lines: list[Line], words: set[str]) -> bool:
    """Where gaps are free squares, a space may be one, or stand between two."""
    if max(map(len, words)) > 1:
        return False
    columns = {col for line in lines for col, char in enumerate(line.text) if char != " "}
    if len(columns) > 2 and len({col % 2 for col in columns}) == 1:
        raise ValueError(
            "every second column is empty, so a cell may be one character wide or two: "
            "put commas between the cells, or mark the free squares with ."
        )
    return True


def _characters(line: Line, named: str) -> list[str]:
    clues = _ADJACENT_CLUES.search("".join(" " if char in named else char for char in line.text))
    if clues:
        raise ValueError(
            f"line {line.number} has {clues[0]}, which may be one clue or two: put spaces between the cells. "
            f"If digits mark squares and holes, name them with {option('free=')} and {option('hole=')}"
        )
    return [char.strip() for char in line.text.expandtabs()]
