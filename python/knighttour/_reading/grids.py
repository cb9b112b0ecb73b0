"""Offers the lines of a sheet as grids.

Rows of one width fall into pieces where their spacing or their words change, and pieces whose numbers go
on from each other are joined. An edge is trimmed only if it shows that it is labels, sums or a comment's.
"""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

from knightcore.convert import places_of, survey_numbers
from knighttour._reading.cells import EDGES, cell_value, counts_in_ones, positioned_rows
from knighttour._reading.sheet import Reading, Sheet, equal_parts
from knighttour._reading.written import (
    BLANK,
    HOLE,
    HUGE,
    LEAST_SIDE,
    LEAST_TOUR,
    SAMPLE,
    SLIP,
    Grid,
    Ints,
)

_LEAST_STAMP = 1000  # A time or a process's number before each row is this far above any step.
_KNIGHT = re.compile(r"\b[KNS]\b|[♘♞]")


def grid_readings(sheet: Sheet, lines: list[int]) -> Iterator[Reading]:
    rows, by_width = _rows(sheet, sheet.where(lines, lambda shape: shape.cells)), defaultdict(list)
    for line, cells in rows.items():
        by_width[len(cells)].append(line)
    for alike in by_width.values():
        pieces = sheet.runs(alike, lambda above, below: above.style != below.style)
        for piece in _joined(sheet, rows, pieces):
            ones = len(places_of(b"".join([rows[line] for line in piece]), 1))
            if ones > 1 and (grids := _side_by_side(sheet, _trimmed([rows[line] for line in piece]))):
                yield from (_reading(sheet, piece, grid) for grid in grids)
                continue
            parts = equal_parts(piece, ones)
            # Had they been cut from one grid, they would lack a first step, or have more steps than cells.
            area = len(parts[0]) * len(rows[piece[0]])
            is_one = any(sum(max(rows[line]) > area for line in parts[end]) > 1 for end in (0, -1))
            for part in [piece] if is_one or not any(1 in rows[line] for line in parts[-1]) else parts:
                grid = _trimmed(_uncommented(sheet, part, [rows[line] for line in part]))
                yield _reading(sheet, part, grid)


def block_readings(sheet: Sheet, lines: list[int]) -> Iterator[Reading]:
    """MATLAB, R and pandas print a wide grid in blocks of columns, each with the labels of the rows."""
    lines = sheet.where(lines, lambda shape: shape.cells and not shape.style[1:])
    runs = sheet.runs(lines, lambda above, below: len(above.cells) != len(below.cells))
    for _, alike in groupby((run for run in runs if len(run) > LEAST_SIDE), len):
        if len(group := list(alike)) > 1 and len(sheet.shapes[group[0][0]].cells) >= LEAST_SIDE:
            blocks = [[sheet.pick([line], "cells") for line in run] for run in group]
            labels = int(counts_in_ones([row[0] for row in blocks[0]]))
            grid = [array("i", b"".join(row[labels:] for row in rows)) for rows in zip(*blocks, strict=True)]
            stacked = [row for block in blocks for row in block]
            if _moves(sheet, grid) > max(_moves(sheet, stacked), len(grid) * len(grid[0]) * 3 / 4):
                yield _reading(sheet, [line for run in group for line in run], grid)


def _moves(sheet: Sheet, grid: list[Ints]) -> int:
    return survey_numbers(b"".join(grid), len(grid[0]), sheet.mover)[0]


def _reading(sheet: Sheet, lines: list[int], grid: list[Ints]) -> Reading:
    numbers = b"".join(grid)
    if len(places_of(numbers, SLIP)) == 1 and any(_KNIGHT.search(sheet.text_of(line)) for line in lines):
        step = min(max(map(max, grid)) + 1, HUGE) if places_of(numbers, 1) else 1  # The last or the first.
        numbers = array("i", (step if cell == SLIP else cell for row in grid for cell in row)).tobytes()
    return Reading(Grid(numbers, len(grid), len(grid[0])), lines, "grid", partial(_doubt, sheet, lines, grid))


def _side_by_side(sheet: Sheet, grid: list[Ints]) -> list[list[Ints]]:
    """The grids in it, if each has its own first step, and no move is lost by cutting."""
    width, rest = divmod(len(grid[0]), len(places_of(b"".join(grid), 1)) or 1)
    if rest or not LEAST_SIDE <= width < len(grid[0]) or max(map(max, grid)) > width * len(grid):
        return []
    parts = [[row[left : left + width] for row in grid] for left in range(0, len(grid[0]), width)]
    moves = sum(_moves(sheet, part) for part in parts)
    have_starts = all(any(1 in row for row in part) for part in parts)
    return parts if have_starts and moves >= max(_moves(sheet, grid), LEAST_TOUR) else []


