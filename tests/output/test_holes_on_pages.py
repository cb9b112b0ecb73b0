"""Both pages show a shape as its picture does: blank outside, and shaded in an enclosed hole."""

import io

import pytest
from PIL import Image

import knighttour as kt

pytestmark = pytest.mark.browser

OUTSIDE, ENCLOSED, FREE = (0, 4), (2, 2), (4, 1)
SHAPE = kt.Board(5, holes=[OUTSIDE, ENCLOSED], piece="king")
PAPER, SHADE = (255, 255, 255), (0xC3, 0xCA, 0xD4)


@pytest.mark.parametrize(
    "make", [kt.trace, lambda board: kt.make_puzzle(board, seed=1)], ids=["trace", "puzzle"]
)
def test_the_outside_is_blank_and_a_hole_has_a_shade_and_a_frame(open_page, make):
    page = open_page(make(SHAPE))
    box = page.locator(".kt-area").bounding_box()
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")

    def colour(square, across=0.1, pixels=0):
        size = box["width"] / SHAPE.cols
        x, y = box["x"] + size * (square[1] + across), box["y"] + size * (square[0] + 0.2)
        return picture.getpixel((int(x) + pixels, int(y)))

    assert (colour(OUTSIDE), colour(ENCLOSED)) == (PAPER, SHADE)
    assert colour(FREE) not in (PAPER, SHADE)
    assert "#c3cad4" in kt.draw([(0, 0)], SHAPE)._repr_svg_()
    for square in (OUTSIDE, ENCLOSED):
        assert min(sum(colour(square, 0, pixels)) for pixels in (-1, 0, 1)) < sum(SHADE) - 60


def test_the_key_has_no_hole_where_none_is_shaded(open_page):
    page = open_page(kt.trace(kt.Board(5, holes=[OUTSIDE], piece="king")))
    assert "hole" not in page.locator(".kt-key").inner_text()
    page.keyboard.press("End")
    assert page.locator(".kt-event").inner_text().endswith("That is a tour!")
