"""Where every `save` writes: to a path, so that a failure leaves the old file whole, or to an open file."""

from __future__ import annotations

import codecs
import errno
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, Protocol

from knighttour._output.saving import BINARY_FORMATS, format_of
from knighttour._validate.arguments import wrong


class Writable(Protocol):
    """An open file, for text or for bytes."""

    def write(self, content: Any, /) -> object: ...


Target = str | os.PathLike[str] | Writable


def save(
    target: object, format: object, formats: Sequence[str], encode: Callable[[str], Iterable[bytes]]
) -> None:
    """`encode` gives the content for one of `formats`. Text is UTF-8, in pieces of whole characters."""
    if isinstance(target, (str, bytes, os.PathLike)):
        path = os.fsdecode(target)
        pieces = encode(format_of(path, format, formats))
        with replacing(path) as file:
            file.writelines(pieces)
    elif hasattr(target, "write"):
        chosen = _format_for_open_file(target, format, formats)
        _check_kind(target, chosen)
        _write_to_open_file(target, chosen, encode(chosen))
    else:
        raise wrong(TypeError, "path", "a file's name, a pathlib.Path or an open file", target)


def _format_for_open_file(file: object, format: object, formats: Sequence[str]) -> str:
    if format is not None:
        return format_of("", format, formats)
    try:
        return format_of(os.fsdecode(getattr(file, "name", "")), None, formats)
    except (TypeError, ValueError):  # The name may also be None, or a descriptor.
        raise ValueError(f"this open file needs format=, one of {', '.join(map(repr, formats))}") from None


def _check_kind(file: Any, format: str) -> None:
    if format in BINARY_FORMATS and not _takes(file, b""):
        raise TypeError(
            f"a {format.upper()} needs a binary file, but this one takes text: "
            "open it with 'wb', or use io.BytesIO or sys.stdout.buffer"
        )


def _write_to_open_file(file: Any, format: str, pieces: Iterable[bytes]) -> None:
    """The file stays open, and a text file ends lines in its own way."""
    as_text = format not in BINARY_FORMATS and _takes(file, "")
    for piece in pieces:
        file.write(_text_for(file, piece, format) if as_text else piece)
    if hasattr(file, "flush"):
        file.flush()


def _takes(file: Writable, nothing: str | bytes) -> bool:
    """Neither class nor mode tells text from bytes in wrappers such as those of tempfile and gzip."""
    try:
        file.write(nothing)
    except TypeError:
        return False
    return True


def _text_for(file: object, piece: bytes, format: str) -> str:
    """A browser would misread an SVG or a page in a legacy encoding, which is the default on Windows."""
    encoding = getattr(file, "encoding", None) or "utf-8"
    if not piece.isascii() and not codecs.lookup(encoding).name.startswith("utf"):
        raise ValueError(
            f"this {format.upper()} must be UTF-8, but the file is {encoding}: "
            "open it with encoding='utf-8', or with 'wb'"
        )
    return piece.decode()


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file beside `path`, which takes its place once it is complete."""
    if os.path.basename(path) in ("", os.curdir, os.pardir):
        raise IsADirectoryError(errno.EISDIR, "This names a folder, not a file", path)
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and (not stat.S_ISREG(mode) or _is_open_descriptor(path)):
        with open(path, "ab") as file:  # A pipe, a device or a redirected stream must stay what it is.
            yield file
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".knighttour-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.remove(draft)
        if isinstance(error, OSError) and error.filename in (draft, None) and error.errno:
            raise OSError(error.errno, error.strerror, path) from None
        raise


def _is_open_descriptor(path: str) -> bool:
    """Whether the path is, or links to, a name such as /dev/fd/1. It must lead to a file."""
    while True:
        folder = os.path.realpath(os.path.dirname(path))
        if re.fullmatch(r"/dev/fd|/proc/.+/fd", folder):
            return True
        if not os.path.islink(path):
            return False
        path = os.path.join(folder, os.readlink(path))