def _rows(sheet: Sheet, lines: list[int]) -> dict[int, Ints]:
    shapes, board, own = sheet.shapes, sheet.board, sheet.shapes_at(lines)
    widths = {len(shape.cells) for shape in own}
    is_narrow = len(widths) == 1 and (len(lines) == 1 or any(HOLE in shape.cells for shape in own))
    least = 1 if is_narrow or (board is not None and board.cols < LEAST_SIDE) else LEAST_SIDE
    sample = sheet.pick(lines[-SAMPLE:], "cells")[::LEAST_SIDE].tolist() if widths == {LEAST_SIDE} else []
    is_table = len(sample) == SAMPLE and sample == sorted(sample) and sample[0] > 0  # Of steps and squares.
    if max(widths, default=0) < least or is_table:
        return {}
    # Lines such as "-- -- --" are rules, unless other rows have such cells, or just one at an end has.
    rules = {line for line in lines if not shapes[line].numbers and re.search(r"--|\| ", shapes[line].sketch)}
    is_lone = rules <= {lines[0]} or rules <= {lines[-1]}
    if not is_lone and not any(BLANK in shapes[line].cells for line in lines if line not in rules):
        lines = [line for line in lines if line not in rules or HOLE in shapes[line].cells]
    rows = {line: sheet.pick([line], "cells") for line in lines}
    for run in sheet.runs(lines, lambda above, below: above.style != below.style):
        rows |= _with_gaps(sheet, run, [rows[line] for line in run]) if len(run) >= LEAST_SIDE else {}
    return {line: cells for line, cells in rows.items() if len(cells) >= least}


def _with_gaps(sheet: Sheet, lines: list[int], rows: list[Ints]) -> dict[int, Ints]:
    """Rows may have empty cells. Then their positions tell, if that gives more moves."""
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: width * widths[width])
    is_short = sheet.board is not None and bool(sheet.board.holes) and width < sheet.board.cols
    is_whole = not is_short and (len(widths) == 1 or max(map(max, rows)) <= width * widths[width])
    if is_whole or len({sheet.origins[line] for line in lines}) < len(lines):
        return {}
    table = positioned_rows([sheet.text_of(line) for line in lines]) or [[""]]
    gapped = [array("i", [SLIP if cell is None else cell for cell in map(cell_value, row)]) for row in table]
    is_better = _moves(sheet, gapped) > _moves(sheet, [row for row in rows if len(row) == width])
    return dict(zip(lines, gapped, strict=True)) if is_better else {}


def _joined(sheet: Sheet, rows: dict[int, Ints], pieces: list[list[int]]) -> list[list[int]]:
    grids: list[list[int]] = []
    steps: set[int] = set()
    for piece in pieces:
        later = {step for line in piece for step in rows[line] if step > 0} if len(pieces) > 1 else steps
        goes_on = steps.isdisjoint(later) and any(step - 1 in steps or step + 1 in steps for step in later)
        if grids and not (steps and later):  # A row or two with no step go with their grid. More are a board.
            has_words = any(shape.words for shape in sheet.shapes[grids[-1][-1] : piece[0] + 1])
            goes_on = len(piece if steps else grids[-1]) < LEAST_SIDE and not has_words
        if not goes_on:
            grids.append([])
            steps = set()
        grids[-1] += piece
        steps |= later
    return grids


