"""Reads a tour from lists, arrays and JSON."""

from __future__ import annotations

import json
import re
from array import array
from collections.abc import Mapping
from itertools import chain
from typing import Any

from knightcore.runtime import require_memory
from knighttour._board import Board
from knighttour._output.text import JSON_FORMAT, JSON_VERSION
from knighttour._reading.path_text import named_square
from knighttour._reading.square_table import in_step_order
from knighttour._reading.written import HUGE, Grid, GridBuilder, Walk, Written, clamp, grid_or_pairs
from knighttour._validate.arguments import integer_or_none, is_ordered, shown, wrong

_ACCEPTED = "a grid of numbers, a list of (row, col) pairs or of square names, text, or a Tour"
_NAME = re.compile(r"\s*([A-Za-z]+)([0-9]+)\s*")
_JSON_START = re.compile(r"\s*[\[{]")
_OUR_JSON = re.compile(rf'"format"\s*:\s*"{JSON_FORMAT}"')
_BYTES_PER_JSON_ITEM = 80


def read_value(value: Any, board: Board | None) -> Written:
    grid = _packed_array(value)
    if grid is not None:
        return grid_or_pairs(grid, board)
    items = _as_list(value)
    if not items:
        raise ValueError(f"tour must be {_ACCEPTED}, but it is empty")
    if isinstance(items[0], str):
        return _read_names(items)
    if isinstance(items[0], Mapping):
        squares = _read_rows([_coordinates(item) for item in items])
        if squares.cols == 3 and not squares.holes:
            return Walk(in_step_order(array("i", squares.numbers)), named=False)
        return grid_or_pairs(squares, board)
    return grid_or_pairs(_read_rows(items), board)


