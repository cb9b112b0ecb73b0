"""Runs a command, and turns every failure into one message and an exit status."""

from __future__ import annotations

import errno
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

from knighttour._cli.parser import build_parser
from knighttour._cli.signals import orderly_termination
from knighttour._cli.terminal import note
from knighttour._errors import GaveUpError, InvalidTourError, NoTourError
from knighttour._validate.naming import at_command_line

DONE, NO_TOUR, BAD_INPUT, GAVE_UP, INTERRUPTED = 0, 1, 2, 3, 130

_TAKES_MARKS_OR_MOVES = ("--order", "--start", "--end", "--prefix", "--free", "--hole")


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        try:
            options = build_parser().parse_args(_joined(sys.argv[1:] if arguments is None else arguments))
            with at_command_line(), orderly_termination():
                status: int | None = options.run(options)
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except InvalidTourError as error:
        return _fail(f"invalid tour: {error}", NO_TOUR)
    except NoTourError as error:
        return _fail(str(error), NO_TOUR)
    except GaveUpError as error:
        return _fail(str(error), GAVE_UP)
    except MemoryError as error:
        return _fail(f"out of memory: {error}".removesuffix(": "), GAVE_UP)
    except OSError as error:
        if error.filename is None:
            _abandon_output()
        if _is_closed_pipe(error):
            return DONE
        place = "" if error.filename is None else f"{error.filename}: "
        return _fail(f"{place}{error.strerror or error}", BAD_INPUT)
    except (ValueError, TypeError, ImportError) as error:
        return _fail(str(error), BAD_INPUT)
    return status or DONE


def _joined(arguments: Sequence[str]) -> list[str]:
    """argparse takes a value such as `-2,1` or `-*` for an option, unless = joins it to its own."""
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in _TAKES_MARKS_OR_MOVES and re.match(r"-[^-A-Za-z]", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _fail(message: str, status: int) -> int:
    note(f"knighttour: {message}")
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports it as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or on_windows


def _abandon_output() -> None:
    """Python flushes standard output once more as it exits, and would report the failure again."""
    with suppress(AttributeError, OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
