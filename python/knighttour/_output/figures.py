"""Puts counts and times of any size into words and tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from functools import reduce

USUAL_RATES = {"Python": 4_000_000, "C": 100_000_000}  # Placements a second, in round figures.

# A search can take more seconds than a float can hold, and less than a float can hold of another's time.
_WIDE = Context(Emax=MAX_EMAX, Emin=MIN_EMIN)
_LEAST_IN_FULL = Decimal("0.001")
_LONGEST_IN_FULL = 10**12
_SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3600, "minutes": 60, "s": 1}


def quotient(one: Decimal | int, other: Decimal | int) -> Decimal:
    return _WIDE.divide(one, other)


def total(numbers: Iterable[Decimal]) -> Decimal:
    return reduce(_WIDE.add, numbers)


def scientific(number: Decimal | int, digits: int = 2) -> str:
    """Such as 1.7e16."""
    return f"{Decimal(number):.{digits - 1}e}".replace("e+", "e")


def significant(number: Decimal | int) -> str:
    """For a spreadsheet, such as 0.0004663 or 1.712e+16."""
    return f"{Decimal(number):.4g}"


def rounded(number: Decimal | int, digits: int = 2) -> str:
    """Such as 0.012, 34,000 or 1.7e16."""
    short = scientific(number, digits)
    if not _LEAST_IN_FULL <= number < _LONGEST_IN_FULL:
        return short if number else "0"
    return f"{Decimal(short):,f}"


def duration(seconds: Decimal) -> str:
    """In the largest unit of which there are two or more, such as 45 s or 130 years."""
    for unit, length in _SECONDS_IN.items():
        if seconds >= 2 * length:
            return f"{rounded(quotient(seconds, length))} {unit}"
    milliseconds = seconds * 1000
    return f"{rounded(milliseconds)} ms" if milliseconds >= _LEAST_IN_FULL else f"<{_LEAST_IN_FULL} ms"


def usual_times(placements: int) -> str:
    """How long a student's own search takes, such as 130 years in Python or 5.4 years in C."""
    times = (f"{duration(quotient(placements, rate))} in {name}" for name, rate in USUAL_RATES.items())
    return " or ".join(times)


def aligned(table: list[list[str]]) -> Iterator[str]:
    """The first column to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for name, *cells in table:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
