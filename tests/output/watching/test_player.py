"""Clicks through the player, and checks what it shows against the events."""

import re
from html import escape
from itertools import pairwise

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
        story: document.querySelector(".kt-story").textContent,
        isBad: document.querySelector(".kt-story").matches(".kt-bad"),
        stack: [...document.querySelectorAll(".kt-stack > div")].map(row => row.textContent),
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
    assert "Doomed by step 12, on b1: it leaves e2 with one way in" in story(page)
    assert page.locator(".kt-board .kt-blamed").get_attribute("data-square") == "19"
    for _ in range(3):
        press(page, "Step forward")
    assert "it left e2 with one way in" in story(page)
    assert "Wasted since: 4 placements" in story(page)
    press(page, "Dooming move")
    assert position(page) == 11
    press(page, "Recovery")
    assert position(page) == events.index(("undo", (4, 1), 12))
    assert f"recovered. That move wasted {(position(page) - 10) // 2} placements" in story(page)
    assert "it had left e2" in story(page)
    assert not page.locator(".kt-board .kt-blamed").count()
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
        assert "It would doom the walk: it would leave " in story(page)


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


def test_mistakes_both_ways(open_page):
    page = open_page(kt.trace(6, method="pruned"))
    skips = [number for number, event in enumerate(kt.trace(6, method="pruned")) if event.action == "skip"]
    page.keyboard.press("End")
    press(page, "Previous mistake")
    assert position(page) == skips[-1]
    for number in reversed(skips[:-1]):
        page.keyboard.press("p")
        assert position(page) == number
    assert page.get_by_role("button", name="Previous mistake").is_disabled()


def test_the_mouse_drags_along_the_chart(open_page):
    page = open_page(kt.trace(5))
    page.locator(".kt-overview").hover()
    page.mouse.down()
    page.mouse.move(0, 0, steps=3)
    assert position(page) == 0
    page.mouse.move(1279, 0, steps=3)
    page.mouse.up()
    page.locator(".kt-overview").hover()
    assert position(page) == 338


def test_a_dead_end_is_only_a_piece_with_no_move(open_page):
    trace = kt.trace(5)
    boards = open_page(trace).evaluate(READ_BOARDS, list(range(len(list(trace)))))
    assert any(shown["stuck"] for shown in boards)
    assert all(("dead end" in shown["story"].lower()) == bool(shown["stuck"]) for shown in boards)


@pytest.mark.parametrize("ties", ["order", "pohl", "roth", "squirrel-cull", "random"])
def test_the_stack_has_the_order_of_the_search(open_page, ties):
    trace = kt.trace(6, method="warnsdorff", ties=ties, seed=3, closed=True, max_placements=120)
    events = list(trace)
    boards = open_page(trace).evaluate(READ_BOARDS, list(range(len(events))))
    walk, tried, stacks = [], [[]], []  # For each step of the walk: all that the search ever tries from it.
    for action, (row, col), step in events:
        del walk[step - 1 :], tried[step:]
        if action == "place":
            walk.append(f"{'abcdef'[col]}{6 - row}")
            tried[-1].append(walk[-1])
            tried.append([])
        stacks.append(tried[:0:-1])
    assert any(len(moves) > 1 for stack in stacks for moves in stack)
    for stack, shown in zip(stacks, boards, strict=True):
        for moves, row in zip(stack, shown["stack"], strict=False):
            listed = re.findall(r"(= )?([a-f]\d)\((\d)\)", row)
            assert [name for _, name, _ in listed[: len(moves)]] == moves
            assert not any(is_tied for is_tied, _, _ in listed[: len(moves) + 1])
            # Past the end of the trace, no order is claimed for moves that the rule finds equal.
            for (_, _, before), (is_tied, _, onward) in pairwise(listed[len(moves) :]):
                assert before <= onward
                assert bool(is_tied) == (before == onward and ties != "order")


@pytest.mark.parametrize(
    ("board", "start", "method"), [(5, "c4", "literal"), (4, "a4", "literal"), (4, "a4", "pruned")]
)
def test_no_tour_is_said_throughout_and_never_looks_hopeful(open_page, board, start, method):
    trace = kt.trace(board, start, method=method)
    page, last = open_page(trace), len(list(trace)) - 1
    for shown in page.evaluate(READ_BOARDS, [0, 1, last // 2, last]):
        assert f"There is no tour from {start}: " in shown["story"]
        assert shown["isBad"]


def test_the_key_has_what_the_board_shows(open_page):
    def key(trace):
        return open_page(trace).locator(".kt-key > span").all_inner_texts()

    assert {"hole", "move taken back"} <= set(key(kt.trace(kt.Board(5, holes=[(2, 2)]), max_placements=30)))
    pruned = key(kt.trace(6, method="pruned", closed=True))
    assert "skipped move, or closing move" in pruned
    assert "hole" not in pruned


def test_after_a_click_space_plays(open_page):
    page = open_page(kt.trace(5))
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    press(page, "Step forward")
    page.keyboard.press("Space")
    assert (position(page), page.locator(".kt-play").inner_text()) == (1, "Pause")
    page.get_by_label("Speed").click()
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    assert page.locator(".kt-play").inner_text() == "Play"
    press(page, "Play")
    page.keyboard.press("Space")
    assert page.locator(".kt-play").inner_text() == "Play"
    assert position(page) == 1
    page.keyboard.press("Tab")  # To "First event".
    page.keyboard.press("Space")
    assert (position(page), page.locator(".kt-play").inner_text()) == (0, "Play")


@pytest.mark.parametrize("is_framed", [False, True])
def test_escape_gives_the_keys_back_to_the_slides(open_page, tmp_path, is_framed):
    kt.trace(5).save(tmp_path / "search.html")
    html = (tmp_path / "search.html").read_text("utf-8")
    frame = f'<iframe width=900 height=600 srcdoc="{escape(html)}"></iframe>'
    slides = "<script>heard = []; addEventListener('keydown', press => heard.push(press.key))</script>"
    page = open_page(slides + (frame if is_framed else kt.trace(5)._repr_html_()))
    player = page.frames[-1]
    press(player, "Step forward")
    for key in ["ArrowRight", "Escape", "ArrowRight"]:
        page.keyboard.press(key)
    assert (position(player), page.evaluate("heard")) == (2, ["ArrowRight"])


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
