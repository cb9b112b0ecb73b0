"""The Trace value: a search that can be run again and again, and its events."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple, NoReturn

from knighttour._output.files import Target, save
from knighttour._output.saving import TRACE_FORMATS
from knighttour._output.watching.search import ACTIONS, Search
from knighttour._validate.naming import how_many
from knighttour._validate.squares import Square


class Event(NamedTuple):
    """One thing that a search does. `step` is the number that the square gets or loses, from 1.

    `action` is "place", "undo", or "skip" for a move that the pruned search proves hopeless.

    >>> next(iter(trace(8, "a1")))
    Event(action='place', square=(7, 0), step=1)
    """

    action: str
    square: Square
    step: int


Event.__module__ = "knighttour"


class Trace:
    """What `trace` returns. Iterating it runs the search afresh, in constant memory, and yields its events.

    In Jupyter it shows the player, or only its repr if it is beyond the limits of `save`.

    >>> [event.action for event in trace(3, "b2")]
    ['place', 'undo']
    """

    __module__ = "knighttour"
    __slots__ = ("_search",)

    _search: Search

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("a Trace comes from trace()")

    def __iter__(self) -> Iterator[Event]:
        return chain.from_iterable(map(_as_events, self._search.batches()))

    def save(self, path: Target, *, format: str | None = None, width: int | None = None) -> None:
        """Write the trace to a path or an open file. If that fails, a file at the path stays whole.

        `format` is "html" or "gif". By default the suffix names it. The HTML is a player that works offline,
        for up to a million placements and 40,000 squares. A GIF shows up to 1,000 events on up to 400
        squares, is `width` pixels wide, and needs the `image` extra. Beyond these limits, or with
        `max_placements=None`, it raises ValueError at once.

        For the literal search on up to 100 squares, the player also estimates the whole search. Its times
        suppose 4 million placements a second in Python, and 100 million in C.

        >>> trace(5, max_placements=500).save("search.html")
        """
        save(path, format, TRACE_FORMATS, lambda chosen: [self._encoded(chosen, width)])

    def _encoded(self, format: str, width: int | None = None) -> bytes:
        from knighttour._output.watching.saving import encoded

        return encoded(self._search, format, width)

    def _repr_html_(self) -> str | None:
        """Jupyter shows the player, or with None the repr."""
        from knighttour._output.watching.saving import for_notebook

        return for_notebook(self._search)

    def __repr__(self) -> str:
        limit = self._search.max_placements
        bound = "with no limit" if limit is None else f"up to {how_many(limit, 'placement')}"
        return f"<Trace: {self._search.title}, {bound}>"


def new_trace(search: Search) -> Trace:
    trace = Trace.__new__(Trace)
    trace._search = search
    return trace


def _as_events(batch: memoryview) -> Iterator[Event]:
    """No Python code runs for each event, not even the named tuple's constructor."""
    codes, rows, cols, steps = (batch[field::4].tolist() for field in range(4))
    fields = zip(map(ACTIONS.__getitem__, codes), zip(rows, cols, strict=True), steps, strict=True)
    return map(tuple.__new__, repeat(Event), fields)
