"""`knighttour compare`: each method on the same problem, under the same time limit.

A literal search that runs out of time still gets figures. Its placements are those of the other literal
search if that finished, and otherwise an estimate. Its time is what they would take at the rate it reached.
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import knighttour as kt
from knighttour._cli import spellings
from knighttour._cli.terminal import note, print_lines, progress
from knighttour._cli.timing import GAVE_UP, OUTCOMES, Run, Task, add_task, given_task, timed
from knighttour._output.figures import aligned, quotient, rounded, significant, total
from knighttour._validate.squares import Square, square_name

NAME = "compare"
SUMMARY = "show the methods' work and time side by side"
EXAMPLES = (
    "compare 8x8 --start 2,0",
    "compare 5x5 --all-starts --timeout 1",
    "compare 6 --all-starts --format csv",
)
_NOTES = """\
The table has a row for each method:
  pure Python  the classroom search, which makes every placement
  literal      the same search, compiled and in batches
  pruned       the same tour, skipping moves that lead to no tour
  Warnsdorff   Warnsdorff's rule, backtracking when it is stuck
  solve        the method that `knighttour solve` chooses

If one of the first two runs out of time, it still gets figures. Its
placements come from the other if that finished, or else from an estimate.
Its seconds are what those would take at the rate that it reached.
  ~    estimated
  > <  only a lower or an upper bound
  -    the method counts no placements, or the speed-up is unknown

