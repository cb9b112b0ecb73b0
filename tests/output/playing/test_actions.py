"""Each thing that a player can do, on one small puzzle."""

import io
import random

import pytest

import knighttour as kt
from judge import free_squares, is_move

pytestmark = pytest.mark.browser

# Its solution:
#  1 14  9 20  3
# 24 19  2 15 10
# 13  8 25  4 21
# 18 23  6 11 16
#  7 12 17 22  5
PUZZLE = kt.Puzzle(5, {"a5": 1, "e5": 3, "e1": 5, "c5": 9, "a3": 13, "c1": 17, "e3": 21, "c3": 25})


@pytest.fixture
def visitor(visit):
    return visit(PUZZLE)


def test_it_counts_up_and_down_from_a_clue(visitor):
    nine = visitor.square_of[9]
    visitor.tap(nine)
    reached = {square for square in free_squares(5, 5) if is_move(nine, square)} - set(PUZZLE.clues)
    assert visitor.marked(".kt-target") == visitor.labelled("a move from 9") == reached
    assert visitor.in_hand() == 10
    visitor.tap(nine)
    for step in (8, 7, 6, 4):
        visitor.tap(visitor.square_of[step])
    assert visitor.entries() == {visitor.square_of[step]: step for step in (8, 7, 6, 4)}
    assert visitor.page.locator(".kt-move").count() == 6  # From 3 to 9.
    visitor.button("Counting down").tap()
    assert visitor.in_hand() == 10


def test_any_number_goes_on_any_square(visitor):
    visitor.button("19").tap()
    visitor.tap(visitor.square_of[19])
    visitor.tap(visitor.square_of[7])  # It is out of reach of 19, so it waits for a number.
    assert "not a knight's move from 19" in visitor.sentence()
    assert len(visitor.entries()) == 1
    visitor.button("7").tap()
    assert visitor.entries() == {visitor.square_of[19]: 19, visitor.square_of[7]: 7}


def test_keys_place_the_number_in_hand(visitor):
    visitor.button("Check").click()  # The button must not keep the keys.
    visitor.press("+", "+", "-")
    visitor.walk_to(visitor.square_of[4])
    visitor.press("Space")
    assert visitor.entries() == {visitor.square_of[4]: 4}


def test_typing(visitor):
    visitor.walk_to((0, 1))
    visitor.press("1", "Backspace", "2", "Escape")
    for refused, words in ((13, "is a clue"), (26, "from 1 to 25"), (0, "from 1 to 25")):
        visitor.press(*str(refused), "Enter")
        assert words in visitor.sentence()
    visitor.press("ArrowLeft", "4")
    assert "has a clue" in visitor.sentence()
    assert not visitor.entries()
    visitor.press("ArrowRight", "2", "ArrowDown")  # Moving on ends the number.
    assert visitor.entries() == {(0, 1): 2}
    assert visitor.labelled("no move from 1") == {(0, 1)}
    assert visitor.page.locator(".kt-line.kt-bad").count() == 2
    visitor.write((1, 2), 2)
    assert visitor.entries() == {(1, 2): 2}
    visitor.press("Backspace", "8")
    assert visitor.entries() == {(1, 2): 8}


def test_erase_undo_and_start_again(visitor):
    history = [{}]
    for step in (2, 4, 6, 7):
        visitor.tap(visitor.square_of[step])
        history.append(visitor.entries())
    for name, left in (("Erase", {2, 4, 6}), ("Erase", {2, 4}), ("Start again", set())):
        visitor.button(name).tap()
        history.append(visitor.entries())
        assert set(history[-1].values()) == left
    for earlier in reversed(history[:-1]):
        visitor.button("Undo").tap()
        assert visitor.entries() == earlier
    assert visitor.button("Undo").is_disabled()


