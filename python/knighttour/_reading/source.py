"""From a file, bytes or a string to plain lines of text."""

from __future__ import annotations

import codecs
import os
import re
from typing import IO, Any

from knighttour._validate.arguments import wrong

MOST_TEXT = 256 << 20  # Bytes or characters. Every format of a 5000x5000 tour is below it.

TextSource = str | bytes | bytearray | os.PathLike[str] | IO[str] | IO[bytes]

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"GIF8", b"%PDF", b"\x93NUMPY", b"\x1f\x8b")
_DOS_BOX_AROUND_A_CELL = re.compile(rb"[\xb3\xba][ -~]{1,12}[\xb3\xba][ -~]{1,12}[\xb3\xba]")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_NUMPY_SCALAR = re.compile(r"\bnp\.(?:u?int|float)[0-9]{1,2}\(([-0-9.]{1,30})\)")

# Characters that word processors and input methods put in place of plain ones.
_PLAIN: dict[int, str | None] = {
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " "),
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xFEFF]),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys(range(0x2018, 0x2020), '"'),
    **dict.fromkeys(map(ord, "│┃║┆┇┊┋╎╏¦"), "|"),
    0x2026: "...",
    0x3001: ",",
}
_UNPLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")


def is_text_source(value: object) -> bool:
    return isinstance(value, (str, bytes, bytearray, os.PathLike)) or hasattr(value, "read")


def read_text(source: Any, name: str) -> str:
    """The text of a source, with LF for each line end, and without look-alike or invisible characters."""
    if not is_text_source(source):
        raise wrong(TypeError, name, "a string, bytes, a pathlib.Path or an open file", source)
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            _check_length(os.fstat(file.fileno()).st_size)
            source = _read_all(file)
    elif hasattr(source, "read"):
        source = _read_all(source)
    _check_length(len(source))
    text = source if isinstance(source, str) else _decode(bytes(source))
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = _TERMINAL_CODE.sub("", text).rstrip("\x1a\0")
    if "np." in text:
        text = _NUMPY_SCALAR.sub(r"\1", text)
    return text if text.isascii() else _UNPLAIN.sub(lambda match: _PLAIN[ord(match[0])] or "", text)


def _read_all(file: IO[Any]) -> Any:
    """In pieces, so that an endless stream is refused too."""
    pieces = [file.read(1 << 20)]
    length = len(pieces[0])
    while pieces[-1]:
        _check_length(length)
        pieces.append(file.read(1 << 20))
        length += len(pieces[-1])
    return pieces[-1].join(pieces)


def _check_length(length: int) -> None:
    if length > MOST_TEXT:
        raise ValueError(
            f"the text is over the limit of {MOST_TEXT >> 20} MiB; verify() takes a larger tour as an array"
        )


def _decode(data: bytes) -> str:
    if data.startswith(_BINARY_STARTS):
        raise ValueError("this is a binary file, such as a workbook or a picture; save it as CSV or as text")
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if 4 * abs(even - odd) > len(head):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    # None of these takes an ASCII byte into another character, so a wrong choice garbles only words.
    for encoding in ("utf-8", "gb2312"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    data = data.removeprefix(codecs.BOM_UTF8)
    return data.decode("cp437" if _DOS_BOX_AROUND_A_CELL.search(data) else "cp1252", "replace")