def _packed_array(value: Any) -> Grid | None:
    """A 2-D array of integers, taken without a Python object for each."""
    if isinstance(value, memoryview):
        fits = value.format == "i" and value.ndim == 2 and value.nbytes
        return Grid(len(value), value.nbytes // 4 // len(value), value.tobytes()) if fits else None
    if hasattr(value, "__array__") and not hasattr(type(value), "filled"):  # A mask marks holes.
        table = value.__array__()
        is_table = table.ndim == 2 and table.size and table.dtype.kind in "iu"
        if is_table and int(table.min()) >= -HUGE and int(table.max()) <= HUGE:
            require_memory(8 * table.size)
            return Grid(table.shape[0], table.shape[1], table.astype("=i4", copy=False).tobytes())
    return None


def _as_list(value: Any) -> list[Any]:
    if not is_ordered(value):
        raise wrong(TypeError, "tour", _ACCEPTED, value)
    if hasattr(value, "__array__") and not hasattr(value, "tolist"):
        value = value.__array__()
    return list(value.tolist() if hasattr(value, "tolist") else value)


def _read_names(names: list[Any]) -> Walk:
    pairs = array("i")
    for index, name in enumerate(names):
        match = _NAME.fullmatch(name) if isinstance(name, str) else None
        if match is None:
            kind = ValueError if isinstance(name, str) else TypeError
            raise wrong(kind, f"tour[{index}]", "a square's name, such as 'a1', in a list of names", name)
        pairs.extend(named_square(match[1], match[2]))
    return Walk(pairs.tobytes(), named=True)


def _coordinates(item: Any) -> tuple[Any, ...]:
    """The row, the column, and the step if there is one."""
    if isinstance(item, Mapping):
        fields = {str(key).lower(): value for key, value in item.items()}
        for row, col in (("row", "col"), ("row", "column"), ("r", "c")):
            if row in fields and col in fields:
                return tuple(fields[key] for key in (row, col, "step") if key in fields)
    raise wrong(ValueError, "each square of tour", "a mapping with the keys 'row' and 'col'", item)


def _read_rows(rows: list[Any]) -> Grid:
    if not set(map(type, rows)) <= {list, tuple}:
        for index, row in enumerate(rows):
            if not is_ordered(row):
                accepted = "a row of a grid or a (row, col) pair (reshape a flat list into rows)"
                raise wrong(TypeError, f"tour[{index}]", accepted, row)
        rows = [list(row) for row in rows]
    cols = len(rows[0])
    if len(set(map(len, rows))) > 1:
        index = next(index for index, row in enumerate(rows) if len(row) != cols)
        raise ValueError(f"tour[{index}] has length {len(rows[index])}, but tour[0] has length {cols}")
    if cols == 0:
        raise ValueError(f"tour must be {_ACCEPTED}, but its rows are empty")
    require_memory(8 * cols * len(rows))
    builder = GridBuilder(cols)
    rows_at_once = max(1, 4096 // cols)
    for start in range(0, len(rows), rows_at_once):
        _add_cells(builder, list(chain.from_iterable(rows[start : start + rows_at_once])))
    return builder.grid()


def _add_cells(builder: GridBuilder, cells: list[Any]) -> None:
    if set(map(type, cells)) == {int} and min(cells) >= -HUGE and max(cells) <= HUGE:
        builder.numbers.fromlist(cells)
        return
    for cell in cells:
        number = integer_or_none(cell)
        if number is not None:
            builder.numbers.append(clamp(number))
        elif cell is None:
            builder.add_hole()
        elif not (isinstance(cell, str) and builder.add_word(cell.strip())):
            row, col = divmod(len(builder.numbers), builder.cols)
            kind = ValueError if isinstance(cell, str) else TypeError
            raise wrong(kind, f"tour[{row}][{col}]", "an integer, or None, '#' or '.' for a hole", cell)


def read_json(text: str, board: Board | None) -> Written | None:
    """None where the text is not JSON. It may still be a grid with brackets."""
    if not _JSON_START.match(text):
        return None
    require_memory(_BYTES_PER_JSON_ITEM * (text.count(",") + text.count("[")))
    try:
        document = json.loads(text, parse_float=_whole_if_it_is, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply to be a tour") from None
    except _RepeatedKeyError:
        raise
    except ValueError as error:
        if _OUR_JSON.search(text, 0, 200):
            raise ValueError(f"the JSON is damaged, or holds more than one tour: {error}") from None
        return None
    try:
        return _read_document(document, board)._replace(place="JSON")
    except TypeError as error:  # The argument was text, so its type was right.
        raise ValueError(f"in the JSON, {error}") from None


class _RepeatedKeyError(ValueError):
    pass


def _without_repeats(items: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in items:
        if key in fields:
            raise _RepeatedKeyError(f"the JSON has the key {shown(key)} twice")
        fields[key] = value
    return fields


def _whole_if_it_is(digits: str) -> int | float:
    number = float(digits)
    return int(number) if number.is_integer() else number


def _read_document(document: Any, board: Board | None) -> Written:
    if not isinstance(document, dict):
        return read_value(document, board)
    if document.get("format") == JSON_FORMAT:
        return _read_saved(document)
    written = read_value(_largest_list(document), board)
    if isinstance(written, Walk) and "rows" in document and "cols" in document:
        return written._replace(board=Board(document["rows"], document["cols"], document.get("holes") or ()))
    return written


def _largest_list(document: dict[str, Any]) -> list[Any]:
    """Another program's JSON holds its tour under a key of its own choice."""
    lists, pending = [], [document]
    while pending:
        for key, value in pending.pop().items():
            if isinstance(value, dict):
                pending.append(value)
            elif isinstance(value, list) and key != "holes":
                lists.append(value)
    if not lists:
        raise ValueError("the JSON holds no list, so it holds no tour")
    return max(lists, key=lambda items: sum(len(item) if isinstance(item, list) else 1 for item in items))


def _read_saved(document: dict[str, Any]) -> Grid:
    version, first, rows = document.get("version"), document.get("first"), document.get("grid")
    if integer_or_none(version) != JSON_VERSION:
        raise ValueError(
            f"the JSON has format version {shown(version)}, and this release reads version {JSON_VERSION}; "
            "a newer knighttour may read it"
        )
    if integer_or_none(first) not in (0, 1):
        raise wrong(ValueError, 'the JSON\'s "first"', "0 or 1", first)
    if not isinstance(rows, list) or not rows:
        raise wrong(ValueError, 'the JSON\'s "grid"', "a list of rows", rows)
    grid = _read_rows(rows)
    size = document.get("rows"), document.get("cols")
    if size != (grid.rows, grid.cols):
        raise ValueError(
            f'the JSON\'s "rows" and "cols" are {shown(size)}, but its grid is {grid.rows}x{grid.cols}'
        )
    return grid._replace(first=first)
