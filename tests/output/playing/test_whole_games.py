"""Plays whole puzzles, on screens of every shape."""

import pytest

import knighttour as kt

pytestmark = pytest.mark.browser

PHONE, SIDEWAYS, WIDE_SIDEWAYS, TABLET = SIZES = (390, 664), (667, 331), (844, 340), (1024, 768)
GAMES = {
    "knight": (kt.Board(8), PHONE),
    "hidato": (kt.Board(6, piece="king"), SIDEWAYS),
    "numbrix": (kt.Board(6, piece="wazir"), TABLET),
    "holes": (kt.Board(6, 6, [(0, 0), (0, 5), (2, 2), (2, 3)], piece="king"), WIDE_SIDEWAYS),
    "12x12": (kt.Board(12), PHONE),
    "strip": (kt.Board(3, 24), PHONE),
}

OFF_SCREEN = """() => [...document.querySelectorAll(".kt-head, .kt-area, .kt-sentence, .kt-tray, [data-do]")]
    .filter(element => element.checkVisibility() && !element.closest(".kt-more"))
    .filter(element => {
        const box = element.getBoundingClientRect();
        return box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth;
    })
    .map(element => element.outerHTML.slice(0, 60))"""


def slow_but(*quick):
    return [name if name in quick else pytest.param(name, marks=pytest.mark.slow) for name in GAMES]


def start(visit, name, size=None):
    board, usual_size = GAMES[name]
    return visit(kt.make_puzzle(board, seed=1), size or usual_size)


@pytest.mark.parametrize("name", slow_but("knight", "hidato", "numbrix", "strip"))
def test_by_taps_alone(visit, name):
    visitor = start(visit, name)
    if name == "strip":  # Its squares are too small to hit, so the first tap only zooms.
        visitor.tap(visitor.square_of[visitor.in_hand()])
        assert not visitor.entries()
        assert visitor.cell((0, 0)).bounding_box()["width"] >= 40
    for _ in visitor.missing:
        assert not visitor.has_won()
        visitor.tap(visitor.square_of[visitor.in_hand()])
    assert visitor.has_won()
    assert visitor.entries() == {visitor.square_of[step]: step for step in visitor.missing}


@pytest.mark.parametrize("name", slow_but("holes"))
def test_by_keys_alone(visit, name):
    visitor = start(visit, name, TABLET)
    visitor.press("Tab")
    assert visitor.page.locator(":focus").get_attribute("role") == "gridcell"
    for step in sorted(visitor.missing, key=visitor.square_of.get):
        visitor.write(visitor.square_of[step], step)
    assert visitor.has_won()
    visitor.press("Tab", "Enter")  # Start again.
    assert not visitor.entries()
    assert visitor.page.locator(":focus").get_attribute("role") == "gridcell"


@pytest.mark.parametrize("name", ["knight", "12x12", "strip"])
def test_all_that_is_needed_fits_at_once(visit, name):
    visitor = start(visit, name)
    page = visitor.page
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        for _ in range(6):
            visitor.press("h")
            assert page.evaluate(OFF_SCREEN) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert visitor.button("Undo").bounding_box()["height"] >= 44


def test_a_board_of_one_square(visit):
    visitor = visit(kt.Puzzle(1))
    visitor.tap((0, 0))
    assert visitor.has_won()
    assert visit(kt.Puzzle(1, {"a1": 1})).has_won()
