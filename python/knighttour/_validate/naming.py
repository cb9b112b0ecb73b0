"""How a message names an argument: as Python spells it, or as the command line does."""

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
