"""A row of verdict for each file or tour, as a table, CSV or JSON."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterator
from typing import NamedTuple

from knighttour._board import describe_board, describe_tour
from knighttour._cli.terminal import printable
from knighttour._errors import InvalidTourError
from knighttour._tour import Tour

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


def grade(file: str, place: int | None, result: Tour | Exception, reading: str | None = None) -> Grade:
    if isinstance(result, Tour):
        detail = describe_tour(result.board, result[0], result[-1], result.is_closed)
        return Grade(file, place, VALID, describe_board(result.board), None, detail, reading)
    if isinstance(result, InvalidTourError):
        board = None if result.board is None else describe_board(result.board)
        return Grade(file, place, INVALID, board, result.step, str(result), reading)
    detail = getattr(result, "strerror", None) or str(result) or "out of memory"
    return Grade(file, place, UNREAD, None, None, detail, reading)


def as_table(grades: list[Grade]) -> Iterator[str]:
    has_several = any(grade.tour not in (None, 1) for grade in grades)
    names = [printable(grade.file) + f" #{grade.tour}" * bool(has_several and grade.tour) for grade in grades]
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
    return ";".join("'" * part.lstrip(' "').startswith(_STARTS_A_FORMULA) + part for part in parts)


def as_json(grades: list[Grade]) -> Iterator[str]:
    yield "[\n" + ",\n".join(json.dumps(grade._asdict()) for grade in grades) + "\n]"


FORMATS = {"table": as_table, "csv": as_csv, "json": as_json}
