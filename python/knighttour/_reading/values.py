"""Reads a tour from lists and arrays, and from the JSON that `save` writes."""

import json
import re
from array import array
from collections.abc import Mapping
from itertools import chain
from typing import Any

from knightcore.convert import places_of, scan_text
from knightcore.model import KNIGHT
from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._output.text import JSON_FORMAT, KNIGHTS_JSON, LEAPERS_JSON
from knighttour._reading.cells import cell_value
from knighttour._reading.written import BLANK, HOLE, HUGE, LOWEST, Grid, Walk, in_order, mover_of, read_flat
from knighttour._validate.arguments import integer_or_none, is_ordered, shown, wrong
from knighttour._validate.pieces import Leaps, as_leaps

_ACCEPTED = "a grid of numbers, a list of (row, col) pairs or of square names, text, or a Tour"
_SAVED_ROW = re.compile(r"\n\[[0-9,nul]+\]")
_SAVED_LEAPS = re.compile(r'"leaps": (\[(?:\[\d+, \d+\], ){0,8}\[\d+, \d+\]\]), ')
_CELLS_AT_ONCE = 4096
_BYTES_PER_JSON_ITEM = 80


def read_value(value: Any, board: Board | None) -> Grid | Walk:
    if not is_ordered(value):
        raise wrong(TypeError, "tour", _ACCEPTED, value)
    mover = mover_of(board.leaps if board else KNIGHT)
    is_array = hasattr(value, "__array__") and not hasattr(type(value), "filled")  # A mask marks holes.
    value = value.__array__() if is_array else value
    is_table = is_array and value.ndim == 2 and value.size and value.dtype.kind in "iu"
    if is_table and int(value.min()) >= LOWEST and int(value.max()) <= HUGE:
        require_memory(8 * value.size)
        grid = Grid(value.astype("=i4", copy=False).tobytes(), *value.shape)
    elif not (items := list(value.tolist() if hasattr(value, "tolist") else value)):
        raise ValueError(f"tour must be {_ACCEPTED}, but it is empty")
    elif isinstance(items[0], str) or _is_file_and_rank(items[0]):
        return in_order(Walk(b"".join([_name(*item) for item in enumerate(items)]), named=True), mover)
    elif isinstance(items[0], Mapping):
        records = list(map(_record, items))
        steps = array("i", _read_rows([[record[2] for record in records if record[2:]] or [0]]).numbers)
        return in_order(
            Walk(_read_rows([record[:2] for record in records]).numbers), mover, steps, is_table=True
        )
    elif board is not None and integer_or_none(items[0]) is not None:
        return read_flat(_read_rows([items]).numbers, board)
    else:
        grid = _read_rows(items)
    # Two columns of numbers are a path, unless they have the very shape of the board.
    is_board = board is not None and (board.rows, board.cols) == (grid.rows, 2) and any(grid.numbers)
    is_grid = grid.cols != 2 or is_board or places_of(grid.numbers, HOLE) or places_of(grid.numbers, BLANK)
    return grid if is_grid else in_order(Walk(grid.numbers), mover)


def _is_file_and_rank(item: object) -> bool:
    """As in ("a", 8). A mark such as "x" starts a row of a grid."""
    file = item[0] if isinstance(item, (list, tuple)) and len(item) == 2 else None
    return isinstance(file, str) and file.isalpha() and cell_value(file) is None


def _name(index: int, name: object) -> bytes:
    name = "".join(map(str, name)) if isinstance(name, (list, tuple)) and len(name) == 2 else name
    sketch, pair = scan_text(str(name).strip().lower().encode(errors="replace"), HUGE)
    if sketch != b"YX":
        kind = ValueError if isinstance(name, str) else TypeError
        raise wrong(kind, f"tour[{index}]", "a square's name, such as 'a1', in a list of names", name)
    return pair


def _record(item: object) -> list[Any]:
    fields = {str(key).lower(): value for key, value in item.items()} if isinstance(item, Mapping) else {}
    for row, col in (("row", "col"), ("row", "column"), ("r", "c")):
        if row in fields and col in fields:
            return [fields[key] for key in (row, col, "step") if key in fields]
    raise wrong(ValueError, "each square of tour", "a mapping with the keys 'row' and 'col'", item)