def test_check_and_hint_find_mistakes(visitor):
    right = visitor.square_of
    for square, step in ((right[2], 2), (right[20], 14), (right[14], 7)):
        visitor.write(square, step)
    assert not visitor.labelled("wrong")
    visitor.button("Hint").tap()
    assert visitor.labelled("wrong") == {kt.hint(PUZZLE, visitor.entries()).square} == {right[14]}
    visitor.button("Check").tap()
    assert visitor.labelled("wrong") == visitor.marked(".kt-wrong:has(.kt-cross)") == {right[20], right[14]}
    visitor.write(right[14], 14)
    assert not visitor.labelled("wrong")
    visitor.press("c")
    assert "All is right" in visitor.sentence()


def test_hints_lead_to_the_finish(visitor):
    for _ in visitor.missing:
        before = visitor.entries()
        visitor.button("Hint").tap()
        step = visitor.in_hand()
        assert visitor.labelled("hint") == {visitor.square_of[step]}
        assert visitor.sentence().startswith(
            f"{step} goes on {visitor.labels()[visitor.square_of[step]][0]}: "
        )
        assert visitor.entries() == before
        visitor.button("Fill in").tap()
    assert visitor.has_won()


def test_a_full_board_with_mistakes_is_no_finish(visitor):
    swapped = {7: 19, 19: 7}
    for step in visitor.missing:
        visitor.write(visitor.square_of[step], swapped.get(step, step))
    visitor.press("Escape")
    assert "some numbers are wrong" in visitor.sentence()
    assert not visitor.has_won()


def test_no_run_of_actions_breaks_it(visitor):
    draw = random.Random(1)
    keys = ["Enter", "Backspace", "Delete", "Escape", *"+-cdhhhuz01279"]
    for _ in range(100):
        if draw.random() < 0.4:
            visitor.tap((draw.randrange(5), draw.randrange(5)))
        else:
            visitor.press(draw.choice(keys))
        assert not any(word in visitor.sentence() for word in ("undefined", "NaN", " 0 "))
    entries = visitor.entries()
    assert len(set(entries.values()) & set(visitor.missing)) == len(entries) > 0
    assert visitor.labelled("clue") == set(PUZZLE.clues)


def test_each_puzzle_keeps_its_own_progress(visitor, tmp_path):
    for step in (2, 4):
        visitor.tap(visitor.square_of[step])
    file = next(tmp_path.glob("*.html"))
    kt.Puzzle(PUZZLE, {"a1": 7}).save(file)
    visitor.page.reload()
    assert visitor.entries() == {visitor.square_of[7]: 7}  # Its extra clue.
    visitor.tap(visitor.square_of[2])
    PUZZLE.save(file)
    visitor.page.reload()
    assert set(visitor.entries().values()) == {2, 4}
    visitor.button("Undo").tap()
    assert set(visitor.entries().values()) == {2}


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('refused'); }})",
        "Storage.prototype.setItem = () => { throw new DOMException('full'); }",
        "Storage.prototype.getItem = () => '{'",
        "Storage.prototype.getItem = () => '[[0, 2], [99, 2], [1, 99], null, [1]]'",
    ],
)
def test_it_works_where_storage_does_not(visitor, script):
    visitor.page.add_init_script(script)
    visitor.page.reload()
    visitor.tap(visitor.square_of[2])
    assert visitor.entries() == {visitor.square_of[2]: 2}


def test_the_rule_is_stated_and_a_caption_stays_text(open_page):
    caption = "</script><b id='x'>$title</b> & \"Monday\"\n<!-- Good luck"
    PUZZLE.save(file := io.StringIO(), format="html", caption=caption)
    page = open_page(file.getvalue().removeprefix("<!DOCTYPE html>"))
    assert page.title() == page.locator(".kt-title").text_content() == caption.splitlines()[0]
    assert page.locator(".kt-note").inner_text() == caption
    assert page.locator("#x").count() == 0
    assert page.get_by_text("A knight moves two squares straight and one to the side").is_visible()


def test_turning_round_keeps_the_last_number_in_hand(visit):
    tour = kt.solve(5)
    visitor = visit(kt.Puzzle(5, {square: step for step, square in enumerate(tour, 1) if step != 9}))
    visitor.walk_to(tour[8])
    visitor.press("d")
    assert "Place 9 on a dot" in visitor.sentence()
    visitor.press("Enter")
    assert visitor.has_won()
