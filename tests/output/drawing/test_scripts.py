"""Text that runs from the right, or joins its letters, is drawn rightly or refused."""

from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, features

import knighttour as kt

HEBREW, ARABIC, HINDI = "שלום", "مرحبا", "किताब"
HAS_LAYOUT = {"png": features.check("raqm"), "matplotlib": matplotlib.__version_info__ >= (3, 11)}


@pytest.fixture
def no_layout(monkeypatch):
    monkeypatch.setattr(features, "check", lambda feature: feature != "raqm")
    monkeypatch.setattr(matplotlib, "__version_info__", (3, 10, 9))


def font():
    from matplotlib import font_manager

    return font_manager.findfont("DejaVu Sans")


@pytest.mark.parametrize(("suffix", "advice"), [("png", "FriBiDi"), ("gif", "FriBiDi"), ("pdf", "3.11")])
@pytest.mark.parametrize("options", [{"labels": {"a1": HEBREW}}, {"caption": f"In Arabic, {ARABIC}"}])
def test_what_would_be_garbled_is_refused(no_layout, tmp_path, options, suffix, advice):
    with pytest.raises(ImportError, match=advice):
        kt.draw(kt.Board(2), **options).save(tmp_path / f"a.{suffix}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("word", [HEBREW, HINDI])
def test_a_refused_plot_leaves_the_axes_alone(no_layout, word):
    axes = Figure().subplots()
    with pytest.raises(ImportError, match="pip install -U matplotlib"):
        kt.draw(kt.Board(2), caption=word).plot(axes)
    assert axes.axison
    assert not axes.collections


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_single_letters_need_no_layout(no_layout, tmp_path, suffix):
    kt.draw(kt.Board(2, 4), labels=[HEBREW, ARABIC[:4]], font=font()).save(tmp_path / f"a.{suffix}")
    assert (tmp_path / f"a.{suffix}").stat().st_size


@pytest.mark.parametrize("library", HAS_LAYOUT)
def test_the_first_letter_is_on_the_right(tmp_path, library):
    if not HAS_LAYOUT[library]:
        pytest.skip("this installation refuses such text")
    tall_then_short = "\N{HEBREW LETTER LAMED}" + 3 * "\N{HEBREW LETTER YOD}"
    picture = kt.draw(kt.Board(1), labels=[[tall_then_short]], theme="line", font=font(), width=300)
    if library == "png":
        picture.save(tmp_path / "a.png")
    else:
        picture.plot(Figure().subplots()).figure.savefig(tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        rows, cols = np.nonzero(np.asarray(image.convert("L")) < 128)
    assert cols[rows.argmin()] > (cols.min() + cols.max()) / 2


@pytest.mark.parametrize(
    ("caption", "direction"), [(f"{HEBREW} {'word ' * 12}!", "rtl"), (f"word {f'{ARABIC} ' * 12}!", None)]
)
def test_every_line_of_an_svg_runs_as_its_paragraph_does(no_layout, caption, direction):
    svg = kt.draw(kt.Board(2), caption=caption, coordinates=False).to_svg()
    lines = ElementTree.fromstring(svg).findall("{*}text")
    assert len(lines) > 1
    assert {line.get("direction") for line in lines} == {direction}
    assert {line.get("text-anchor") for line in lines} == {None if direction else "start"}
