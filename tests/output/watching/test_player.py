"""Clicks through the player, and checks what it shows against the events."""

import pytest

import knighttour as kt
from judge import free_squares, is_move

pytestmark = pytest.mark.browser

# Moves the slider to each of some events, and reads the board there.
READ_BOARDS = """events => events.map(event => {
    const slider = document.querySelector(".kt-slider");
    slider.value = event;
    slider.dispatchEvent(new Event("input"));
    const all = kinds => [...document.querySelectorAll(`.kt-board :is(${kinds})`)];
    const marks = kinds => Object.fromEntries(all(kinds).map(g => [g.dataset.square, g.textContent]));
    const counters = [...document.querySelectorAll("[data-count]")];
    return {
        walk: marks(".kt-step, .kt-doom, .kt-knight"),
        doom: marks(".kt-doom"),
        candidates: marks(".kt-candidate"),
        next: marks(".kt-chosen"),
        failed: marks(".kt-failed"),
        stuck: marks(".kt-stuck"),
        counts: Object.fromEntries(counters.map(b => [b.dataset.count, +b.textContent.replaceAll(",", "")])),
    };
})"""


def position(page):
    return int(page.locator(".kt-slider").input_value())


def story(page):
    return page.locator(".kt-story").inner_text()


def press(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize(
    ("board", "start", "options"),
    [
        (kt.Board(5), (0, 0), {}),
        (kt.Board(6), (2, 2), {"closed": True, "max_placements": 150, "order": "clockwise"}),
        (kt.Board(8), (5, 2), {"method": "warnsdorff", "closed": True}),
        (kt.Board(6, 7, [(2, 2), (2, 3)]), (0, 0), {"method": "pruned"}),
        (kt.Board(3, 4), (0, 1), {}),
        (kt.Board(5), (0, 1), {"method": "pruned"}),
        (kt.Board(1), (0, 0), {}),
    ],
)
def test_the_board_follows_the_events(open_page, board, start, options):
    trace = kt.trace(board, start, **options)
    events = list(trace)
    boards = open_page(trace).evaluate(READ_BOARDS, list(range(len(events))))

    def key(square):
        return str(square[0] * board.cols + square[1])

    walk, failed, doom = [], [set()], None
    counts = dict.fromkeys(["placements", "undos", "skips", "deadEnds", "wasted"], 0)
    for number, ((action, square, step), shown) in enumerate(zip(events, boards, strict=True)):
        if action == "place":
            walk, failed = [*walk, square], [*failed, set()]
            if not doom and not kt.exists(board, prefix=walk, closed=options.get("closed")):
                doom = step
        else:
            walk, failed = walk[: step - 1], failed[:step]
            failed[-1].add(square)
            doom = None if doom == step else doom
        vacant = set(free_squares(board.rows, board.cols, [*board.holes, *walk]))
        untried = {other for other in vacant if walk and is_move(walk[-1], other)} - failed[-1]
        is_stuck = action == "place" and not untried and bool(doom)
        counts[{"place": "placements", "undo": "undos", "skip": "skips"}[action]] += 1
        counts["wasted"] += action == "place" and bool(doom)
        counts["deadEnds"] += is_stuck

        assert shown["walk"] == {key(square): str(step) for step, square in enumerate(walk, 1)}
        assert shown["doom"] == ({key(walk[doom - 1]): str(doom)} if doom else {})
        assert shown["failed"].keys() == set(map(key, failed[-1] if walk else ()))
        assert shown["candidates"].keys() == set(map(key, untried))
        assert shown["next"].keys() == {key(event.square) for event in events[number + 1 :][:1] if untried}
        assert bool(shown["stuck"]) == is_stuck
        assert shown["counts"].items() <= {**counts, "depth": len(walk)}.items()
        if options.get("method") == "warnsdorff":
            onward = {key(one): str(sum(is_move(one, other) for other in vacant)) for one in untried}
            assert shown["candidates"] == onward


def test_the_dooming_move_and_the_recovery(open_page):
    trace = kt.trace(5)
    events, page = list(trace), open_page(trace)
    assert "can still be completed" in story(page)
    press(page, "Next mistake")
    assert events[position(page)] == ("place", (4, 1), 12)
    assert "Doomed by step 12, on b1: e2 is a dead end" in story(page)
    assert page.locator(".kt-board .kt-blamed").get_attribute("data-square") == "19"
    for _ in range(3):
        press(page, "Step forward")
    assert "Wasted since: 4 placements" in story(page)
    press(page, "Dooming move")
    assert position(page) == 11
    press(page, "Recovery")
    assert position(page) == events.index(("undo", (4, 1), 12))
    assert f"recovered. That move wasted {(position(page) - 10) // 2} placements" in story(page)
    press(page, "Last event")
    assert "That is a tour" in story(page)
    press(page, "Step back")
    assert position(page) == len(events) - 2


def test_each_skip_has_its_reason(open_page):
    trace = kt.trace(6, method="pruned")
    page = open_page(trace)
    skips = [number for number, event in enumerate(trace) if event.action == "skip"]
    assert skips
    for number in skips:
        page.keyboard.press("n")
        assert position(page) == number
        assert story(page).startswith("Skip")
        assert "It would doom the walk: " in story(page)


def test_keys(open_page):
    page = open_page(kt.trace(5))
    moves = {
        "End": 338,
        "ArrowRight": 338,
        "PageUp": 331,
        "ArrowLeft": 330,
        "Home": 0,
        "PageDown": 7,
        "N": 11,
    }
    for key, event in moves.items():
        page.keyboard.press(key)
        assert position(page) == event
    page.keyboard.press("+")
    assert page.get_by_label("Speed").input_value() == "8"
    page.locator(".kt-slider").press("ArrowRight")
    assert position(page) == 12
    page.get_by_role("button", name="Step forward").press("Space")
    assert (position(page), page.locator(".kt-play").inner_text()) == (13, "Play")


def test_it_plays_at_its_speed_and_stops_at_the_end(open_page):
    page = open_page(kt.trace(5))
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.keyboard.press("Space")
    page.clock.run_for(2100)
    assert position(page) == 8
    press(page, "Pause")
    page.clock.run_for(1000)
    assert position(page) == 8
    page.get_by_label("Speed").select_option("1000")
    press(page, "Play")
    page.clock.run_for(1000)
    assert (position(page), page.locator(".kt-play").inner_text()) == (338, "Play")


def test_a_long_trace_that_was_cut_off(open_page):
    trace = kt.trace(8, max_placements=100_000)
    page = open_page(trace)
    assert "cut off after 100,000 placements" in page.locator(".kt-ending").inner_text()
    (middle,) = page.evaluate(READ_BOARDS, [123_456])
    assert middle["counts"]["placements"] == sum(event.action == "place" for event in list(trace)[:123_457])
    page.keyboard.press("End")
    assert "cut off here" in story(page)
    assert "Wasted since: 99,988 placements" in story(page)
    assert page.get_by_role("button", name="Recovery").is_disabled()


def test_a_phone(open_page):
    page = open_page(kt.trace(8), viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".kt-board").bounding_box()["width"] > 320
    assert min(button.bounding_box()["height"] for button in page.get_by_role("button").all()) >= 44
    page.get_by_role("button", name="Step forward").tap()
    assert position(page) == 1
    page.locator(".kt-overview").tap()
    assert position(page) == pytest.approx(10_000, rel=0.02)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_a_projector_needs_no_scrolling(open_page, size):
    page = open_page(kt.trace(8), viewport={"width": size[0], "height": size[1]})
    page.keyboard.press("PageDown")
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
        *size
    ]


