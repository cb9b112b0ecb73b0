"""Cuts the drawing of a puzzle into cells, without yet saying what any mark means."""

import re

from knighttour._reading.puzzles import cells
from knighttour._reading.puzzles.cells import DELIMITERS, EDGES, counts_in_ones, words_of
from knighttour._validate.arguments import shown
from knighttour._validate.naming import option
from knighttour._validate.squares import file_number

_CODE = re.compile(r'''\s*(?:[A-Za-z][\w \[\]]{0,40}= *)?(?:(?:np\.)?array\()?(?:"""|(?=[\[({"']))''')
_BETWEEN_ROWS = re.compile(r"""(?<=[\])}]),? *(?=[\[({])|(?<=[^"',]{3}["']), *(?=["'][^"',]{3,}["'])""")
_MATLAB = re.compile(r" *\[ *[-\w]+[ ,]+[-\w][^][;]*;[^][]*\]")
_QUOTED_OR_FRAMED = re.compile(r"""[\s,\[({]*["']([^"',]*)["'][\s,;\])}]*|\s*\|([^|]*)\|\s*""")
_STROKES = re.compile(r"[-_]{4}|[-_]\||\|[-_:]|[=~+]|\| :?---")
_SIZE = re.compile(
    r"\s*(?:# ?(?=\d+[x×])|[^\W\d]{4,9}:? )?([1-9]\d{0,3})[ x×X*,]{1,3}(\d{1,9})(?: \w{5,})?[\s,;:]*"
)
_LONE_NUMBER = re.compile(r"(?:- |\(|[nNpPQ]o?[ .=]{0,3})?([1-9]\d{0,3})(?:[.):]| -|/\d+| \w{5,})?")
# A label with its delimiter, the label alone, and its value.
_LEFT_LABEL = re.compile(r"""\s*\|? *((["']?(\w{1,9})[-.]?["']?(?: *[:)]|(?=[ |,;\t])))(?: *[|,;\t])?)""")
_RIGHT_LABEL = re.compile(r""".*((?:[|,;\t] ?|(?<= ))(["']?(\w{1,9})["']?)) *\|?\s*$""")
_LETTERS_OF_MARKS = "sSxXoO"
_WIDEST_MARK = 4


def read_cells(text: str, named: str, may_count: bool) -> tuple[list[int], list[list[str]]]:
    """The number of each row's line, and its cells, with "" for a gap.

    `named` are the caller's marks. A space among them says that gaps are free squares.
    With `may_count`, an edge such as 1 2 3 4 is taken for clues, unless the other edge has labels.
    """
    numbers, texts = map(list, zip(*_drawing(_lines(text), named), strict=True))
    for end, others in EDGES:
        if len(texts) > 1 and _is_lone_number(texts[end], texts[others], named):
            del numbers[end], texts[end]
    size = _SIZE.fullmatch(texts[0][:40])
    if size and len(texts) > 1 and not set(texts[0]) <= {"0", "1", " ", *named}:
        below, rows = _cut(*_without_labels(numbers[1:], texts[1:], named, may_count), named)
        if len(rows[0]) > 2 and sorted(map(int, size.groups())) == sorted((len(rows), len(rows[0]))):
            return below, rows
        if len(rows[0]) > 2 and not any(0 < texts[0].count(mark) == texts[1].count(mark) for mark in ",;\t"):
            found = f"but the drawing below it is {len(rows)}x{len(rows[0])}"
            raise ValueError(f"line {numbers[0]} looks like a size, {found}. If it is a row, mark its holes")
    return _cut(*_without_labels(numbers, texts, named, may_count), named)


def _lines(text: str) -> list[tuple[int, str]]:
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if (code := _CODE.match(line)) and code[0].strip():  # As in `board = [[0, 1, 0],`.
            line = " " * (code.end() * ('"""' not in code[0])) + line[code.end() :]
        line = re.sub(r"^ *- (?=\[)", "", line)  # A row in YAML.
        if len(parts := re.split("\ufffd+", line)) > 3 and max(len(part.strip()) for part in parts) < 4:
            line = "|".join(parts)  # A frame in a legacy encoding.
        is_list = line.lstrip().startswith(("[[", "((", "{{", '["', "['"))
        rows = _BETWEEN_ROWS.split(line) if is_list else [line.removesuffix('"""')]
        rows = line.split(";") if _MATLAB.match(line) else rows
        lines += [(number, row) for row in rows if not row.startswith("```")]
    return lines


