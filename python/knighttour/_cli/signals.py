"""Lets a command that is told to end remove its unfinished file first."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_ENDING = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


class _Terminated(BaseException):
    """Unwinds the stack as Ctrl-C does. Its argument is the signal."""


def _unwind(number: int, frame: object) -> NoReturn:
    raise _Terminated(number)


@contextmanager
def orderly_termination() -> Iterator[None]:
    """The process still dies of the signal. One that is ignored, as under nohup, stays so."""
    may_handle = threading.current_thread() is threading.main_thread()
    handled = [number for number in _ENDING if may_handle and signal.getsignal(number) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, _unwind)
    try:
        yield
    except _Terminated as terminated:
        signal.signal(terminated.args[0], signal.SIG_DFL)
        signal.raise_signal(terminated.args[0])
        raise SystemExit(128 + terminated.args[0]) from None  # A container's first process survives that.
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
