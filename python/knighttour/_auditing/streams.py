"""From any source of text to short runs of whole lines, as they arrive. An empty piece means none yet."""

from __future__ import annotations

import codecs
import io
import os
import stat
import time
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

import chardet

_PIECE = 1 << 16
_LEAST_SAMPLE = 10  # Bytes from which the encoding is told. No placement is shorter.
_LONGEST_PLACEMENT = 400  # Characters, with a terminal's codes.
_SECONDS_FOR_A_PIECE = 0.05


def is_live(source: Any) -> bool:
    """Whether a program may be writing it. At a terminal it is a person, who takes any time."""
    if isinstance(source, (str, bytes, bytearray, io.StringIO, io.BytesIO)):
        return False
    try:
        descriptor = source.fileno()
    except (AttributeError, OSError):
        return True
    return not (stat.S_ISREG(os.fstat(descriptor).st_mode) or os.isatty(descriptor))


def pieces_of(source: Any, wanted: Callable[[], int]) -> Iterator[Any]:
    """Strings or bytes. `wanted` says how many more placements are worth waiting for."""
    if isinstance(source, (str, bytes, bytearray)):
        for start in range(0, len(source), _PIECE):
            yield source[start : start + _PIECE]
    elif isinstance(source, io.TextIOBase) and is_live(source):
        while lines := _next_lines(source, wanted()):
            yield lines
    else:
        read = getattr(source, "read1", source.read)  # `read` would wait for a whole piece.
        while (piece := read(_PIECE)) or piece is None:
            yield piece or b""


def _next_lines(file: Any, most: int) -> str:
    """An open text file hands over what has arrived only line by line."""
    lines: list[str] = []
    room, deadline = _PIECE, time.monotonic() + _SECONDS_FOR_A_PIECE
    while line := file.readline(_PIECE):
        lines.append(line)
        room -= len(line)
        if room <= 0 or len(lines) == most or time.monotonic() > deadline:
            break
    return "".join(lines)


def decoded(pieces: Iterator[Any]) -> Iterator[str]:
    """As `verify` decodes bytes, but judging by their beginning."""
    sample = b""
    for piece in pieces:
        if isinstance(piece, str):
            yield from chain([piece], pieces)
            return
        sample += piece
        if len(sample) >= _LEAST_SAMPLE:
            break
        yield ""
    decoder = codecs.getincrementaldecoder(chardet.detect(sample)["encoding"] or "utf-8")("replace")
    yield from map(decoder.decode, chain([sample], pieces))


def whole_lines(texts: Iterator[str]) -> Iterator[str]:
    """Only the last can end within a placement. A line that is too long to keep is broken between two."""
    rest = ""
    for text in texts:
        rest += text
        end = max(rest.rfind("\n"), rest.rfind("\r")) + 1
        if len(rest) - end > _PIECE:
            last = rest.rfind("place", -2 * _LONGEST_PLACEMENT)
            end = last if last >= 0 else len(rest) - _LONGEST_PLACEMENT
        yield rest[:end] + "\n" if end else ""
        rest = rest[end:]
    yield rest
