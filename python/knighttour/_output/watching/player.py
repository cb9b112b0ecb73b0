"""Puts a recording, and the files beside this one, into a page that needs nothing else."""

from __future__ import annotations

import re
from html import escape

from knightcore.backtrack.estimation import estimate
from knightcore.backtrack.ties import Ties
from knightcore.runtime import Budget
from knighttour._output.browser import inlining
from knighttour._output.browser.still import as_image
from knighttour._output.drawing.scene import Scene
from knighttour._output.drawing.shapes import KNIGHT
from knighttour._output.drawing.style import Style
from knighttour._output.drawing.subject import any_walk
from knighttour._output.drawing.svg import draw_svg
from knighttour._output.figures import rounded, usual_times
from knighttour._output.watching.recording import Recording
from knighttour._output.watching.search import Search
from knighttour._validate.naming import how_many

_SCRIPTS = "timeline.js", "marks.js", "closeup.js", "chart.js", "story.js", "keys.js", "controls.js"
_APP = inlining.App("knighttour._output.watching", "player", _SCRIPTS)
_MOST_SQUARES_ESTIMATED = 100

# A letter for each code: a placement by each move, an undo, and a skip of each move.
_MOVE_LETTERS = "abcdefghijklmnopqrstuvwxyzàáâãäå"
_LETTERS = _MOVE_LETTERS + "-" * len(_MOVE_LETTERS) + _MOVE_LETTERS.upper()
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def page(recording: Recording) -> str:
    return inlining.page(recording.search.title, fragment(recording))


def fragment(recording: Recording) -> str:
    search, ending = recording.search, _ending(recording)
    texts = {"rule": search.rule, "ending": ending}
    return _APP.fragment(search.title, _data(recording), texts, _still(recording, ending))


def _still(recording: Recording, ending: str) -> str:
    """The last walk, for where the player cannot run."""
    search, board = recording.search, recording.search.board
    walk = [divmod(square, board.cols) for square in recording.walk] or [search.start]
    return (
        f"<p><b>{escape(search.title)}</b><br>{escape(ending)}</p>"
        f"{as_image(draw_svg(Scene(any_walk(board, walk), Style())))}"
        "<p>This is where the trace ends. To play it, open the file in a web browser, "
        "or in a notebook run the cell again.</p>"
    )


def _data(recording: Recording) -> dict[str, object]:
    search, board = recording.search, recording.search.board
    return {
        **inlining.board_data(board),
        "start": search.start[0] * board.cols + search.start[1],
        "closed": search.closed,
        "moves": search.moves,
        "method": search.method,
        "tiesByOrder": search.method != "warnsdorff" or search.ties is Ties.ORDER,
        "letters": _MOVE_LETTERS[: len(search.moves)],
        "events": recording.codes.decode().translate(_LETTERS),
        "ending": recording.ending,
        "sound": recording.sound,
        "dooms": {f"{step}:{square}": reason._asdict() for (step, square), reason in recording.dooms.items()},
        "noTour": search.no_tour,
        "knight": KNIGHT if board._core.is_knight else None,
    }


def _ending(recording: Recording) -> str:
    search = recording.search
    placements = how_many(recording.placements, "placement")
    if recording.ending == "tour":
        return f"The search finds a tour in {placements}."
    if recording.ending == "no tour":
        return f"{search.no_tour}. The search ends after {placements}."
    sentences = [f"{search.no_tour}."] if recording.has_no_tour else []
    is_doomed = any((step, square) in recording.dooms for step, square in enumerate(recording.walk[1:], 2))
    sentences.append(
        f"This trace was cut off after {placements}{', before the search recovers' * is_doomed}."
    )
    if search.method == "literal" and len(search.board) <= _MOST_SQUARES_ESTIMATED:
        sentences.append(_whole_search(search))
    return " ".join(sentences)


def _whole_search(search: Search) -> str:
    placements, error = estimate(search.problem(), search.moves, Budget(), 0)
    figure = f"{'at least' if error > 1 else 'about'} {rounded(placements)}" if error else f"{placements:,}"
    words = f"The whole search makes {figure} placements, which takes roughly {usual_times(placements)}."
    return re.sub(r"e(\d+)", lambda power: f"\xa0×\xa010{power[1].translate(_SUPERSCRIPTS)}", words)