def _read_rows(rows: list[Any]) -> Grid:
    for index, row in enumerate(rows):
        if type(row) not in (list, tuple) and not is_ordered(row):
            accepted = "a row of a grid or a (row, col) pair (give the board, or reshape a flat list)"
            raise wrong(TypeError, f"tour[{index}]", accepted, row)
        rows[index] = row = row if type(row) in (list, tuple) else list(row)
        if len(row) != len(rows[0]) or not row:
            raise ValueError(f"tour[{index}] has length {len(row)}; rows must be equally long, not empty")
    numbers, cols = array("i"), len(rows[0])
    require_memory(8 * cols * len(rows))
    for start in range(0, len(rows), rows_at_once := max(1, _CELLS_AT_ONCE // cols)):
        cells = list(chain.from_iterable(rows[start : start + rows_at_once]))
        if set(map(type, cells)) != {int} or min(cells) < LOWEST or max(cells) > HUGE:
            cells = [_cell(cell, *divmod(at, cols)) for at, cell in enumerate(cells, len(numbers))]
        numbers.fromlist(cells)
    return Grid(numbers.tobytes(), len(rows), cols)


def _cell(cell: object, row: int, col: int) -> int:
    if (number := integer_or_none(cell)) is not None:
        return max(LOWEST, min(number, HUGE))
    number = HOLE if cell is None else cell_value(cell.strip()) if isinstance(cell, str) else None
    if number is None:
        kind = ValueError if isinstance(cell, str) else TypeError
        raise wrong(kind, f"tour[{row}][{col}]", "an integer, or None, '#' or '.' for a hole", cell)
    return number


def read_json(text: str) -> Grid | Board | None:
    """The grid of a saved tour. Other JSON is read as text, but it may state its board."""
    if not text[:200].lstrip().startswith("{") or not ('"cols"' in text or f'"{JSON_FORMAT}"' in text):
        return None
    require_memory(_BYTES_PER_JSON_ITEM * (text.count(",") + text.count("[")))
    text = re.sub(r"\.0+\b", "", text)  # A tool may write 7 as 7.0.
    rows = (json.loads(row[0]) for row in _SAVED_ROW.finditer(text))  # One by one, to let Ctrl-C through.
    try:
        field = json.loads(_SAVED_ROW.sub("\nNaN", text), parse_constant=lambda _: next(rows, None)).get
        if field("format") != JSON_FORMAT:
            has_size = isinstance(field("rows"), int) and isinstance(field("cols"), int)
            return Board(field("rows"), field("cols"), field("holes") or ()) if has_size else None
        if (version := integer_or_none(field("version"))) not in (KNIGHTS_JSON, LEAPERS_JSON):
            raise ValueError(f"the JSON has format version {shown(field('version'))}; try a newer knighttour")
        if integer_or_none(field("first")) not in (0, 1) or not isinstance(field("grid") or 0, list):
            raise ValueError('the JSON must have a "first" of 0 or 1, and a "grid" that is a list of rows')
        leaps = _saved_leaps(field("leaps")) if version == LEAPERS_JSON else KNIGHT
        grid, size = _read_rows(field("grid")), (field("rows"), field("cols"))
    except (json.JSONDecodeError, RecursionError, TypeError) as error:
        if f'"{JSON_FORMAT}"' in text and "Extra data" not in str(error):
            raise ValueError(f"the JSON is damaged: {error}") from None
        return None
    if size != (grid.rows, grid.cols):
        raise ValueError(f"the JSON gives the size {shown(size)}, but its grid is {grid.rows}x{grid.cols}")
    return grid._replace(first=field("first"), leaps=leaps)


def listed_leaps(text: str) -> tuple[str, Leaps | None]:
    """Saved tours that follow each other are read as text. Returns it without their leaps, and those."""
    found = _SAVED_LEAPS.search(text) if f'"{JSON_FORMAT}"' in text[:200] else None
    return (text.replace(found[0], ""), _saved_leaps(json.loads(found[1]))) if found else (text, None)


def _saved_leaps(value: object) -> Leaps:
    try:
        return as_leaps(value)
    except (TypeError, ValueError):
        accepted = "those of a piece, such as [[0, 1], [1, 1]]"
        raise wrong(ValueError, 'the "leaps" of JSON version 2', accepted, value) from None
