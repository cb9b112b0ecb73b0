"""A row of verdict for each file or tour, as a table, CSV or JSON."""

from __future__ import annotations

import codecs
import csv
import io
import json
import os
from collections.abc import Iterator
from typing import NamedTuple

from knighttour._board import describe_board, describe_tour
from knighttour._cli.terminal import output, printable
from knighttour._errors import InvalidTourError
from knighttour._tour import Tour
from knighttour._validate.arguments import shown

VALID, INVALID, UNREAD = "valid", "invalid", "unread"
_STARTS_A_FORMULA = ("=", "+", "-", "@")


class Grade(NamedTuple):
    file: str
    tour: int | None  # Its place among the tours of the file, from 1.
    verdict: str
    board: str | None
    step: int | None  # The first at fault.
    detail: str
    read: str | None
    fault: str | None = None


def grade(file: str, place: int | None, result: Tour | Exception, reading: str | None = None) -> Grade:
    if isinstance(result, Tour):
        detail = describe_tour(result.board, result[0], result[-1], result.is_closed)
        return Grade(file, place, VALID, describe_board(result.board), None, detail, reading)
    if isinstance(result, InvalidTourError):
        board = None if result.board is None else describe_board(result.board)
        return Grade(file, place, INVALID, board, result.step, str(result), reading, result.fault)
    detail = getattr(result, "strerror", None) or str(result) or "out of memory"
    return Grade(file, place, UNREAD, None, None, detail, reading)


def as_table(grades: list[Grade]) -> Iterator[str]:
    has_several = any(grade.tour not in (None, 1) for grade in grades)
    names = [printable(grade.file) for grade in grades]
    if has_several:
        names = [f"{name} #{row.tour}" if row.tour else name for name, row in zip(names, grades, strict=True)]
    width = max(map(len, names))
    for name, grade in zip(names, grades, strict=True):
        yield f"{name:{width}}  {grade.verdict:{len(INVALID)}}  {printable(grade.detail)}"


def as_csv(grades: list[Grade]) -> Iterator[str]:
    for row in (Grade._fields, *grades):
        line = io.StringIO()
        csv.writer(line, lineterminator="", quoting=csv.QUOTE_NONNUMERIC).writerow(map(_inert, row))
        yield line.getvalue()


def _inert(value: object) -> object:
    """Text that a spreadsheet will not run. One that splits cells at semicolons ignores our quotes."""
    if not isinstance(value, str):
        return value
    parts = printable(value).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_STARTS_A_FORMULA) else part for part in parts)


def as_json(grades: list[Grade]) -> Iterator[str]:
    yield "[\n" + ",\n".join(json.dumps(grade._asdict()) for grade in grades) + "\n]"


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}
_BY_SUFFIX = {".txt": "table", ".csv": "csv", ".json": "json"}


def format_for(path: str | None) -> str:
    """The format that a file's name asks for. Standard output gets the table."""
    if path is None:
        return "table"
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in _BY_SUFFIX:
        advice = f"end it in one of {' '.join(_BY_SUFFIX)}, or give --format"
        raise ValueError(f"cannot tell the format from the name {shown(os.path.basename(path))}: {advice}")
    return _BY_SUFFIX[suffix]


def write_grades(grades: list[Grade], path: str | None, format: str) -> None:
    with output(path) as file:
        if format == "csv" and path is not None:
            file.write(codecs.BOM_UTF8)  # Without it, Excel reads the names in a legacy encoding.
        file.writelines(f"{line}\n".encode() for line in FORMATS[format](grades))
