"""The pictures show the tour that they are given."""

import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

import knighttour as kt
from knighttour._output.drawing.colours import IN_COLOUR
from knighttour._output.drawing.scene import Scene
from knighttour._output.drawing.style import Style
from samples import HOLED_PATH, HOLES, PATH

TOUR = kt.verify(PATH)
HOLED = kt.verify(HOLED_PATH, kt.Board(4, 5, HOLES))
CELL = 64


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def drawn_path(svg, cell):
    """The squares under the corners of the coloured lines."""
    squares = []
    for line in elements(svg, "g[@fill='none']/{*}path"):
        x, y, *moves = map(float, re.findall(r"-?[0-9.]+", line.get("d")))
        assert squares[-1:] in ([], [(y // cell, x // cell)])
        squares[-1:] = [(y // cell, x // cell)]
        for right, down in zip(moves[::2], moves[1::2], strict=True):
            x, y = x + right, y + down
            squares.append((y // cell, x // cell))
    return squares


@pytest.mark.parametrize("animate", [False, True])
@pytest.mark.parametrize("tour", [TOUR, HOLED, kt.warnsdorff(30)])
def test_the_line_follows_the_tour(tour, animate):
    assert drawn_path(tour.to_svg(animate=animate), Scene(tour._subject(), Style()).cell) == tour.path


@pytest.mark.parametrize("first", [0, 1])
def test_each_number_is_on_its_square(first):
    texts = elements(HOLED.to_svg(first=first), "text")
    placed = {(float(text.get("y")) // CELL, float(text.get("x")) // CELL): text.text for text in texts}
    assert [placed[square] for square in HOLED_PATH] == [str(first + step) for step in range(17)]
    assert [placed[row, -1] for row in range(4)] == list("4321")
    assert "17" not in [text.text for text in elements(HOLED.to_svg(numbers=False), "text")]


def test_only_the_animation_moves_and_nothing_leaks_into_a_page():
    assert "<animate" not in TOUR.to_svg()
    svg = kt.solve(6, closed=True).to_svg(animate=True)
    assert len(elements(svg, "animateMotion")) == 1
    assert "closing move" in svg
    assert not re.search(r"<style|<script| id=|href", svg)
    for animation in elements(svg, "animate"):
        times = [float(time) for time in animation.get("keyTimes").split(";")]
        assert times == sorted(times)
        assert len(times) == len(animation.get("values").split(";"))


def test_a_notebook_is_not_flooded():
    assert TOUR._repr_svg_() == TOUR.to_svg()
    assert len(kt.solve(200)._repr_svg_()) < 300_000
    huge = kt.solve(201)
    assert huge._repr_svg_() is None
    assert len(repr(huge)) < 80
    with pytest.raises(ValueError, match="at most 40,000"):
        huge.to_svg(numbers=True)
    with pytest.raises(ValueError, match="at most 4,000,000"):
        kt.solve(2001).to_svg()


@pytest.mark.parametrize("options", [{"width": 0}, {"width": "9<"}, {"numbers": "yes"}, {"animate": None}])
def test_bad_options(options):
    with pytest.raises((ValueError, TypeError), match=next(iter(options))):
        TOUR.to_svg(**options)


def test_png(tmp_path):
    HOLED.save(tmp_path / "tour.png", numbers=False, holes=True)
    scene = Scene(HOLED._subject(), Style())
    with Image.open(tmp_path / "tour.png") as image:

        def colour(row, col):
            return image.getpixel((round((col + scene.left) * CELL), round((row + scene.top) * CELL)))

        assert colour(0.1, 0.1) == ImageColor.getrgb(IN_COLOUR.hole)
        assert colour(3.9, 0.1) == ImageColor.getrgb(IN_COLOUR.dark)
        for (row, col), stop in ((HOLED_PATH[0], 0), (HOLED_PATH[-1], -1)):
            assert colour(row + 0.5, col + 0.5) == ImageColor.getrgb(IN_COLOUR.line[stop])


def test_a_gif_has_a_frame_for_each_step(tmp_path):
    TOUR.save(tmp_path / "tour.gif", width=200)
    with Image.open(tmp_path / "tour.gif") as image:
        assert (image.n_frames, image.width) == (20, 200)


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.gif"])
@pytest.mark.parametrize("size", [(1, 1), (3, 200), (200, 3)])
def test_extreme_shapes(tmp_path, size, name):
    kt.solve(size).save(tmp_path / name, width=16, animate=name != "a.png")
    if name == "a.svg":
        assert ElementTree.parse(tmp_path / name).getroot().get("width") == "16"
    else:
        with Image.open(tmp_path / name) as image:
            assert image.width == 16


def test_without_pillow(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "knighttour._output.drawing.raster", raising=False)
    with pytest.raises(ImportError, match="Pillow"):
        TOUR.save(tmp_path / "tour.png")
    assert not list(tmp_path.iterdir())


def test_the_readmes_picture_is_current():
    """To renew it: knighttour solve --start g3 --closed --method warnsdorff -o docs/tour.svg"""
    saved = Path(__file__).parents[3] / "docs" / "tour.svg"
    assert saved.read_text() == kt.warnsdorff(8, "g3", closed=True).to_svg()
