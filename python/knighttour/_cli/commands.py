"""solve, count, list, verify and draw. Each calls the library once, and prints its answer."""

from __future__ import annotations

import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

import knighttour as kt
from knighttour import _formats
from knighttour._cli.inputs import board_to_search, default_start, given_tour
from knighttour._cli.terminal import is_terminal, note, output, print_lines, progress
from knighttour._drawing.scene import Style, as_style
from knighttour._saving import PICTURE_FORMATS, check_style, encoded, format_of

# The options that only some methods take.
METHOD_OPTIONS = {
    "auto": ("end", "prefix", "seed", "random"),
    "backtrack": ("order", "no_prune", "max_placements"),
    "warnsdorff": ("order", "max_backtracks"),
}


def _constraints(options: Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in ("start", "end", "closed", "prefix", "timeout")}


def _destination(options: Namespace, default: str) -> tuple[str | None, str]:
    """The file, or None for standard output, and the format."""
    path = None if options.output == "-" else options.output
    format = options.format or (default if path is None else format_of(path, None))
    if path is None and format in ("png", "gif") and is_terminal(sys.stdout):
        raise ValueError(f"a {format.upper()} cannot be shown in a terminal: give -o FILE")
    return path, format


def _style(options: Namespace, format: str) -> Style:
    style = as_style(options.numbers, options.animate, options.width, options.first)
    check_style(format, style)
    return style


def _write(tour: kt.Tour, file: BinaryIO, format: str, style: Style) -> None:
    at_terminal = file.isatty()
    with progress("writing", wanted=not at_terminal and file.seekable()):
        if at_terminal and format == "grid":
            file.writelines(map(str.encode, _formats.labelled_grid(tour, style.first)))
        else:
            file.writelines(encoded(tour, format, style))
    file.flush()


def _note_stats(
    options: Namespace, seconds: float, count: int | None = None, unit: str = "placements"
) -> None:
    if options.stats:
        note(("" if count is None else f"{unit}: {count:,}, ") + f"time: {seconds:.6f} s")


def solve(options: Namespace) -> None:
    _check_method(options)
    path, format = _destination(options, "grid")
    style = _style(options, format)
    board = board_to_search(options)
    if options.random:
        options.seed = int.from_bytes(os.urandom(4), "little")
        note(f"seed: {options.seed}")
    with output(path) as file:  # Opened first, so that a wrong path does not cost a search.
        started = time.perf_counter()
        try:
            with progress("searching"):
                tour = _search(board, options)
        except (kt.NoTourError, kt.GaveUpError) as error:
            _note_stats(options, time.perf_counter() - started, getattr(error, "placements", None))
            raise
        seconds = time.perf_counter() - started
        _write(tour, file, format, style)
    _note_stats(options, seconds, tour.placements)


def _check_method(options: Namespace) -> None:
    for name in chain.from_iterable(METHOD_OPTIONS.values()):
        value = getattr(options, name)
        if value is not None and value is not False and name not in METHOD_OPTIONS[options.method]:
            takers = " or ".join(method for method, names in METHOD_OPTIONS.items() if name in names)
            raise ValueError(f"--{name.replace('_', '-')} needs --method {takers}")


def _search(board: kt.Board | kt.Puzzle, options: Namespace) -> kt.Tour:
    if options.method == "auto":
        return kt.solve(board, seed=options.seed, **_constraints(options))
    names = "order", "closed", "timeout", "max_placements", "max_backtracks"
    given = {name: getattr(options, name) for name in names if getattr(options, name) is not None}
    start = options.start or default_start(board)
    if options.method == "backtrack":
        return kt.backtrack(board, start, prune=not options.no_prune, **given)
    return kt.warnsdorff(board, start, **given)


def count(options: Namespace) -> None:
    board = board_to_search(options)
    started = time.perf_counter()
    with progress("counting") as advance:
        total = kt.count(
            board,
            directed=not options.undirected,
            threads=options.threads,
            max_memory=options.max_memory,
            progress=advance,
            **_constraints(options),
        )
    seconds = time.perf_counter() - started
    print_lines([_digits(total)])
    _note_stats(options, seconds)


def _digits(number: int) -> str:
    """A long strip's count has more digits than str() agrees to write."""
    from decimal import Decimal

    return str(Decimal(number))


def list_tours(options: Namespace) -> None:
    path, format = _destination(options, "squares")
    if format in PICTURE_FORMATS:
        raise ValueError("list writes text; for a picture of one tour, use solve or draw")
    board = board_to_search(options)
    started = time.perf_counter()
    tours = kt.tours(board, directed=not options.undirected, **_constraints(options))
    limit = None if options.limit is None else min(options.limit, sys.maxsize)
    listed, stopped = 0, None
    with (
        output(path) as file,
        progress("listing", "tours", wanted=file.seekable() and not file.isatty()) as advance,
    ):
        flushed = started
        try:
            for tour in islice(tours, limit):
                file.writelines(map(str.encode, _entry(tour, format, options.first, listed)))
                listed += 1
                advance(listed, limit)
                now = time.perf_counter()
                if listed <= 100 or now - flushed > 0.05:  # A reader sees slow tours as they come.
                    file.flush()
                    flushed = now
        except kt.GaveUpError as error:
            if not listed:
                raise
            stopped = error  # The tours found so far are kept.
        file.flush()
        if not listed and limit != 0:
            raise kt.NoTourError("there is no such tour")
    _note_stats(options, time.perf_counter() - started, listed, "tours")
    if stopped is not None:
        raise stopped


def _entry(tour: kt.Tour, format: str, first: int, listed: int) -> Iterator[str]:
    """Names and JSON take a line for each tour. Grids have an empty line between them."""
    if format == "json":
        return _formats.json(tour, first, newline="")
    gap = "\n" if listed and format != "squares" else ""
    return chain(gap, _formats.TEXT_FORMATS[format](tour, first))


def verify(options: Namespace) -> None:
    tour = given_tour(options, options.first)
    print_lines([f"valid tour{repr(tour).removeprefix('<Tour').removesuffix('>')}"])


def draw(options: Namespace) -> None:
    path, format = _destination(options, "svg")
    if format not in PICTURE_FORMATS:
        raise ValueError("draw writes pictures: end the file's name in .svg, .png or .gif")
    style = _style(options, format)
    tour = given_tour(options, None)
    with output(path) as file:
        _write(tour, file, format, style)
