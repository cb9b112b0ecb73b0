"""What a printer or a pen plotter makes of a picture."""

import random
import re
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import knighttour as kt
from knighttour._output.drawing import scene
from knighttour._output.drawing.silhouette import silhouette

PLOTTED = {"theme": "line", "colours": {"paper": "none"}}
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def strokes(svg):
    """The squares under the corners of each path."""
    root = ElementTree.fromstring(svg)
    paths = [re.findall(r"-?[0-9.]+", path.get("d")) for path in root.findall(".//{*}path")]
    corners = [np.array(path, float).reshape(-1, 2).cumsum(0)[:, ::-1] for path in paths]
    cell = 2 * min(path.min() for path in corners)
    return [list(map(tuple, (path // cell).tolist())) for path in corners]


@pytest.mark.parametrize(("side", "closed"), [(5, False), (8, True), (150, True)])
def test_a_line_in_one_colour_is_one_path(side, closed):
    tour = kt.solve(side, closed=closed)
    assert strokes(tour.to_svg(**PLOTTED)) == [tour.path + tour.path[:closed]]


def test_a_huge_line_is_cut_for_viewers(monkeypatch):
    monkeypatch.setattr(scene, "_MOST_MOVES_UNBROKEN", 10_000)
    tour = kt.solve(110, closed=True)
    first, second = strokes(tour.to_svg(**PLOTTED))
    assert first + second[1:] == tour.path + tour.path[:1]


@pytest.mark.parametrize("suffix", ["png", "gif"])
def test_the_line_closes_in_pixels_too(tmp_path, suffix):
    tour = kt.solve(kt.Board(3, 3, ["b2"]))
    grey = greys(kt.draw(tour, theme="line"), tmp_path / f"a.{suffix}")
    assert grey(*np.mean([tour[0], tour[-1]], axis=0) + 0.5) < 64


def outside(holes, rows, cols):
    """By the definition, square by square."""
    around = list(product((-1, 0, 1), repeat=2))
    found = {
        (row, col)
        for row, col in holes
        if row in (0, rows - 1) or col in (0, cols - 1) or all((row + r, col + c) in holes for r, c in around)
    }
    while more := {(row + r, col + c) for row, col in found for r, c in SIDES} & holes - found:
        found |= more
    return found


def test_the_outside_is_what_reaches_the_edge_or_is_wide():
    for seed in range(300):
        draw = random.Random(seed)
        rows, cols, share = draw.randint(1, 12), draw.randint(1, 12), draw.random()
        squares = list(product(range(rows), range(cols)))
        inner = [(row, col) for row, col in squares if 0 < row < rows - 1 and 0 < col < cols - 1]
        holes = {square for square in (squares if seed % 2 else inner) if draw.random() < share}
        blank = outside(holes, rows, cols)
        flags = bytes(square not in holes for square in squares)
        assert silhouette(flags, cols) == bytes(square not in blank for square in squares), seed


def greys(picture, file):
    """A function from a place on the board, in squares, to its grey in the last frame."""
    picture.save(file)
    with Image.open(file) as image:
        image.seek(image.n_frames - 1)
        pixels = np.asarray(image.convert("L")).astype(int)
    left, top = map(float, ElementTree.fromstring(picture.to_svg()).get("viewBox").split()[:2])
    return lambda row, col: pixels[int(row * 64 - top), int(col * 64 - left)]


@pytest.mark.parametrize("theme", ["print", "colour"])
def test_the_outside_is_white_and_a_line_shows_on_a_hole(tmp_path, theme):
    grey = greys(kt.draw([(2, 1), (3, 3)], kt.Board(5, 5, [(0, 0), (2, 2)]), theme=theme), tmp_path / "a.png")
    assert grey(0.5, 0.5) == grey(0, 0.5) == 255
    assert min(grey(0.99, 0.5), grey(1, 0.5)) < 190
    assert grey(2.85, 2.2) + 80 < grey(2.2, 2.8) < 210


@pytest.mark.parametrize("options", [{"holes": True}, {"colours": {"hole": "grey"}}])
def test_holes_that_are_asked_for_are_all_shaded(tmp_path, options):
    assert (
        greys(kt.draw(kt.Board(5, 5, [(0, 0)]), theme="print", **options), tmp_path / "a.png")(0.5, 0.5) < 200
    )
