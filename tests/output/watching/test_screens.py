"""The player on phones and projectors, under a finger, and where no script may run."""

import pytest

import knighttour as kt

pytestmark = pytest.mark.browser

PHONES = [(390, 664), (667, 331), (844, 340)]
PROJECTOR = (1024, 768)

# At each of some events, whatever of the main parts is off the screen, or too small for a finger.
MISFITS = """count => Array.from({ length: count }, (_, index) => {
    const slider = document.querySelector(".kt-slider");
    slider.value = index < count / 2 ? index : Math.round(slider.max * index / (count - 1));
    slider.dispatchEvent(new Event("input"));
    const parts = document.querySelectorAll(".kt-area, .kt-outlook, .kt-panel :is(button, select)");
    return [...parts].filter(part => {
        const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
        const isSmall = part.matches("button, select") && (height < 44 || width < 40);
        return isSmall || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    }).map(part => part.outerHTML);
}).flat()"""


def screen(size):
    return {"viewport": {"width": size[0], "height": size[1]}, "is_mobile": True, "has_touch": True}


def position(page):
    return int(page.locator(".kt-slider").input_value())


def swipe(page, part, across, down):
    box = page.locator(part).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = page.context.new_cdp_session(page)
    for step in range(11):
        point = {"x": x + across * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(
    "trace",
    [
        kt.trace(5),
        kt.trace((3, 20), max_placements=200),
        kt.trace((20, 3), max_placements=200),
        kt.trace(30, method="warnsdorff"),
        kt.trace(kt.Board(6, 7, [(2, 2), (2, 3)], piece="king"), closed=True, method="pruned"),
    ],
    ids=repr,
)
def test_the_board_its_sentence_and_the_buttons_fit_at_once(open_page, trace):
    page = open_page(trace, **screen(PHONES[0]))
    for width, height in [*PHONES, PROJECTOR]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.evaluate(MISFITS, 40) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
        board = page.locator(".kt-area").bounding_box()
        assert max(board["width"] / width, board["height"] / height) > 0.5


@pytest.mark.parametrize("size", [PROJECTOR, (1280, 720), (1920, 1080)])
def test_a_projector_needs_no_scrolling(open_page, size):
    page = open_page(kt.trace(8), viewport={"width": size[0], "height": size[1]})
    page.keyboard.press("PageDown")
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    assert page.evaluate("document.documentElement.scrollHeight") == size[1]


@pytest.mark.parametrize("part", [".kt-overview", ".kt-slider"])
def test_a_swipe_scrolls_and_a_tap_or_a_drag_picks_an_event(open_page, part):
    page = open_page(kt.trace(5), **screen(PHONES[0]))
    page.evaluate("scrollTo(0, 9999)")
    page.locator(part).tap(force=True)
    assert position(page) == pytest.approx(169, abs=4)
    swipe(page, part, 90, 3)
    assert position(page) == pytest.approx(254, abs=6)
    event, scrolled = position(page), page.evaluate("scrollY")
    swipe(page, part, 4, 120)
    page.wait_for_function(f"scrollY < {scrolled} - 50")
    assert position(page) == event


def test_a_strip_takes_the_whole_width(open_page):
    page = open_page(kt.trace((3, 20), max_placements=20), **screen(PROJECTOR))
    assert page.locator(".kt-area").bounding_box()["width"] > 940


@pytest.mark.parametrize("size", [PHONES[0], PROJECTOR])
def test_on_a_large_board_the_moves_can_be_read(open_page, size):
    page = open_page(kt.trace(40, method="warnsdorff"), **screen(size))
    page.get_by_role("button", name="Zoom").tap()
    told = page.locator(".kt-outlook").inner_text().replace("\xa0", " ")
    assert told.endswith("Onward moves: b38 has 5, c39 has 5.")
    for key in ["PageDown", *["ArrowRight"] * 6, *["PageDown"] * 3]:
        page.keyboard.press(key)
        board = page.locator(".kt-area").bounding_box()
        numbers = [text.bounding_box() for text in page.locator(".kt-board .kt-candidate text").all()]
        assert numbers
        for box in numbers:
            assert box["height"] > 14
            assert 0 < box["x"] - board["x"] < board["width"]
            assert 0 < box["y"] - board["y"] < board["height"]
        assert page.locator(".kt-stack").evaluate("e => e.scrollWidth <= e.clientWidth")
        assert page.locator(".kt-stack").evaluate("e => e.scrollHeight <= e.clientHeight")


def test_without_scripts_there_are_pictures_and_no_controls(open_page):
    values = [kt.solve(5), kt.make_puzzle(5, seed=1), kt.draw(["a1", "b3"], 5), kt.trace(5)]
    page = open_page("".join(value._repr_html_() for value in values), java_script_enabled=False)
    assert [image.bounding_box()["height"] > 150 for image in page.locator("img").all()] == [True] * 4
    assert not page.locator("button, select, input, svg").count()
    assert "finds a tour in 182 placements" in page.locator("body").inner_text()
