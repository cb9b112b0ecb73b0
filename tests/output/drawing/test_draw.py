"""Pictures of walks, faults, puzzles and labels, in each format."""

import doctest
import pickle
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import knighttour as kt
from knighttour._output.drawing.colours import IN_COLOUR

DOCS = Path(__file__).parents[3] / "docs"
CELL = 64
TOUR = kt.backtrack((3, 4))
MARKUP = ["<b>&amp;", "]]>", "$x^2$", "\\frac{", "'\"é"]


def elements(picture, tag):
    return ElementTree.fromstring(picture.to_svg()).findall(f".//{{*}}{tag}")


def texts(picture):
    return [text.text for text in elements(picture, "text")]


def texts_by_square(picture):
    return {(float(t.get("y")) // CELL, float(t.get("x")) // CELL): t.text for t in elements(picture, "text")}


def marked_squares(picture):
    """Those under a fault's diamond. The last diamond is the legend's."""
    diamonds = [shape for shape in elements(picture, "polygon") if shape.get("fill") == IN_COLOUR.fault]
    centres = [np.array(shape.get("points").split(), float).reshape(4, 2).mean(0) for shape in diamonds[1:]]
    return [(y // CELL, x // CELL) for x, y in centres]


def pixels(picture, tmp_path):
    picture.save(tmp_path / "picture.png")
    with Image.open(tmp_path / "picture.png") as image:
        return np.asarray(image).astype(int)


@pytest.mark.parametrize(
    ("walk", "square", "words"),
    [
        (["a1", "b3", "b4"], (1, 1), "step 3: b3 to b4 is no knight's move"),
        (["a1", "b3", "a1"], (4, 0), "step 3: a1 is visited again"),
        (["a1", "c2"], (3, 2), "step 2: c2 is a hole"),
        ([(0, 4), (1, 6)], (1, 5), "step 2: (1, 6) is off the board"),
    ],
)
def test_a_fault_is_marked_and_named(walk, square, words):
    picture = kt.draw(walk, kt.Board(5, 5, ["c2"]))
    assert marked_squares(picture) == [square]
    assert words in " ".join(texts(picture))


def test_a_legal_walk_has_no_fault():
    picture = kt.draw(iter(["a1", (2, 1), np.array([0, 2])]), 5, first=0)
    assert IN_COLOUR.fault not in picture.to_svg()
    assert texts_by_square(picture).items() >= {(4, 0): "0", (2, 1): "1", (0, 2): "2"}.items()


def test_the_fault_that_verify_found():
    with pytest.raises(kt.InvalidTourError) as caught:
        kt.verify("1 4 7 10\n12 9 2 5\n3 6 8 11")
    picture = kt.draw(caught.value)
    assert (2, 2) in marked_squares(picture)
    assert str(caught.value) in " ".join(texts(picture))


@pytest.mark.parametrize(
    ("text", "has_rings"), [("a3 c2 a1 b3 d2 b1 c3 d1 b2", True), ("1 4 7 10\n12 9 2 5\n3 6 4 8", False)]
)
def test_squares_are_called_missed_only_where_the_walk_really_ends(text, has_rings):
    with pytest.raises(kt.InvalidTourError) as caught:
        kt.verify(text, (3, 4))
    assert ("not reached" in texts(kt.draw(caught.value))) == has_rings


@pytest.mark.parametrize(
    ("grid", "marked"),
    [
        ([[1, 4, 7, 10], [12, 9, 2, 5], [3, 5, 11, 8]], {(1, 3), (2, 1)}),
        ([[1, 4, 7, 10], [12, 9, 2, 99], [3, 6, 11, 8]], {(0, 1), (1, 3), (2, 1)}),
        ([[0, 3, 6, -1], [-1, -1, 1, 4], [2, 5, -1, -1]], {(0, 2)}),
        ([[0, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]], {(1, 2)}),
    ],
    ids=["repeat", "missing", "unfinished", "no first step"],
)
def test_a_faulty_grid_is_drawn_as_written(grid, marked, tmp_path):
    with pytest.raises(kt.InvalidTourError) as caught:
        kt.verify(grid)
    error = pickle.loads(pickle.dumps(caught.value))
    written = {square: str(number) for square, number in np.ndenumerate(grid)}
    assert texts_by_square(kt.draw(error, coordinates=False, legend=False)) == written
    assert set(marked_squares(kt.draw(error))) == marked
    for format in ("png", "gif", "pdf"):
        kt.draw(error, width=60).save(tmp_path / f"fault.{format}")


def test_a_puzzle_shows_its_clues_alone():
    assert texts_by_square(kt.draw(kt.Puzzle(kt.Board(6), {(0, 0): 1, (2, 3): 28}))) == {
        (0, 0): "1",
        (2, 3): "28",
    }


@pytest.mark.parametrize(
    "labels", [["ab", "cd"], np.array([["a", "b"], ["c", "d"]]), {"a2": "a", "b2": "b", (1, 0): "c"}]
)
def test_spellings_of_labels(labels):
    picture = kt.draw(kt.Board(2, 2, ["b1"]), labels=labels, coordinates=False)
    assert texts_by_square(picture) == {(0, 0): "a", (0, 1): "b", (1, 0): "c"}


def test_labels_stay_text(tmp_path):
    picture = kt.draw(kt.Board(1, 5), labels=[MARKUP], caption="</svg>", coordinates=False)
    assert sorted(texts(picture)) == sorted([*MARKUP, "</svg>"])
    axes = picture.plot(FigureCanvasAgg(Figure()).figure.subplots())
    axes.figure.canvas.draw()
    assert sorted(text.get_text() for text in axes.texts) == sorted([*MARKUP, "</svg>"])
    picture.save(tmp_path / "labels.pdf")
    assert b"/Type3" not in (tmp_path / "labels.pdf").read_bytes()


@pytest.mark.parametrize("name", ["a.png", "a.pdf"])
def test_a_character_that_no_font_has_is_named(tmp_path, name):
    with pytest.raises(ValueError, match="font="):
        kt.draw(kt.Board(2), labels={"a1": "\U00018b00"}).save(tmp_path / name)


def test_a_fonts_file_gives_its_script(tmp_path):
    from matplotlib import font_manager

    font = font_manager.findfont("DejaVu Sans")
    one, other = (pixels(kt.draw(kt.Board(1), labels=[[text]], font=font), tmp_path) for text in "жλ")
    assert (one != other).any()


def test_print_has_no_colour_and_the_line_is_alone(tmp_path):
    assert np.ptp(pixels(kt.draw(TOUR, theme="print"), tmp_path), axis=2).max() == 0
    svg = kt.draw(
        kt.solve(kt.Board(3, 3, ["b2"])), theme="line", colours={"line": "red", "paper": "none"}
    ).to_svg()
    assert set(re.findall(r"<(\w+)", svg)) == {"svg", "title", "g", "path"}
    assert set(re.findall("#[0-9a-f]+", svg)) == {"#ff0000"}


@pytest.mark.parametrize(
    ("part", "sign"),
    [("chequers", IN_COLOUR.dark), ("holes", IN_COLOUR.hole), ("legend", ">start "), ("coordinates", ">b<")],
)
def test_a_part_can_be_left_out(part, sign):
    tour = kt.solve(kt.Board(3, 3, ["b2"]))
    assert sign in tour.to_svg()
    assert sign not in tour.to_svg(**{part: False})


def test_matplotlib_and_pillow_draw_the_same(tmp_path):
    picture = kt.draw(["a1", "b3", "c5", "c4"], kt.Board(5, 6, ["e2"]))
    expected = pixels(picture, tmp_path)
    canvas = FigureCanvasAgg(Figure((expected.shape[1] / 64, expected.shape[0] / 64), 64))
    axes = picture.plot(canvas.figure.add_axes((0, 0, 1, 1)))
    canvas.draw()
    assert (abs(np.asarray(canvas.buffer_rgba())[..., :3] - expected).max(axis=2) > 64).mean() < 0.03
    assert axes.yaxis_inverted()


def test_without_matplotlib(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "knighttour._output.drawing.axes", raising=False)
    for call in (kt.draw(TOUR).plot, lambda: TOUR.save(tmp_path / "tour.pdf")):
        with pytest.raises(ImportError, match="`plot` extra"):
            call()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["a1"],), {}, "needs its board"),
        (("a1 b3", 8), {}, "subject must be"),
        ((["a1", "knight"], 8), {}, "each square"),
        ((TOUR, 8), {}, "board of its own"),
        ((TOUR,), {"labels": ["ab"]}, "3 rows of 4"),
        ((TOUR,), {"labels": {"a1": "\x1b[2J"}}, "control characters"),
        ((TOUR,), {"colours": 'red" onload="x'}, "colour such as"),
        ((TOUR,), {"theme": "dark"}, "theme"),
        ((TOUR,), {"color": "red"}, "no picture option 'color'"),
    ],
)
def test_bad_input(arguments, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        kt.draw(*arguments, **options)


def test_the_gallery_is_what_its_examples_make(tmp_path, monkeypatch):
    """To renew it, run the examples of these pages in docs/gallery."""
    monkeypatch.chdir(tmp_path)
    page = "".join((DOCS / name).read_text("utf-8") for name in ("pictures.md", "pieces.md"))
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "pictures", None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert not doctest.DocTestRunner(optionflags=flags).run(examples).failed
    made = {file.name: file.read_text("utf-8") for file in tmp_path.glob("*.svg")}
    assert made.keys() == set(re.findall(r"gallery/(\w+\.svg)", page))
    assert made == {file.name: file.read_text("utf-8") for file in (DOCS / "gallery").iterdir()}


@pytest.mark.parametrize("theme", ["colour", "print", "line"])
def test_dark_paper_hides_nothing(theme):
    picture = kt.draw(TOUR, theme=theme, colours={"paper": "black"}, caption="words", numbers=False)
    assert all(text.get("fill") > "#999999" for text in elements(picture, "text"))
    assert 'stroke="#ffffff"' in picture.to_svg() or theme == "colour"


def test_a_chosen_ink_stays_on_dark_paper():
    picture = kt.draw(TOUR, theme="line", colours={"paper": "black", "ink": "navy"}, caption="words")
    assert [text.get("fill") for text in elements(picture, "text")] == ["#000080"]


def test_the_paper_of_a_gif_is_exact(tmp_path):
    for subject in (TOUR, kt.trace(5, max_placements=3)):
        subject.save(tmp_path / "a.gif")
        with Image.open(tmp_path / "a.gif") as film:
            film.seek(2)
            assert film.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
