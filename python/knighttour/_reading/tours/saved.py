"""Reads the JSON that `save` writes."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeGuard

from knightcore.model import KNIGHT
from knightcore.runtime import require_memory
from knighttour._output.text import JSON_FORMAT, KNIGHTS_JSON, LEAPERS_JSON, PUZZLE_JSON_FORMAT
from knighttour._reading.tours.values import read_rows
from knighttour._reading.written import HOLE, Grid
from knighttour._validate.arguments import integer_or_none, shown, wrong
from knighttour._validate.naming import spelled
from knighttour._validate.pieces import Leaps, as_leaps

_FORMATS = JSON_FORMAT, PUZZLE_JSON_FORMAT
_SIGNATURE = re.compile(rf'"format"\s*:\s*"(?:{"|".join(_FORMATS)})"')
_SAVED_ROW = re.compile(r"\n\[[0-9,nul]+\]")
_BYTES_PER_JSON_ITEM = 80


def is_saved(value: object) -> TypeGuard[Mapping[str, Any]]:
    return isinstance(value, Mapping) and value.get("format") in _FORMATS


def saved_grids(text: str) -> list[Grid]:
    try:
        return [read_saved(document) for document in saved_documents(text)]
    except TypeError as error:
        raise damaged(error) from None


def saved_documents(text: str) -> Iterator[Mapping[str, Any]]:
    """Those of a text that is our own JSON. `knighttour list` writes several, one after the other."""
    if "{" not in text or not _SIGNATURE.search(text):
        return
    require_memory(_BYTES_PER_JSON_ITEM * (text.count(",") + text.count("[")))
    try:
        yield from filter(is_saved, _documents(text))
    except (json.JSONDecodeError, RecursionError) as error:
        raise damaged(error) from None


def _documents(text: str) -> Iterator[object]:
    """The parser does not heed Ctrl-C, so it gets the rows one by one, each in the place of a NaN."""
    rows = (json.loads(row[0]) for row in _SAVED_ROW.finditer(text))
    decoder = json.JSONDecoder(parse_float=_whole_number, parse_constant=lambda _: next(rows, None))
    outline = _SAVED_ROW.sub("\nNaN", text)
    end = 0
    while (start := outline.find("{", end)) >= 0:
        document, end = decoder.raw_decode(outline, start)
        yield document


def _whole_number(text: str) -> float:
    """A tool may write 7 as 7.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def read_saved(document: Mapping[str, Any]) -> Grid:
    if document["format"] == PUZZLE_JSON_FORMAT:
        raise ValueError(
            f"the JSON holds a puzzle, not a tour: {spelled('read_puzzle', '--puzzle')} reads it"
        )
    check_version(document, KNIGHTS_JSON, LEAPERS_JSON)
    version, first, rows = (document.get(key) for key in ("version", "first", "grid"))
    if integer_or_none(first) not in (0, 1) or not isinstance(rows, list) or not rows:
        raise ValueError('the JSON must have a "first" of 0 or 1, and a "grid" that is a list of rows')
    leaps = saved_leaps(document.get("leaps")) if version == LEAPERS_JSON else KNIGHT
    grid = read_rows(rows, HOLE)
    size = document.get("rows"), document.get("cols")
    if size != (grid.rows, grid.cols):
        raise ValueError(f"the JSON gives the size {shown(size)}, but its grid is {grid.rows}x{grid.cols}")
    return grid._replace(first=first, leaps=leaps)


def check_version(document: Mapping[str, Any], *known: int) -> None:
    version = document.get("version")
    if integer_or_none(version) not in known:
        raise ValueError(f"the JSON has format version {shown(version)}; try a newer knighttour")


def damaged(cause: Exception) -> ValueError:
    return ValueError(f"the JSON is damaged: {cause}")


def saved_leaps(value: object) -> Leaps:
    try:
        return as_leaps(value)
    except (TypeError, ValueError):
        accepted = "those of a piece, such as [[0, 1], [1, 1]]"
        raise wrong(ValueError, 'the "leaps" of the JSON', accepted, value) from None