def _is_prose(text: str, named: str) -> bool:
    """A title has words. A row with a slip in it has too few different letters to pass for one."""
    words = words_of(text)
    if len(words) >= 3 and 3 * list(map(cells.cell_value, words)).count(None) <= len(words):
        return False
    letters = {char for char in set(text) if char.isalpha() and char not in named + _LETTERS_OF_MARKS}
    marks = sum(map(text.count, {*".#*-_", *named} - {" "}))
    is_foreign = sum(not char.isascii() for char in letters) >= 2 or text.count("\ufffd") > 2 + marks
    is_wordy = sum(map(text.count, {*letters, "\ufffd"})) > marks or "." not in text.strip("#*-= ").strip(".")
    return words == ["sep"] or ((len(letters) >= 3 or is_foreign) and is_wordy)  # A CSV may say "sep=;".


def _is_row(text: str, named: str) -> bool:
    """Separators with nothing between them are a row of gaps."""
    return bool(words_of(text) or sum(map(text.count, "|,;")) > 1 or (text and " " in named))


def _drawing(lines: list[tuple[int, str]], named: str) -> list[tuple[int, str]]:
    """The rows, from the first to the last."""
    prose = {number: text for number, text in lines if _is_prose(text, named)}
    lines = [(number, text) for number, text in lines if number not in prose and _is_row(text, named)]
    strokes = {text for _, text in lines if not text.strip("-=_~+|: \t") and _STROKES.search(text)}
    others = [text.strip() for _, text in lines if text not in strokes and text.strip("- ")]
    widths, is_spaced = set(map(len, others)), all(" " in text or "|" in text for text in others)
    has_dashes, has_bars = "-" in named or any("-" in text for text in others), "|" in "".join(others[:1])

    def is_rule(number: int, text: str) -> bool:
        """Dashes are also holes, and underscores may be squares, so as wide as a row they are one."""
        marks = set(text) - set(" |\t")
        if marks == {"-"} and "---" in text and not has_dashes and (is_spaced or number - 1 in prose):
            return True
        if "|" in text:
            return text in strokes and not (marks <= set(named) or (marks == {"-"} and "--" not in text))
        return text in strokes and (has_bars or len(text.strip()) not in widths or not marks <= {"-", *named})

    lines = [line for line in lines if not is_rule(*line)]
    filled = [at for at, (_, text) in enumerate(lines) if words_of(text) or " " in named or "|" in text]
    if not filled:  # A spreadsheet's empty rows are margins.
        raise ValueError("found no board in the text: draw one with . for a free square and # for a hole")
    (top, first), (bottom, _) = lines[filled[0]], lines[filled[-1]]
    for number, text in prose.items():
        marks = "".join(words_of(text))[: max(3, len("".join(words_of(first))))]
        starts_as_a_row = not marks.strip("0123456789.#*Ss-") and 2 * sum(map(marks.count, ".0")) > len(marks)
        if top < number < bottom or (number in (top - 1, bottom + 1) and starts_as_a_row):
            raise ValueError(f"line {number} has words in or beside a row of the board: {shown(text)}")
    return lines[filled[0] : filled[-1] + 1]


def _is_lone_number(text: str, others: list[str], named: str) -> bool:
    """A size or a page number, unless it is written as the rows are: 0030, or a clue in a single column."""
    number, lengths = _LONE_NUMBER.fullmatch(text.strip()), {len(row.strip()) for row in others}
    if not number or set(number[1]) <= set(named) or ("0" in number[1] and "00" in "".join(others)):
        return False
    is_column = 1 in lengths and max(lengths) <= _WIDEST_MARK
    return not is_column and (lengths != {len(number[0])} or len(text.rstrip()) > len(others[0]) + 1)


def _are_labels(words: list[str], beside: list[str], may_count: bool) -> bool:
    """`beside` tells labels from the edge of a table that merely counts, as in 1 2 3, 4 5 6."""
    words = [word[:9].removesuffix(".") for word in words]
    if all(word.isascii() and word.isalpha() and len(word) < 4 for word in words):
        return counts_in_ones(list(map(file_number, words)))
    if may_count:
        return False
    is_table = len(beside) == len(words) and all(map(str.isdecimal, beside))
    is_table = is_table and counts_in_ones([int(word[:9]) - int(beside[0][:9]) for word in beside])
    return all(map(str.isdecimal, words)) and counts_in_ones(list(map(int, words))) and not is_table


