"""The layouts of a grid whose cells are found by their position, so that they may be empty or touch."""

import re
from collections.abc import Iterator, Sequence

from knighttour._reading.tours.cells import SLIP, cell_value
from knighttour._reading.tours.layouts.grids import grid_readings
from knighttour._reading.tours.layouts.reading import Reading
from knighttour._reading.tours.layouts.tables import Table, table_of
from knighttour._reading.tours.measures import LEAST_SIDE
from knighttour._reading.tours.scanning.page import Page, Run, evenly_spaced, height_of

_BAR = re.compile(r" ?\|")
_DELIMITERS = "|;,\t"
# The width of a cell, and whether its number stands at the left.
_FORMATS = [(width, False) for width in range(2, 9)] + [(width, True) for width in range(3, 9)]
_MOST_EVEN_BY_CHANCE = 400  # Cells.
_STAND_IN = "\0"  # No text holds it.


def delimited_cells(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """A delimiter stands between every two cells, so a cell may be empty."""
    for block, lines in _blocks(page, runs):
        for delimiter in _DELIMITERS:
            if rows := _split(lines, delimiter):
                widest_margin = 1 if delimiter == "|" else len(rows[0])  # Outside a frame lies one field.
                yield from grid_readings(page, block, _table_of_words(rows, page, widest_margin))
                break


def fixed_columns(page: Page, runs: Sequence[Run]) -> Iterator[Reading]:
    """Cells stand at the right or the left of columns of one width, so they may touch, or be empty."""
    for block, lines in _blocks(page, runs):
        lines = [_BAR.sub("", line).rstrip() for line in lines if len(line) >= 2 * LEAST_SIDE]
        cuts = (_cut(lines, width, is_left) for width, is_left in _FORMATS)
        tables = [_table_of_words(rows, page, len(rows[0])) for rows in cuts if len(rows) >= LEAST_SIDE]
        if tables:
            best = max(tables, key=lambda table: page.piece.survey_cells(*table))
            yield from grid_readings(page, block, best)


def _blocks(page: Page, runs: Sequence[Run]) -> Iterator[tuple[list[Run], list[str]]]:
    """Blocks of lines without words, each with the text of its lines."""
    rows = [run for run in runs if not run.form.words and _may_be_row(run)]
    for block in evenly_spaced(rows):
        numbers = sorted({line for run in block for line in run.lines}) if not _is_plain_grid(block) else []
        if len(numbers) >= LEAST_SIDE:
            yield block, [page.line(number) for number in numbers]


def _may_be_row(run: Run) -> bool:
    return bool(run.form.cells) or (
        not run.form.sketch.strip("| ") and run.form.sketch.count("|") > LEAST_SIDE
    )


def _is_plain_grid(block: list[Run]) -> bool:
    """Whether so many rows have equally many cells that none can be empty or touch. That saves time."""
    widths = {len(run.form.cells) for run in block}
    return len(widths) == 1 and widths.pop() * height_of(block) > _MOST_EVEN_BY_CHANCE


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    """The fields, if all lines but a title and a footer have equally many."""
    counts = {line.count(delimiter) for line in lines[1:-1]}
    if len(counts) > 1 or min(counts) < LEAST_SIDE - 1:
        return []
    lines = [line for line in lines if line.count(delimiter) in counts]
    return [[field.strip(' "') for field in line.split(delimiter)] for line in lines]


def _cut(lines: list[str], width: int, is_left: bool) -> list[list[str]]:
    """The lines as cells of that width, or nothing if one of those is no number and no mark."""
    overflow = str(10**width)
    if not is_left:
        lines = [_squeezed(line, overflow) for line in lines]
    length = max(map(len, lines), default=0)
    if length * len(lines) >= 2 * sum(map(len, lines)):  # A long line among short ones would pad to any size.
        return []
    indent, trim = ("", str.rstrip) if is_left else (" " * (-length % width), str.lstrip)
    rows = []
    for line in lines:
        padded = indent + line.ljust(length)
        cells = (trim(padded[start : start + width]) for start in range(0, len(padded), width))
        rows.append([overflow if cell == _STAND_IN * width else cell for cell in cells])
        if None in map(cell_value, rows[-1]):
            return []
    return rows


def _squeezed(line: str, overflow: str) -> str:
    """The 100 of a 10x10 board overflows %2d. A stand-in of the right width puts its row back in line."""
    width = len(overflow) - 1
    is_overflowing = len(line) % width == 1 and line.count(overflow) == 1
    return line.replace(overflow, _STAND_IN * width) if is_overflowing else line


def _table_of_words(rows: list[list[str]], page: Page, widest_margin: int) -> Table:
    """Empty columns at either side are margins, unless the board has them."""
    cols = len(rows[0])
    used = [col for col, words in enumerate(zip(*rows, strict=True)) if any(words)]
    if used and not page.fits(len(rows), cols):
        start, end = min(used[0], widest_margin), max(used[-1] + 1, cols - widest_margin)
        rows = [row[start:end] for row in rows]
    return table_of([[SLIP if cell is None else cell for cell in map(cell_value, row)] for row in rows])
