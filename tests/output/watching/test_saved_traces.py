"""The player's file and the GIF, as far as they can be judged without a browser."""

import re

import pytest
from PIL import Image, ImageSequence

import knighttour as kt


def test_the_player_needs_nothing_else(tmp_path):
    kt.trace(5).save(tmp_path / "search.htm")
    page = (tmp_path / "search.htm").read_text("utf-8")
    assert page.startswith("<!DOCTYPE html>")
    assert kt.trace(5)._repr_html_() in page
    assert not re.search(r"https?:|src=(?!.data:)|@import|url\(| id=", page)


@pytest.mark.parametrize(
    ("trace", "ending"),
    [
        (kt.trace(5), "The search finds a tour in 182 placements."),
        (kt.trace(3, "b2"), "There is no tour from b2. The search ends after 1 placement."),
        (kt.trace(5, "c4"), "There is no tour from c4. This trace was cut off after 10,000 placements. The"),
        (kt.trace(5, closed=True, max_placements=9), "There is no closed tour from a5."),
        (kt.trace(5, max_placements=9), "after 9 placements. The whole search makes 182 placements, which"),
        (kt.trace(5, max_placements=12), "after 12 placements, before the search recovers."),
        (kt.trace(8), "× 10¹⁶ placements, which takes roughly 130 years in Python or 5."),
    ],
)
def test_how_it_ends(trace, ending):
    assert ending in trace._repr_html_().replace("\xa0", " ")


@pytest.mark.parametrize(
    ("trace", "name", "message"),
    [
        (kt.trace(8, max_placements=None), "a.html", "at most 1,000,000 placements"),
        (kt.trace(8, max_placements=1_000_001), "a.html", "at most 1,000,000 placements"),
        (kt.trace(201), "a.html", "at most 40,000 squares"),
        (kt.trace(8, max_placements=None), "a.gif", "max_placements"),
        (kt.trace(8, max_placements=10**15), "a.gif", "at most 1,000 events"),
        (kt.trace(21, max_placements=5), "a.gif", "at most 400 squares"),
        (kt.trace(5), "a.svg", ".html .gif"),
    ],
)
def test_past_a_limit_nothing_is_written(tmp_path, trace, name, message):
    with pytest.raises(ValueError, match=message):
        trace.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_notebook_shows_the_repr_of_what_it_cannot_play():
    endless = kt.trace(8, max_placements=None)
    assert endless._repr_html_() is None
    assert repr(endless) == "<Trace: Backtracking on 8x8 from a8, with no limit>"


@pytest.mark.parametrize(
    "trace",
    [kt.trace(5, max_placements=18), kt.trace((3, 4), method="pruned"), kt.trace(3, "b2"), kt.trace(1)],
    ids=repr,
)
def test_a_gif_has_a_frame_for_each_event(tmp_path, trace):
    trace.save(tmp_path / "search.gif", width=160)
    with Image.open(tmp_path / "search.gif") as image:
        assert (image.n_frames, image.width) == (len(list(trace)), 160)


def test_a_gif_shows_the_doom_from_its_move_on(tmp_path):
    def is_doomed(frame):
        return any(red > 150 and green < 90 for _, (red, green, _) in frame.convert("RGB").getcolors())

    kt.trace(5, max_placements=14).save(tmp_path / "search.gif", width=200)
    with Image.open(tmp_path / "search.gif") as image:
        assert [is_doomed(frame) for frame in ImageSequence.Iterator(image)] == [False] * 11 + [True] * 3


def test_a_gif_makes_room_for_the_rule_of_another_piece(tmp_path):
    def height(piece):
        kt.trace(kt.Board(4, piece=piece), max_placements=2).save(tmp_path / "search.gif", width=200)
        with Image.open(tmp_path / "search.gif") as image:
            return image.height

    assert height("knight") < height("king") < height([(1, 2), (1, 3), (2, 3), (2, 4)])
