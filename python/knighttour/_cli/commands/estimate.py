"""`knighttour estimate`: the placements of the classroom search, and the time that they would take here."""

from __future__ import annotations

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

import knighttour as kt
from knighttour._cli import spellings
from knighttour._cli.pictures import add_picture_options, picture_options
from knighttour._cli.results import destination, picture_style
from knighttour._cli.terminal import note, output, print_lines, progress
from knighttour._cli.timing import Task, add_task, given_task, timed
from knighttour._output.drawing.style import as_style
from knighttour._output.figures import aligned, duration, quotient, rounded, scientific, significant
from knighttour._output.saving import PICTURE_FORMATS
from knighttour._validate.squares import Square, describe_square, file_name, square_name

NAME = "estimate"
_MOST_STARTS = 100_000  # So many take hours.
SUMMARY = "say how long the classroom search would take"
EXAMPLES = ("estimate 8 --start a8", "estimate 8 --all-starts --order clockwise", "estimate 8 -o heat.svg")
_NOTES = """\
It runs the search for a moment in pure Python, and compiled in batches, to
learn how many placements a second each makes on this machine.
--all-starts takes up to 100,000 squares. It also shows the times from the
quickest, the middle and the slowest start. --timeout covers all the starts.
A CSV file has the columns start, row, col, placements and error."""

_FORMATS = ("csv", *PICTURE_FORMATS)
_SECONDS_FOR_A_RATE = 0.15
_LONGEST_TIMED_SIDE = 40  # On a larger board, pure Python would spend that time on its tables.
_LONGEST_IN_A_CELL = 10**6
_MEANINGLESS_ERROR = 1

Estimates = dict[Square, "kt.Estimate"]


def add_options(parser: ArgumentParser) -> None:
    add_task(parser, "show the placements from every square")
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="draw another sample (default: 0)")
    add("--timeout", type=spellings.seconds, metavar="S", help="give up after S seconds")
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="also write CSV, or a heat map, which shows all starts unless --start is given",
    )
    add("--format", choices=_FORMATS, help="default: by the file's suffix")
    add_picture_options(parser)
    parser.add_argument_group("notes", _NOTES)


def run(options: Namespace) -> None:
    if options.output is None and options.format is None:
        if as_style(picture_options(options)) != as_style({}):
            raise ValueError("the options for pictures need -o FILE")
        task = given_task(options, NAME, _MOST_STARTS)
        print_lines(_report(task, _estimates(task, options)))
        return

    path, format = destination(options, "svg", _FORMATS)
    picture_style(options, format)
    options.all_starts = options.all_starts or (options.start is None and format != "csv")
    task = given_task(options, NAME, _MOST_STARTS)
    with output(path) as file:  # Opened first, so that a wrong path does not cost the work.
        estimates = _estimates(task, options)
        if format == "csv":
            file.writelines(f"{line}\n".encode() for line in _csv(task, estimates))
        else:
            file.write(_heat_map(task, estimates, options)._encoded(format))
        file.flush()
    if path is not None:
        print_lines(_report(task, estimates))


def _estimates(task: Task, options: Namespace) -> Estimates:
    note(str(task))
    estimate = partial(kt.estimate, task.board, order=task.order, closed=task.closed, seed=options.seed)
    began = time.monotonic()
    estimates: Estimates = {}
    with progress("estimating") as advance:
        for start in task.starts:
            advance(len(estimates), len(task.starts) if len(task.starts) > 1 else None)
            left = None if options.timeout is None else max(0, options.timeout - (time.monotonic() - began))
            try:
                estimates[start] = estimate(start, timeout=left)
            except kt.GaveUpError:
                raise kt.GaveUpError(f"gave up at the timeout of {options.timeout:g} s") from None
    return estimates


def _report(task: Task, estimates: Estimates) -> Iterator[str]:
    """The figures, and then the times from the quickest, the middle and the slowest start."""
    ranked = sorted(estimates, key=lambda start: estimates[start].placements)
    shown = {"start": ranked[0]}
    if len(ranked) > 1:
        yield from _board_of_figures(task.board, estimates)
        yield ""
        shown = {"fewest": ranked[0], "median": ranked[len(ranked) // 2], "most": ranked[-1]}

    with progress("timing"):
        rates = _rates(task, ranked[-1])
    table = [["", "placements", "error", *rates]]
    for name, start in shown.items():
        placements, error = estimates[start]
        times = [duration(quotient(placements, rate)) for rate in rates.values()]
        place = describe_square(start, task.board.rows)
        table.append([place if name == "start" else f"{name}: {place}", *_figure(placements, error), *times])
    yield from aligned(table)

    yield ""
    speeds = " and ".join(
        f"{rounded(rate)} {name}"
        for name, rate in zip(("in pure Python", "compiled"), rates.values(), strict=True)
    )
    yield f"Placements a second, measured here: {speeds}."
    if any(estimate.error > _MEANINGLESS_ERROR for estimate in estimates.values()):
        yield "Where the error is over 100%, the samples disagree widely. Take the figure as a lower bound."


def _figure(placements: int, error: float) -> tuple[str, str]:
    if not error:
        return f"{placements:,}", "exact"
    return f"~{rounded(placements)}", "over 100%" if error > _MEANINGLESS_ERROR else f"{max(error, 0.01):.0%}"


def _cell(estimate: kt.Estimate) -> str:
    return (
        str(estimate.placements)
        if estimate.placements <= _LONGEST_IN_A_CELL
        else scientific(estimate.placements)
    )


def _board_of_figures(board: kt.Board, estimates: Estimates) -> Iterator[str]:
    table = []
    for row in range(board.rows):
        cells = (_cell(estimates[row, col]) if (row, col) in estimates else "#" for col in range(board.cols))
        table.append([str(board.rows - row), *cells])
    return aligned([*table, ["", *map(file_name, range(board.cols))]])


def _rates(task: Task, start: Square) -> dict[str, Decimal]:
    """Placements a second, from a short run of each search on the task itself."""
    from knighttour import baseline

    board = task.board
    if board.rows * board.cols > _LONGEST_TIMED_SIDE**2:
        board, start = kt.Board(_LONGEST_TIMED_SIDE, piece=board.leaps), (0, 0)

    def rate(search: Callable[..., kt.Tour]) -> Decimal:
        run = timed(
            partial(search, board, start, order=task.order, closed=task.closed, timeout=_SECONDS_FOR_A_RATE)
        )
        return quotient(run.placements or 1, run.seconds)

    return {"pure Python": rate(baseline.backtrack), "compiled": rate(partial(kt.backtrack, prune=False))}


def _csv(task: Task, estimates: Estimates) -> Iterator[str]:
    yield "start,row,col,placements,error"
    for (row, col), (placements, error) in estimates.items():
        figure = significant(placements) if error else placements
        yield f"{square_name((row, col), task.board.rows)},{row},{col},{figure},{error:.3g}"


def _heat_map(task: Task, estimates: Estimates, options: Namespace) -> kt.Picture:
    from knighttour._output.drawing.subject import heat_map
    from knighttour._picture import new_picture

    figures = {start: estimate.placements for start, estimate in estimates.items()}
    texts = {start: _cell(estimate) for start, estimate in estimates.items()}
    chosen = {
        "caption": "Placements that the classroom search makes from each start",
        **picture_options(options),
    }
    return new_picture(heat_map(task.board, figures, texts), **chosen)
