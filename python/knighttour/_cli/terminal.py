"""Results go to standard output or a file. Notes and progress go to standard error."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO

from knighttour._output.files import replacing

Advance = Callable[[int, int | None], None]

_QUIET_SECONDS = 0.5  # Work that ends sooner shows no bar.
_TICK_SECONDS = 0.2


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def printable(text: str) -> str:
    """With control characters escaped, so that a file's name or content cannot steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def note(message: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def output(path: str | None) -> Iterator[BinaryIO]:
    if path is not None:
        with replacing(path) as file:
            yield file
    elif sys.stdout is None:
        raise ValueError("standard output is closed")
    else:
        yield sys.stdout.buffer


def print_lines(lines: Iterable[str]) -> None:
    with output(None) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


@contextmanager
def progress(title: str, unit: str = "", wanted: bool = True) -> Iterator[Advance]:
    """Show a bar at a terminal, or a clock until there is something to count. Yields advance(done, total)."""
    if not (wanted and is_terminal(sys.stderr)):
        yield lambda done, total: None
        return
    state: tuple[int, int | None] = 0, None
    ended = threading.Event()

    def advance(done: int, total: int | None) -> None:
        nonlocal state
        state = done, total

    def show() -> None:
        if ended.wait(_QUIET_SECONDS):
            return
        from tqdm import tqdm

        # Told nothing, tqdm draws nothing on a terminal that reports no size.
        width = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1
        with tqdm(desc=title, leave=False, bar_format="{desc}", ncols=width, nrows=24) as bar:
            if bar.disable:  # By TQDM_DISABLE.
                return
            bar.start_t -= _QUIET_SECONDS
            while True:
                bar.n, bar.total = state
                counted = f"{bar.n:,} {unit} " if bar.n and unit else ""
                known = "{l_bar}{bar}| {elapsed}<{remaining}"
                bar.bar_format = known if bar.total else "{desc}: " + counted + "{elapsed}"
                bar.refresh()
                if ended.wait(_TICK_SECONDS):
                    return

    # The core releases the GIL, so this thread draws while a search runs.
    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield advance
    finally:
        ended.set()
        thread.join()
