"""Writes a file in such a way that a failure leaves the old one whole."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from knighttour._validate.arguments import wrong


def as_path(path: object) -> str:
    if not isinstance(path, (str, bytes, os.PathLike)):
        raise wrong(TypeError, "path", "a file's name or a pathlib.Path", path)
    return os.fsdecode(path)


@contextmanager
def replacing(path: str) -> Iterator[BinaryIO]:
    """A file beside `path`, which takes its place once it is complete."""
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if (mode is not None and not stat.S_ISREG(mode)) or path in ("/dev/stdout", "/dev/stderr"):
        with open(path, "ab") as file:  # A pipe or a device must stay what it is.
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
