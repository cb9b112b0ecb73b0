"""A recording as a GIF, with a frame for each event. The marks are those of the player."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from knightcore.runtime import require_memory
from knighttour._output.drawing.gif import encode_gif
from knighttour._output.drawing.lettering import wrapped
from knighttour._output.drawing.raster import Canvas
from knighttour._output.drawing.scene import Scene
from knighttour._output.drawing.shapes import (
    Disc,
    Point,
    Polygon,
    Shape,
    Strokes,
    Text,
    cross,
    dashes,
    diamond,
)
from knighttour._output.drawing.style import Style
from knighttour._output.drawing.subject import bare_board
from knighttour._output.watching.reasons import Reason
from knighttour._output.watching.recording import Recording
from knighttour._output.watching.search import ACTIONS
from knighttour._validate.squares import Square, square_name

if TYPE_CHECKING:
    from PIL.Image import Image

_SOUND, _DOOMED, _WARNING = "#165cbe", "#b8430a", "#ffd84d"
_LINES_OF_TEXT = 4
_LINE_SPACING = 1.4  # In font sizes,
_NARROWEST_TEXT = 25  # as is this.
_RADIUS = 0.28

# In milliseconds.
_WHOLE_FILM = 30_000
_SHORTEST_FRAME, _LONGEST_FRAME = 60, 400
_TIME_TO_READ = 1600
_LAST_FRAME = 3000


class _Moment(NamedTuple):
    walk: tuple[Square, ...]
    failed: tuple[Square, ...]  # The moves from its last square that were taken back or skipped.
    sound: int  # How much of it is not doomed.
    reason: Reason | None
    words: str
    is_news: bool


def film(recording: Recording, style: Style) -> bytes:
    scene = Scene(bare_board(recording.search.board), style)
    scene.width = max(scene.width, _NARROWEST_TEXT * scene.font)
    text_top = scene.height - scene.top + 0.1 * scene.font  # Below the legend, which may state the rule.
    scene.height += _LINES_OF_TEXT * _LINE_SPACING * scene.font
    moments = list(_moments(recording))
    width, height = scene.pixels()
    require_memory(2 * len(moments) * width * height)
    canvas = Canvas(scene, most_zoom=2)

    def frame(moment: _Moment) -> Image:
        return canvas.finished([*_marks(moment, scene), *_caption(moment, scene, text_top)])

    usual = 10 * (min(max(_WHOLE_FILM // len(moments), _SHORTEST_FRAME), _LONGEST_FRAME) // 10)
    delays = [_TIME_TO_READ if moment.is_news else usual for moment in moments[:-1]]
    most_colourful = max(moments, key=lambda moment: (_kinds_of_mark(moment), len(moment.walk)))
    return encode_gif(map(frame, moments), [*delays, _LAST_FRAME], frame(most_colourful))


def _kinds_of_mark(moment: _Moment) -> int:
    has_signs = moment.reason is not None and bool(moment.reason.squares)
    return (moment.sound > 0) + (moment.sound < len(moment.walk)) + has_signs


def _moments(recording: Recording) -> Iterator[_Moment]:
    board = recording.search.board
    walk: list[Square] = []
    failed: list[list[Square]] = [[]]
    placements = doomed_at = placements_before = 0  # The step of the doom is 0 while there is none.
    reason = None
    events = (event for batch in recording.search.batches() for event in zip(*[iter(batch)] * 4, strict=True))
    for number, (code, row, col, step) in enumerate(events, 1):
        action, name = ACTIONS[code], square_name((row, col), board.rows)
        is_news = False
        if not doomed_at:
            reason = recording.dooms.get((step, row * board.cols + col))
            is_news = reason is not None
            if is_news and action == "place":
                doomed_at, placements_before = step, placements
        if action == "place":
            placements += 1
            walk.append((row, col))
            failed.append([])
        else:
            del walk[step - 1 :], failed[step:]
            failed[-1].append((row, col))

        wasted = f"{placements - placements_before:,} wasted"
        if reason is None:
            outlook = "The walk can still be completed." if len(walk) <= recording.sound else ""
        elif not doomed_at:
            outlook = f"Skip {name}: {reason.after('it would leave')}."
        elif doomed_at <= len(walk):
            outlook = f"{_doom(recording, doomed_at, reason)}. {wasted}."
        else:
            outlook, doomed_at, is_news = f"Recovered, with {wasted}.", 0, True
        if number == len(recording.codes):
            outlook = _ending(recording, outlook)
        words = f"Placements: {placements:,}   Taken back: {placements - len(walk):,}\n{outlook}"
        sound = doomed_at - 1 if doomed_at else len(walk)
        yield _Moment(tuple(walk), tuple(failed[-1]) if walk else (), sound, reason, words, is_news)


def _doom(recording: Recording, step: int, reason: Reason) -> str:
    if step == 1:
        return f"{recording.search.no_tour}: {reason.after('that start leaves')}"
    return f"Doomed by step {step}: {reason.after('it left')}"


def _ending(recording: Recording, outlook: str) -> str:
    endings = {
        "tour": "That is a tour!",
        "no tour": f"{recording.search.no_tour}.",
        "cut off": f"Cut off here. {outlook}",
    }
    return endings[recording.ending]


def _centre(square: Square) -> Point:
    return square[1] + 0.5, square[0] + 0.5


def _marks(moment: _Moment, scene: Scene) -> Iterator[Shape]:
    ink, paper = scene.palette.ink, scene.palette.ground
    centres = [_centre(square) for square in moment.walk]
    for step, move in enumerate(pairwise(centres), 1):
        yield Strokes([move], _SOUND, 0.06) if step < moment.sound else dashes(*move, 9, _DOOMED, 0.05)
    for step, centre in enumerate(centres):
        is_knight, is_wasted = step == len(centres) - 1, step > moment.sound
        if step == moment.sound:
            yield diamond(centre, 0.62 if is_knight else 0.48, _DOOMED, paper, 0.04)
        elif not is_knight:
            yield Disc(centre, _RADIUS, paper, _DOOMED, 0.04) if is_wasted else Disc(centre, _RADIUS, _SOUND)
        if is_knight:
            yield from scene.piece(centre)
        else:
            yield Text(centre, str(step + 1), 0.3, ink if is_wasted else paper)
    for square in moment.failed:
        yield cross(_centre(square), 0.18, ink, 0.09)
    for index in moment.reason.squares if moment.reason else ():
        row, col = divmod(index, scene.cols)
        x, y = col + 0.76, row + 0.22
        yield Polygon([(x, y - 0.21), (x + 0.23, y + 0.18), (x - 0.23, y + 0.18)], _WARNING, ink, 0.03)
        yield Text((x, y + 0.05), "!", 0.26, ink, bold=True)


def _caption(moment: _Moment, scene: Scene, top: float) -> Iterator[Shape]:
    font = scene.font
    lines = wrapped(moment.words, (scene.width - scene.left) / font)
    for number, line in enumerate(lines[:_LINES_OF_TEXT]):
        yield Text((0, top + _LINE_SPACING * font * number), line, font, scene.palette.ink, "start")
