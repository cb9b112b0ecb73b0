"""Tracing, the player, and trimming."""

import shutil
from collections import deque

import numpy as np
import pytest

import knighttour as kt
from knighttour import baseline

PLACEMENTS = 200_000
SCRUBS = 200

# Each jump waits for the layout, though not for the screen's next refresh.
SCRUB = """count => {
    const slider = document.querySelector(".kt-slider");
    for (let jump = 0; jump < count; jump++) {
        slider.value = (jump * 104729) % slider.max;
        slider.dispatchEvent(new Event("input"));
        document.body.getBoundingClientRect();
    }
}"""


def test_the_search_in_python(race):
    def search():
        with pytest.raises(kt.GaveUpError):
            baseline.backtrack(8, max_placements=PLACEMENTS)

    race(f"{PLACEMENTS:,} placements on 8x8", "pure Python, with no events", search)


def test_the_trace(race):
    trace = kt.trace(8, max_placements=PLACEMENTS)
    race(f"{PLACEMENTS:,} placements on 8x8", "trace", lambda: deque(trace, 0))
    race.note(f"{sum(1 for _ in trace) / race.best:,.0f} events a second")


def test_saving_the_player(race, tmp_path):
    trace = kt.trace(8, max_placements=100_000)
    race("the player, with 100,000 placements", "save", lambda: trace.save(tmp_path / "search.html"))


@pytest.mark.browser
@pytest.mark.parametrize("task", ["open", f"{SCRUBS} jumps of the slider"])
def test_the_player(race, tmp_path, task):
    from playwright.sync_api import sync_playwright

    file = tmp_path / "search.html"
    kt.trace(8, max_placements=100_000).save(file)
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)
        page = browser.new_page(offline=True)
        page.goto(file.as_uri())
        work = page.reload if task == "open" else lambda: page.evaluate(SCRUB, SCRUBS)
        race("the player, with 100,000 placements", task, work, rounds=3)


@pytest.mark.parametrize("name", ["disc", "diamond", "ragged star"])
def test_trimming(race, name):
    y, x = np.mgrid[-1:1:300j, -1:1:300j]
    ragged = 0.65 + 0.3 * np.cos(5 * np.arctan2(y, x)) + 0.02 * np.random.default_rng(0).random(x.shape)
    mask = {
        "disc": np.hypot(x - 0.001, y - 0.002) < 1,
        "diamond": abs(x - x[0, 150]) + abs(y - y[150, 0]) < 0.99,
        "ragged star": np.hypot(x, y) < ragged,
    }[name]
    board = race("trimming a mask of 300x300", name, lambda: kt.Board.from_mask(mask, trim=True))
    race.note(f"{name}: {mask.sum() - len(board):,} of {mask.sum():,} squares removed")
