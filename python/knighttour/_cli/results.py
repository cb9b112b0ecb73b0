"""Where a command's result goes, and in which format."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import BinaryIO

import knighttour as kt
from knighttour._cli.pictures import picture_options
from knighttour._cli.terminal import is_terminal, note, progress
from knighttour._output import text
from knighttour._output.drawing.style import Style, as_style
from knighttour._output.saving import BINARY_FORMATS, FORMATS, check_style, format_of


def destination(options: Namespace, default: str, formats: Sequence[str] = FORMATS) -> tuple[str | None, str]:
    """The file, or None for standard output, and the format."""
    path = None if options.output == "-" else options.output
    format = options.format or (default if path is None else format_of(path, None, formats))
    if path is None and format in BINARY_FORMATS and is_terminal(sys.stdout):
        raise ValueError(f"a {format.upper()} cannot be shown in a terminal: give -o FILE")
    return path, format


def picture_style(options: Namespace, format: str) -> Style:
    style = as_style(picture_options(options))
    check_style(format, style)
    return style


def write_tour(tour: kt.Tour, file: BinaryIO, format: str, style: Style) -> None:
    at_terminal = file.isatty()
    with progress("writing", wanted=not at_terminal and file.seekable()):
        if at_terminal and format == "grid":
            file.writelines(map(str.encode, text.labelled_grid(tour.board, tour._data, style.first)))
        else:
            file.writelines(tour._encoded(format, style))
    file.flush()


def note_stats(
    options: Namespace, seconds: float, count: int | None = None, unit: str = "placements"
) -> None:
    if options.stats:
        note(("" if count is None else f"{unit}: {count:,}, ") + f"time: {seconds:.6f} s")