In CSV, basis and speed_up_basis give these marks in words. The columns
placements_made and seconds_run say what the run itself did."""

_SECONDS_FOR_ONE_START = 5.0
_SECONDS_FOR_ALL_STARTS = 30.0
_LEAST_SECONDS = 0.1
_PYTHON, _LITERAL = "pure Python", "literal"


class Basis(IntEnum):
    """How well a figure is known. A sum is known as well as its worst part."""

    MEASURED = 0
    ESTIMATED = 1
    LOWER_BOUND = 2


_MARKS = {Basis.MEASURED: "", Basis.ESTIMATED: "~", Basis.LOWER_BOUND: ">"}
_WORDS = {"": "measured", "~": "estimated", ">": "lower bound", "<": "upper bound"}


class Cost(NamedTuple):
    """What a method takes to finish."""

    placements: int | None
    seconds: Decimal
    placements_basis: Basis
    basis: Basis  # Of the seconds.


class Result(NamedTuple):
    run: Run
    cost: Cost


Results = dict[str, Result]  # By method.


def add_options(parser: ArgumentParser) -> None:
    add_task(parser, "add up the work from every square")
    add = parser.add_argument
    add(
        "--timeout",
        type=spellings.seconds,
        metavar="S",
        help="seconds for each run (default: 5). With --all-starts, the default is 30 divided by the number "
        "of starts, but from 0.1 to 5",
    )
    add("--format", choices=("table", "csv"), default="table", help="csv has a row for each start and method")
    parser.add_argument_group("notes", _NOTES)


def run(options: Namespace) -> None:
    task = given_task(options, NAME)
    timeout = options.timeout
    if timeout is None:
        share = round(_SECONDS_FOR_ALL_STARTS / len(task.starts), 1)
        timeout = min(_SECONDS_FOR_ONE_START, max(_LEAST_SECONDS, share))
    note(f"{task}, with at most {timeout:g} s for each run")

    methods = _methods(task)
    for method in methods.values():  # A first call loads code, which is no part of any search.
        method(kt.Board(1, piece=task.board.leaps), (0, 0))
    by_start: dict[Square, Results] = {}
    with progress("comparing") as advance:
        for start in task.starts:
            runs: dict[str, Run] = {}
            for name, method in methods.items():
                advance(len(by_start) * len(methods) + len(runs), len(task.starts) * len(methods))
                runs[name] = timed(partial(method, task.board, start, closed=task.closed, timeout=timeout))
            by_start[start] = _with_costs(runs, partial(_estimate, task, start, timeout))

    if options.format == "csv":
        print_lines(_csv(by_start, task.board.rows))
    else:
        print_lines(aligned(list(_table(list(by_start.values()), options.all_starts))))


def _methods(task: Task) -> dict[str, Callable[..., kt.Tour]]:
    from knighttour import baseline

    return {
        _PYTHON: partial(baseline.backtrack, order=task.order),
        _LITERAL: partial(kt.backtrack, order=task.order, prune=False),
        "pruned": partial(kt.backtrack, order=task.order),
        "Warnsdorff": partial(kt.warnsdorff, order=task.order, max_backtracks=None),
        "solve": kt.solve,
    }


def _estimate(task: Task, start: Square, timeout: float) -> tuple[int, Basis] | None:
    seconds = max(timeout, _SECONDS_FOR_ONE_START)
    try:
        placements, error = kt.estimate(
            task.board, start, order=task.order, closed=task.closed, timeout=seconds
        )
    except kt.GaveUpError:
        return None
    return placements, Basis.MEASURED if error == 0 else Basis.ESTIMATED if error <= 1 else Basis.LOWER_BOUND


def _with_costs(runs: dict[str, Run], estimate: Callable[[], tuple[int, Basis] | None]) -> Results:
    finished = [runs[name].placements for name in (_PYTHON, _LITERAL) if runs[name].outcome != GAVE_UP]
    needed = (finished[0], Basis.MEASURED) if finished and finished[0] else estimate()
    return {
        name: Result(run, _cost(run, needed if name in (_PYTHON, _LITERAL) else None))
        for name, run in runs.items()
    }


def _cost(run: Run, needed: tuple[int, Basis] | None) -> Cost:
    """`needed` is the placements that the run would have had to make, where that is known."""
    if run.outcome != GAVE_UP:
        return Cost(run.placements, run.seconds, Basis.MEASURED, Basis.MEASURED)
    if needed is None or not run.placements:
        return Cost(run.placements, run.seconds, Basis.LOWER_BOUND, Basis.LOWER_BOUND)
    placements, basis = max(needed[0], run.placements), needed[1]
    rate = quotient(run.placements, run.seconds)
    return Cost(placements, quotient(placements, rate), basis, max(basis, Basis.ESTIMATED))


def _sum(costs: list[Cost]) -> Cost:
    counted = [cost.placements for cost in costs if cost.placements is not None]
    return Cost(
        sum(counted) if counted else None,
        total(cost.seconds for cost in costs),
        max(cost.placements_basis for cost in costs),
        max(cost.basis for cost in costs),
    )


def _speed_up(cost: Cost, python: Cost) -> tuple[str, Decimal] | None:
    """How many times as fast as pure Python, after its mark. None if two bounds leave it open."""
    ratio = quotient(python.seconds, cost.seconds)
    if cost is python:
        return "", ratio
    if cost.placements == python.placements and cost.basis == python.basis != Basis.MEASURED:
        return "~", ratio  # The same placements, however many, so this is the ratio of two rates.
    if cost.basis is Basis.LOWER_BOUND:
        return None if python.basis is Basis.LOWER_BOUND else ("<", ratio)
    return _MARKS[max(cost.basis, python.basis)], ratio


def _table(by_start: list[Results], all_starts: bool) -> Iterator[list[str]]:
    costs = {name: _sum([results[name].cost for results in by_start]) for name in by_start[0]}
    yield ["method", *(OUTCOMES if all_starts else ["result"]), "placements", "seconds", "speed-up", ""]
    for name, cost in costs.items():
        outcomes = Counter(results[name].run.outcome for results in by_start)
        speed_up = _speed_up(cost, costs[_PYTHON])
        yield [
            name,
            *([f"{outcomes[outcome]:,}" for outcome in OUTCOMES] if all_starts else outcomes),
            _placements(cost),
            f"{cost.seconds:.6f}"
            if cost.basis is Basis.MEASURED
            else _MARKS[cost.basis] + rounded(cost.seconds),
            "-" if speed_up is None else f"{speed_up[0]}{rounded(speed_up[1])}x",
            "" if cost.basis is Basis.MEASURED else _WORDS[_MARKS[cost.basis]],
        ]


def _placements(cost: Cost) -> str:
    if cost.placements is None:
        return "-"
    if cost.placements_basis is Basis.MEASURED:
        return f"{cost.placements:,}"
    return _MARKS[cost.placements_basis] + rounded(cost.placements)


def _csv(by_start: dict[Square, Results], rows: int) -> Iterator[str]:
    yield (
        "start,row,col,method,result,placements,seconds,basis,"
        "speed_up,speed_up_basis,placements_made,seconds_run"
    )
    for start, results in by_start.items():
        for name, (run, cost) in results.items():
            speed_up = _speed_up(cost, results[_PYTHON].cost)
            is_whole = cost.placements is None or cost.placements_basis is Basis.MEASURED
            cells = [
                square_name(start, rows),
                *start,
                name,
                run.outcome,
                cost.placements if is_whole else significant(cost.placements or 0),
                significant(cost.seconds),
                _WORDS[_MARKS[cost.basis]],
                speed_up and significant(speed_up[1]),
                speed_up and _WORDS[speed_up[0]],
                run.placements,
                f"{run.seconds:.6f}",
            ]
            yield ",".join("" if cell is None else str(cell) for cell in cells)
