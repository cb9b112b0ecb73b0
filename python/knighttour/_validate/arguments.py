"""Checks of plain arguments. Each error names the argument, and what it accepts."""

from __future__ import annotations

import math
import operator
import reprlib
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

from knightcore.runtime import Budget
from knightcore.runtime.system import usable_cores

Move = tuple[int, int]

NO_LIMIT = 2**62  # More placements or bytes than any machine will see, and still an int64.
_MOST_THREADS = 256


def shown(value: object) -> str:
    """A value for a message: short, with control characters escaped."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a number too long to print"


def wrong(kind: type[Exception], name: str, accepted: str, value: object) -> Exception:
    return kind(f"{name} must be {accepted}, not {shown(value)}")


def integer_or_none(value: Any) -> int | None:
    """The value as an int where it is an integer, NumPy's included. Bools and floats are not."""
    if type(value) is int:
        return value
    if type(value).__name__ in ("bool", "bool_"):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def as_integer(value: object, name: str, least: int | None = None) -> int:
    accepted = "an integer" if least is None else f"an integer of at least {least}"
    number = integer_or_none(value)
    if number is None:
        raise wrong(TypeError, name, accepted, value)
    if least is not None and number < least:
        raise wrong(ValueError, name, accepted, value)
    return number


def as_limit(value: object, name: str, least: int) -> int:
    return NO_LIMIT if value is None else min(as_integer(value, name, least), NO_LIMIT)


def as_threads(value: object) -> int:
    """None is the cores that the process may use."""
    return min(usable_cores() if value is None else as_integer(value, "threads", 1), _MOST_THREADS)


def is_ordered(value: object) -> bool:
    """Whether the value holds items in an order that means something. Text does not count."""
    if isinstance(value, (str, bytes, bytearray, Mapping, Set)) or getattr(value, "ndim", 1) == 0:
        return False
    return isinstance(value, Iterable)


def pair_or_none(value: Any) -> tuple[int, int] | None:
    if type(value) is not tuple:
        if not is_ordered(value):
            return None
        value = tuple(islice(value, 3))
    if len(value) != 2:
        return None
    first, second = integer_or_none(value[0]), integer_or_none(value[1])
    return None if first is None or second is None else (first, second)


def as_flag(value: object, name: str, accepted: str = "True or False") -> bool:
    if type(value).__name__ not in ("bool", "bool_"):
        raise wrong(TypeError, name, accepted, value)
    return bool(value)


def as_closed(value: object) -> bool | None:
    return None if value is None else as_flag(value, "closed", "True, False or None")


def as_seconds(timeout: Any) -> float:
    if timeout is None:
        return math.inf
    accepted = "a number of seconds from 0 up, or None"
    if type(timeout).__name__ in ("bool", "bool_") or isinstance(timeout, (str, bytes, bytearray)):
        raise wrong(TypeError, "timeout", accepted, timeout)
    try:
        seconds = float(timeout)
    except TypeError:
        raise wrong(TypeError, "timeout", accepted, timeout) from None
    except OverflowError:
        seconds = math.inf if timeout > 0 else -math.inf
    if not seconds >= 0:
        raise wrong(ValueError, "timeout", accepted, timeout)
    return seconds


def as_budget(timeout: object) -> Budget:
    return Budget() if timeout is None else Budget(as_seconds(timeout))


def as_seed(value: object) -> int | None:
    """Any integer, folded into 64 bits. The modulus is a prime, so no bit is ignored."""
    return None if value is None else as_integer(value, "seed") % (2**64 - 59)


def as_first(value: object) -> int:
    """The number of a tour's first step."""
    first = as_integer(value, "first")
    if first not in (0, 1):
        raise wrong(ValueError, "first", "0 or 1", value)
    return first