def test_several_share_a_notebook(open_page):
    page = open_page("<input><div id='cells'></div>" + kt.trace(5)._repr_html_() + kt.trace(6)._repr_html_())
    # A notebook adds its outputs later, and runs their scripts.
    add = "html => cells.append(document.createRange().createContextualFragment(html))"
    page.evaluate(add, kt.trace(5)._repr_html_())
    players = page.locator(".kt-player").all()
    for steps, player in enumerate(players):
        player.locator(".kt-board").click()
        for _ in range(steps + 1):
            page.keyboard.press("ArrowRight")
    page.locator("body > input").press_sequentially("n r")
    assert page.locator("body > input").input_value() == "n r"
    assert [position(player) for player in players] == [1, 2, 3]
    assert [player.locator("option").count() for player in players] == [11] * 3


def test_after_a_leap_the_close_up_has_the_recent_depths(open_page):
    trace = kt.trace(8)
    page = open_page(trace)
    page.keyboard.press("End")
    top = int(page.locator(".kt-recent").get_attribute("viewBox").split()[1])
    assert 64 - top >= max(event.step for event in list(trace)[-50:])


def test_another_piece_is_named_and_is_not_drawn_as_a_knight(open_page):
    page = open_page(kt.trace(kt.Board(4, piece="king"), (1, 1)))
    assert page.locator(".kt-rule").inner_text() == "A king moves one square in any direction."
    assert page.locator(".kt-board .kt-candidate").count() == 8
    assert page.locator(".kt-knight circle").count() > page.locator(".kt-knight polygon").count() == 0


def test_a_piece_with_the_most_moves_is_followed(open_page):
    board = kt.Board(9, piece=[(1, 2), (1, 3), (2, 3), (2, 4)])
    trace = kt.trace(board, (4, 4), method="warnsdorff")
    (last,) = open_page(trace).evaluate(READ_BOARDS, [len(list(trace)) - 1])
    path = kt.warnsdorff(board, (4, 4)).path
    assert last["walk"] == {str(9 * row + col): str(step) for step, (row, col) in enumerate(path, 1)}
