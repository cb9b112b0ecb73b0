"""How a message names a number of things, and an argument: as Python or the command line spells it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_AT_COMMAND_LINE = ContextVar("at_command_line", default=False)


@contextmanager
def at_command_line() -> Iterator[None]:
    token = _AT_COMMAND_LINE.set(True)
    try:
        yield
    finally:
        _AT_COMMAND_LINE.reset(token)


def spelled(in_python: str, in_shell: str) -> str:
    return in_shell if _AT_COMMAND_LINE.get() else in_python


def option(name: str) -> str:
    """`max_memory` or `--max-memory`. A keyword may be given as `width=`."""
    return spelled(name, "--" + name.removesuffix("=").replace("_", "-"))


def how_many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
