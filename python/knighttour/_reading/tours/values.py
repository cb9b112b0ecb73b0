"""Reads a tour from lists and arrays."""

from array import array
from collections.abc import Mapping
from itertools import chain
from typing import Any

from knightcore.convert import places_of, scan_text
from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._reading.tours.cells import DOT, Ints, as_grid, cell_value
from knighttour._reading.tours.sequences import by_steps, from_flat, from_moves
from knighttour._reading.written import BLANK, HOLE, HUGE, LOWEST, Grid, Walk
from knighttour._validate.arguments import integer_or_none, is_ordered, wrong

_ACCEPTED = "a grid of numbers, a list of (row, col) pairs or of square names, text, or a Tour"
_CELLS_AT_ONCE = 4096


def read_value(value: Any, board: Board | None) -> Grid | Walk:
    if not is_ordered(value):
        raise wrong(TypeError, "tour", _ACCEPTED, value)
    is_masked = hasattr(type(value), "filled")
    if hasattr(value, "__array__") and not is_masked:
        value = value.__array__()
        if _is_table_of_int32(value):
            require_memory(8 * value.size)
            return _grid_or_pairs(Grid(value.astype("=i4", copy=False).tobytes(), *value.shape), board)
    items = list(value.tolist() if hasattr(value, "tolist") else value)
    if not items:
        raise ValueError(f"tour must be {_ACCEPTED}, but it is empty")
    return _read_items(items, board, HOLE if is_masked else DOT)


def _is_table_of_int32(value: Any) -> bool:
    if value.ndim != 2 or not value.size or value.dtype.kind not in "iu":
        return False
    return int(value.min()) >= LOWEST and int(value.max()) <= HUGE


def _read_items(items: list[Any], board: Board | None, none: int) -> Grid | Walk:
    if isinstance(items[0], str) or _is_file_and_rank(items[0]):
        return from_moves(Walk(b"".join([_name(*item) for item in enumerate(items)]), named=True))
    if isinstance(items[0], Mapping):
        return _read_records(items)
    if integer_or_none(items[0]) is None:
        return _grid_or_pairs(read_rows(items, none), board)
    if board is None:
        raise TypeError("tour is a flat list, so give the board, or reshape it into rows")
    return from_flat(_cells([items], none), board)


def _grid_or_pairs(grid: Grid, board: Board | None) -> Grid | Walk:
    """Two columns of numbers are pairs, unless they have the very shape of the board."""
    if grid.cols != 2 or places_of(grid.numbers, HOLE) or places_of(grid.numbers, BLANK):
        return grid
    is_board = board is not None and (board.rows, board.cols) == (grid.rows, 2) and any(grid.numbers)
    return grid if is_board else from_moves(Walk(grid.numbers))


def _is_file_and_rank(item: object) -> bool:
    """As in ("a", 8). A mark such as "x" starts a row of a grid."""
    file = item[0] if isinstance(item, (list, tuple)) and len(item) == 2 else None
    return isinstance(file, str) and file.isalpha() and cell_value(file) is None


def _name(index: int, name: object) -> bytes:
    if isinstance(name, (list, tuple)) and len(name) == 2:
        name = f"{name[0]}{name[1]}"
    sketch, pair = scan_text(str(name).strip().lower().encode(errors="replace"), HUGE)
    if sketch != b"YX":
        kind = ValueError if isinstance(name, str) else TypeError
        raise wrong(kind, f"tour[{index}]", "a square's name, such as 'a1', in a list of names", name)
    return pair


def _read_records(items: list[Any]) -> Walk:
    records = [_record(item) for item in items]
    walk = Walk(read_rows([record[:2] for record in records], DOT).numbers)
    steps = [record[2] for record in records if len(record) > 2]
    return by_steps(walk, _cells([steps], DOT)) if steps else from_moves(walk)


def _record(item: object) -> list[Any]:
    fields = {str(key).lower(): value for key, value in item.items()} if isinstance(item, Mapping) else {}
    for row, col in (("row", "col"), ("row", "column"), ("r", "c")):
        if row in fields and col in fields:
            return [fields[key] for key in (row, col, "step") if key in fields]
    raise wrong(ValueError, "each square of tour", "a mapping with the keys 'row' and 'col'", item)


def read_rows(rows: list[Any], none: int) -> Grid:
    """`none` is what None stands for."""
    rows = [row if type(row) in (list, tuple) else _row(index, row) for index, row in enumerate(rows)]
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]) or not row:
            raise ValueError(f"tour[{index}] has length {len(row)}; rows must be equally long, not empty")
    return as_grid(_cells(rows, none), len(rows[0]))


def _row(index: int, row: Any) -> list[Any]:
    if not is_ordered(row):
        raise wrong(TypeError, f"tour[{index}]", "a row of a grid or a (row, col) pair", row)
    return list(row)


def _cells(rows: list[Any], none: int) -> Ints:
    numbers, cols = array("i"), len(rows[0])
    require_memory(8 * cols * len(rows))
    rows_at_once = max(1, _CELLS_AT_ONCE // cols)
    for start in range(0, len(rows), rows_at_once):
        cells = list(chain.from_iterable(rows[start : start + rows_at_once]))
        if set(map(type, cells)) != {int} or min(cells) < LOWEST or max(cells) > HUGE:
            places = enumerate(cells, len(numbers))
            cells = [none if cell is None else _cell(cell, *divmod(at, cols)) for at, cell in places]
        numbers.fromlist(cells)
    return numbers


def _cell(cell: object, row: int, col: int) -> int:
    if (number := integer_or_none(cell)) is not None:
        return max(LOWEST, min(number, HUGE))
    if isinstance(cell, str) and (number := cell_value(cell.strip())) is not None:
        return number
    kind = ValueError if isinstance(cell, str) else TypeError
    raise wrong(kind, f"tour[{row}][{col}]", "an integer, or '#' for a hole", cell)
