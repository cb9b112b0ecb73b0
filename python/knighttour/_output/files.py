"""Writes a file in such a way that a failure leaves the old one whole."""

from __future__ import annotations

import errno
import os
import re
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
