"""From a file, bytes or a string to plain text."""

import os
import re
import unicodedata
from functools import lru_cache
from typing import IO, Any

import chardet

from knighttour._validate.arguments import wrong

MOST_TEXT = 256 << 20  # Bytes or characters. Every format of a 5000x5000 tour is below it.

TextSource = str | bytes | bytearray | os.PathLike[str] | IO[str] | IO[bytes]

_BINARY_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"GIF8", b"%PDF", b"\x93NUMPY", b"\x1f\x8b")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,40}")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_CONTROLS = {"\0": "", "\x1a": "", "\r\r\n": "\n", "\r\n": "\n", "\r": "\n", "\f": "\n"}
_BY_CATEGORY = {"Cf": "", "Pd": "-", "Pi": '"', "Pf": '"', "Zl": "\n", "Zp": "\n", "No": " "}
_BOXES = dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+") | dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|")
_PLAIN = _BOXES | {"\N{MINUS SIGN}": "-", "\N{IDEOGRAPHIC COMMA}": ","}


def is_text_source(value: object) -> bool:
    return isinstance(value, (str, bytes, bytearray, os.PathLike)) or hasattr(value, "read")


def read_text(source: Any, name: str) -> str:
    """With LF for each line end, and without terminal codes, look-alikes or invisible characters."""
    if not is_text_source(source):
        raise wrong(TypeError, name, "a string, bytes, a pathlib.Path or an open file", source)
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            _check_length(os.fstat(file.fileno()).st_size)
            return read_text(file, name)
    content = _read_all(source) if hasattr(source, "read") else source
    _check_length(len(content))
    return _plain_text(str(content) if isinstance(content, str) else _decoded(content))


def _decoded(data: bytes | bytearray) -> str:
    """Bytes that cannot be decoded become U+FFFD. chardet names no encoding for a terminal's codes."""
    if data.startswith(_BINARY_STARTS):
        raise ValueError("this is a binary file, such as a workbook or a picture; save it as CSV or text")
    return data.decode(chardet.detect(data)["encoding"] or "utf-8", "replace")


def _plain_text(text: str) -> str:
    for control, meaning in _CONTROLS.items():
        if control[0] in text:  # One character is much quicker to look for than several.
            text = text.replace(control, meaning)
    if "\x1b" in text:
        text = _TERMINAL_CODE.sub("", text)
    return text if text.isascii() else _NOT_ASCII.sub(lambda run: _plain_run(run[0]), text)


@lru_cache(maxsize=1024)
def _plain_run(run: str) -> str:
    return unicodedata.normalize("NFKC", "".join(map(_plain_character, run)))


def _plain_character(char: str) -> str:
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    return _PLAIN.get(char, _BY_CATEGORY.get(unicodedata.category(char), char))


def _read_all(file: IO[Any]) -> Any:
    """In pieces, so that an endless stream is refused too. A terminal tells of its end only once."""
    read = file.readline if hasattr(file, "isatty") and file.isatty() else file.read
    pieces, length = [], 0
    while piece := read(1 << 20):
        pieces.append(piece)
        _check_length(length := length + len(piece))
    return piece.join(pieces)


def _check_length(length: int) -> None:
    if length > MOST_TEXT:
        raise ValueError(f"the text is over the limit of {MOST_TEXT >> 20} MiB; verify() takes larger arrays")
