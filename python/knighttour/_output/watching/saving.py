"""The limits of each format for a trace. They are checked before any long work."""

from __future__ import annotations

from knighttour._output.drawing.style import as_style
from knighttour._output.watching import player
from knighttour._output.watching.recording import record
from knighttour._output.watching.search import ACTIONS, Search
from knighttour._validate.naming import option

MOST_PLACEMENTS_PLAYED = 1_000_000
MOST_SQUARES_PLAYED = 40_000
MOST_EVENTS_FILMED = 1000
MOST_SQUARES_FILMED = 400


def encoded(search: Search, format: str, width: int | None) -> bytes:
    if format == "html":
        if width is not None:
            raise ValueError(f"{option('width=')} is for a GIF: the player fits its window")
        _check_playable(search)
        return player.page(record(search)).encode()

    from knighttour._output.watching.film import film

    style = as_style({"width": width})
    _check_filmable(search)
    return film(record(search), style)


def for_notebook(search: Search) -> str | None:
    try:
        _check_playable(search)
    except ValueError:
        return None
    return player.fragment(record(search))


def _check_playable(search: Search) -> None:
    _check_area(search, MOST_SQUARES_PLAYED, "the player")
    if search.max_placements is None or search.max_placements > MOST_PLACEMENTS_PLAYED:
        raise ValueError(
            f"the player holds at most {MOST_PLACEMENTS_PLAYED:,} placements: "
            f"give a {option('max_placements')} of that or less"
        )


def _check_filmable(search: Search) -> None:
    _check_area(search, MOST_SQUARES_FILMED, "a GIF of a search")
    if search.max_placements is None:
        raise ValueError(f"a GIF needs a trace with an end: give {option('max_placements')}")
    actions = []
    for batch in search.batches():
        actions += [ACTIONS[code] for code in batch[::4]]
        if len(actions) > MOST_EVENTS_FILMED:
            raise ValueError(
                f"a GIF shows at most {MOST_EVENTS_FILMED:,} events: give a {option('max_placements')} of "
                f"{actions[:MOST_EVENTS_FILMED].count('place')} or less, or save the player as .html"
            )


def _check_area(search: Search, most: int, what: str) -> None:
    area = search.board.rows * search.board.cols
    if area > most:
        raise ValueError(f"{what} has a board of at most {most:,} squares, not {area:,}")
