"""Puts a recording, and the files beside this one, into a page that needs nothing else."""

from __future__ import annotations

from decimal import Decimal

from knightcore.backtrack.estimation import estimate
from knightcore.runtime import Budget
from knighttour._output.browser import inlining
from knighttour._output.drawing.shapes import KNIGHT
from knighttour._output.watching.recording import Recording

_SCRIPTS = "timeline.js", "marks.js", "chart.js", "story.js", "controls.js"
_APP = inlining.App("knighttour._output.watching", "player", _SCRIPTS)
_MOST_SQUARES_ESTIMATED = 100

# A letter for each code: a placement by each move, an undo, and a skip of each move.
_MOVE_LETTERS = "abcdefghijklmnopqrstuvwxyzàáâãäå"
_LETTERS = _MOVE_LETTERS + "-" * len(_MOVE_LETTERS) + _MOVE_LETTERS.upper()


def page(recording: Recording) -> str:
    return inlining.page(recording.search.title, fragment(recording))


def fragment(recording: Recording) -> str:
    return _APP.fragment(recording.search.title, _data(recording), {"rule": recording.search.rule})


def _data(recording: Recording) -> dict[str, object]:
    search, board = recording.search, recording.search.board
    return {
        **inlining.board_data(board),
        "start": search.start[0] * board.cols + search.start[1],
        "closed": search.closed,
        "moves": search.moves,
        "method": search.method,
        "letters": _MOVE_LETTERS[: len(search.moves)],
        "events": recording.codes.decode().translate(_LETTERS),
        "ending": recording.ending,
        "sound": recording.sound,
        "dooms": {f"{step}:{square}": reason._asdict() for (step, square), reason in recording.dooms.items()},
        "whole": _whole_search(recording),
        "knight": KNIGHT if board._core.is_knight else None,
    }


def _whole_search(recording: Recording) -> str:
    """How many placements a literal search that was cut off would make in all, where that is quickly told."""
    search = recording.search
    if (recording.ending, search.method) != ("cut off", "literal") or len(
        search.board
    ) > _MOST_SQUARES_ESTIMATED:
        return ""
    placements, error = estimate(search.problem(), search.moves, Budget(), 0)
    if not error:
        return f"{placements:,}"
    digits, _, power = f"{Decimal(placements):.0e}".partition("e+")
    return f"roughly {digits} × 10{power.translate(str.maketrans('0123456789', '⁰¹²³⁴⁵⁶⁷⁸⁹'))}"
