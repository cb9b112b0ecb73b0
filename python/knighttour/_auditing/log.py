"""Feeds a log to the replay, a piece at a time, and decides when to stop waiting for more."""

from __future__ import annotations

import os
import time
from array import array
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain, islice
from typing import Any, NamedTuple

from knightcore.replay import LARGEST, Replay, Scanner
from knighttour._auditing.streams import decoded, is_live, pieces_of, whole_lines
from knighttour._reading.source import is_text_source, read_text
from knighttour._validate.arguments import integer_or_none, is_ordered, wrong

MOST_OTHER_TEXT = 64 << 20  # Characters in a row without a placement.

# The seconds for which a running program is waited for, in all.
WAIT_FOR_FIRST = 30.0  # Somebody may be typing its input.
WAIT_FOR_MORE = 10.0
WAIT_PER_PLACEMENT = 1e-4  # So one that makes 10,000 placements a second is never cut short.
WAIT_AFTER_WRONG = 2.0

_TRIPLES_AT_ONCE = 1024
_PLACEMENT_BYTES = 24


class Stop(Enum):
    END = auto()
    CUT = auto()  # The end, in a line that may lack a digit, and was left out.
    LIMIT = auto()
    SLOW = auto()
    OTHER_TEXT = auto()
    INTERRUPT = auto()


class Reading(NamedTuple):
    stop: Stop
    passed_over: int = 0  # Lines that look somewhat like a placement.


def feed(replay: Replay, log: Any, cols: int) -> Reading:
    if isinstance(log, os.PathLike):
        with open(log, "rb") as file:
            return feed(replay, file, cols)
    if is_text_source(log):
        scanner = Scanner()
        return Reading(_feed_text(replay, scanner, log, cols), scanner.passed_over)
    if not is_ordered(log):
        raise wrong(TypeError, "log", "text, a pathlib.Path, an open file, or (step, row, col) triples", log)
    return Reading(_feed_triples(replay, iter(log)))


def _feed_text(replay: Replay, scanner: Scanner, source: Any, cols: int) -> Stop:
    patience = _Patience(replay) if is_live(source) else None
    other_text = 0
    for text in whole_lines(decoded(pieces_of(source, replay.wanted))):
        placements = scanner.scan(read_text(text, "log").encode("ascii", "replace"))
        if scanner.may_be_cut and _may_lack_a_digit(placements, cols):
            replay.feed(placements[:-_PLACEMENT_BYTES])
            placements = placements[-_PLACEMENT_BYTES:]
            if replay.wanted() and (replay.is_wrong or not replay.accepts(*array("q", placements))):
                return Stop.CUT
        replay.feed(placements)
        other_text = 0 if placements else other_text + len(text)
        if not replay.wanted():
            return Stop.LIMIT
        if other_text > MOST_OTHER_TEXT:
            return Stop.OTHER_TEXT
        if patience and patience.has_run_out():
            return Stop.SLOW
    return Stop.END


def _may_lack_a_digit(placements: bytes, cols: int) -> bool:
    """Whether the last column could be the beginning of another column of the board."""
    return 0 < 10 * array("q", placements[-_PLACEMENT_BYTES:])[-1] < cols


class _Patience:
    """The clock starts afresh at the first placement, and again at the first wrong one."""

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._stage = False, False
        self._since = time.monotonic()
        self._count_then = 0

    def has_run_out(self) -> bool:
        count, is_wrong = self._replay.survey.count, self._replay.is_wrong
        if self._stage != (count > 0, is_wrong):
            self._stage, self._since, self._count_then = (count > 0, is_wrong), time.monotonic(), count
        allowed = WAIT_AFTER_WRONG if is_wrong else WAIT_FOR_MORE if count else WAIT_FOR_FIRST
        return time.monotonic() - self._since > allowed + WAIT_PER_PLACEMENT * (count - self._count_then)


def _feed_triples(replay: Replay, triples: Iterator[Any]) -> Stop:
    while replay.wanted():
        some = islice(triples, min(replay.wanted(), _TRIPLES_AT_ONCE))
        batch = array("q", chain.from_iterable(map(_as_triple, some)))
        if not batch:
            return Stop.END
        replay.feed(batch.tobytes())
    return Stop.LIMIT


def _as_triple(item: Any) -> Iterable[int]:
    if type(item) is tuple and len(item) == 3:  # The usual case, by a shorter way.
        step, row, col = item
        if type(step) is type(row) is type(col) is int and abs(step) + abs(row) + abs(col) < LARGEST:
            return item
    values = list(islice(item, 4)) if is_ordered(item) else []
    numbers = [number for number in map(integer_or_none, values) if number is not None]
    if not len(values) == len(numbers) == 3:
        raise wrong(TypeError, "each placement of log", "three integers, (step, row, col)", item)
    return [max(-LARGEST, min(number, LARGEST)) for number in numbers]