def _without_labels(
    numbers: list[int], texts: list[str], named: str, may_count: bool
) -> tuple[list[int], list[str]]:
    """Labels of rows are blanked out, and their delimiters too where a gap would be a square."""
    for end, others in EDGES:
        words = words_of(texts[end])
        has_corner = bool(words) and not words[0].removesuffix(".").isalnum()
        if len(texts) > 1 and _are_labels(words[has_corner:], words_of(texts[others][end]), may_count):
            numbers, texts, may_count = numbers[others], texts[others], False
    for pattern in (_LEFT_LABEL, _RIGHT_LABEL):
        found = [match for match in map(pattern.match, texts) if match]
        part = 1 if " " in named else 2
        rest = [at.string[: at.start(part)] + " " * len(at[part]) + at.string[at.end(part) :] for at in found]
        beside = [word for text in rest for word in words_of(text)[:1]]
        if len(found) == len(texts) and _are_labels([at[3] for at in found], beside, may_count):
            texts = rest
    return numbers, texts


def _cut(numbers: list[int], texts: list[str], named: str) -> tuple[list[int], list[list[str]]]:
    inner = [match[match.lastindex or 0] for match in map(_QUOTED_OR_FRAMED.fullmatch, texts) if match]
    is_framed, keep_margins = len(inner) == len(texts), " " in named
    indent = min(len(text) - len(text.lstrip("\t")) for text in texts) * (not keep_margins)
    texts = inner if is_framed else [text[indent:] for text in texts]
    words, rows = list(map(words_of, texts)), cells.delimited_rows(texts)
    if rows is None and _is_one_character_a_cell(texts, words, named):
        rows = [_characters(number, text, named) for number, text in zip(numbers, texts, strict=True)]
    rows = rows or cells.aligned_rows(texts)
    for number, row in zip(numbers, words, strict=True) if rows is None else ():
        if len(row) != len(words[0]):
            found = f"line {number} has {len(row)} cells, but other rows have {len(words[0])}"
            raise ValueError(f"{found}, and the columns do not line up. Mark each hole")
    rows = cells.squared_off(rows or words, texts, keep_margins)
    # Among full rows of one length, one that is indented, or all but the first, was pasted badly.
    indented = [at for at, row in enumerate(rows) if not row[0]]
    if indented in (indented[:1], list(range(1, len(rows)))) and not (keep_margins or is_framed):
        trimmed = ["\n".join(row).strip("\n").split("\n") for row in rows]
        is_indent = all(texts[at][:1].isspace() and texts[at].strip()[:1] not in ",;|" for at in indented)
        rows = trimmed if is_indent and len(set(map(len, trimmed))) == 1 and all(map(all, trimmed)) else rows
    return numbers, rows


def _is_one_character_a_cell(texts: list[str], words: list[list[str]], named: str) -> bool:
    most, distinct = max(map(len, words)), {word for row in words for word in row}
    marks = {word for word in distinct if not re.fullmatch(r"[1-9]\d*|\d+\.0+", word) or word[0] in named}
    lengths = set(map(len, marks - {"S", "s", "-1", "None", "null"}))
    if most <= 1:  # Marks that are set flush right beside longer numbers make a single column.
        return not (lengths == {1} and len(set(map(len, texts))) == 1 and distinct - marks)
    if any(delimiter in text.strip() for text in texts for delimiter in DELIMITERS):
        return False
    if lengths <= {1} and " " in named and max(map(len, distinct)) == 1:  # A space may be a free square.
        columns = {col for text in texts for col, char in enumerate(text) if char != " "}
        if len(columns) > 2 and len({col % 2 for col in columns}) == 1:
            doubt = "every second column is empty, so a cell may be one character wide or two"
            raise ValueError(f"{doubt}: put commas between the cells, or mark the free squares with .")
        return True
    # Marks as wide as the numbers, as in ".. 12 ##" or "00 07 00", are one cell each.
    are_cells = most >= 3 and all(word.isdigit() or len(set(word)) == 1 for word in marks)
    return not (lengths <= {1} or (are_cells and len(lengths) == 1 and max(lengths) <= _WIDEST_MARK))


def _characters(number: int, text: str, named: str) -> list[str]:
    if clues := re.search("[1-9]{2}", text.translate(dict.fromkeys(map(ord, named), " "))):
        advice = f"put spaces between cells, or name the marks with {option('free=')} and {option('hole=')}"
        raise ValueError(f"line {number} has {clues[0]}, which may be one clue or two: {advice}")
    return [char.strip() for char in text.expandtabs()]