def _uncommented(sheet: Sheet, lines: list[int], grid: list[Ints]) -> list[Ints]:
    """A mark before every row is a comment's if the title has it too, or if it is a # spaced as no cell."""
    text, above = sheet.text_of(lines[len(lines) // 2])[:200], max(lines[0] - 1, 0)
    mark = re.match(r" *(#+|--?|\*) ", text)
    if not mark or len(grid[0]) <= LEAST_SIDE or max(row[0] for row in grid) > HOLE:
        return grid
    first, *ends = [word.end() for word in re.finditer(r"\S+", text)][:9]
    pitch = min(ends, default=first + 1) - first
    is_spaced_apart = pitch - first not in (0, 1) or any((end - first) % pitch for end in ends)
    is_comment = "#" in mark[1] and is_spaced_apart
    if sheet.board is not None and "#" in mark[1]:
        is_comment = len(grid[0]) > sheet.board.cols
    elif not sheet.shapes[above].numbers and sheet.shapes[above].words:
        is_comment |= sheet.text_of(above).lstrip(" /").startswith(mark[1])
    is_frame = all(row[-1] == row[0] == HOLE for row in grid)
    return [row[1 : len(row) - is_frame] for row in grid] if is_comment else grid


def _trimmed(grid: list[Ints]) -> list[Ints]:
    grid = _unruled(grid)
    for end, inside in EDGES:
        edge, inner = grid[end], grid[inside]
        columns = ([row[col] for row in grid] for col in range(len(edge)))
        labels = edge[1:] if edge[0] <= 0 and not counts_in_ones(edge) else edge  # A corner may have a mark.
        if inner and (_are_labels(labels, inner) or _are_sums(edge, columns)):
            grid = inner
    for end, inside in EDGES * 2:
        if len(grid) >= LEAST_SIDE < len(grid[0]):
            edge, inner = array("i", [row[end] for row in grid]), [row[inside] for row in grid]
            is_stamp = edge[0] > _LEAST_STAMP + len(grid) * len(grid[0]) and list(edge) == sorted(edge)
            is_stamp |= end == 0 < edge[0] and len(set(edge)) == 1  # As in "tour.js:42".
            grid = inner if is_stamp or _are_labels(edge, inner) or _are_sums(edge, grid) else grid
    return _unruled(grid)


def _unruled(grid: list[Ints]) -> list[Ints]:
    is_ruled = len(grid[0]) > 4 and all(max(row[1::2]) <= HOLE < min(row[::2]) for row in grid)
    return [row[::2] for row in grid] if is_ruled else grid  # A mark stood between every two cells.


def _are_labels(edge: Ints, inner: list[Ints]) -> bool:
    """Letters, or numbers that count. Were those steps, the other cells would lack them and go higher."""
    if not counts_in_ones(edge):
        return 2 * edge.count(SLIP) > len(edge)
    return any(1 in row for row in inner) or max(map(max, inner)) <= sum(map(len, inner))


def _are_sums(edge: Ints, lines: Iterable[Sequence[int]]) -> bool:
    """Each of `lines` includes its own sum. A narrow tour's may add up by chance, but only to a step."""
    sums, highest = zip(edge, lines, strict=True), max(edge)
    return all(2 * total == sum(cells) and highest > len(edge) * len(cells) for total, cells in sums)


def _doubt(sheet: Sheet, lines: list[int], grid: list[Ints]) -> str:
    """Whether a fault might be one of reading: a slip, a label that was kept, or a row that was lost."""
    rows, cols, board, highest = len(grid), len(grid[0]), sheet.board, max(map(max, grid))
    if places_of(b"".join(grid), SLIP):
        line = max(reversed(lines), key=lambda line: list(sheet.shapes[line].cells).count(SLIP))
        return f"{sheet.quote(line)} has a cell that is no whole number"
    has_bullets = sheet.text_of(lines[0]).startswith(("- ", "* ", "-- ", " * "))
    for side, (end, inside) in zip(("first", "last"), EDGES, strict=True):
        rest = [row[inside] for row in grid]
        is_odd = (has_bullets or min(row[end] for row in grid) > 0) and (board is None or board.cols < cols)
        is_whole = survey_numbers(b"".join(rest), cols, sheet.mover)[2] + 1 >= rows * (cols - 1)
        if is_odd and is_whole and cols > LEAST_SIDE and max(map(max, rest)) <= rows * (cols - 1):
            return f"the {side} column from line {sheet.origins[lines[0]]} may be cells or not. Take it out"
    _, visited, distinct = survey_numbers(b"".join(grid), cols, sheet.mover)
    height, width = (sum(max(line) > 0 for line in own) for own in (grid, zip(*grid, strict=True)))
    is_framed = height + width < rows + cols - 1 and LEAST_TOUR <= height * width <= distinct + 1
    if is_framed and (board is None or (board.rows, board.cols) != (rows, cols)):
        return f"{sheet.quote(lines[0])} may be a border around the board. Print the board alone"
    gaps = {below - above for above, below in pairwise(lines)}
    is_cut = any(shape.style[1:] and len(shape.cells) < cols for shape in sheet.shapes[lines[0] : lines[-1]])
    if (len(gaps) > 1 and is_cut) or (highest > visited and "..." in sheet.text_of(lines[-1])):
        return f"{sheet.quote(lines[0])} starts a grid that is cut into parts. Print it in one piece"
    if cols >= 2 * rows and 2 * highest <= rows * cols and len(places_of(b"".join(grid), 1)) > 1:
        return f"{sheet.quote(lines[0])} may start grids side by side. Print one below the other"
    if highest > rows * cols or (board is not None and rows < board.rows):
        steps = {step for row in grid for step in row}
        for line in sheet.around(lines):
            numbers = set(sheet.pick([line], "numbers"))
            lost = sum(0 < step <= 4 * rows * cols for step in numbers - steps)
            if lost > max(len(numbers) // 2, bool(sheet.shapes[line].words)):
                return f"{sheet.quote(line)} may be a part of the grid, but is no row of {cols} numbers"
    return ""
