"""A visitor to the puzzle page, who sees it only as a person or a screen reader does."""

import pytest

import knighttour as kt

READ_LABELS = "cells => cells.map(cell => cell.getAttribute('aria-label').split(', '))"
BRING_INTO_VIEW = """cell => {
    cell.scrollIntoView({block: "nearest", inline: "nearest"});
    return cell.getBoundingClientRect();
}"""


class Visitor:
    def __init__(self, page, puzzle):
        self.page, self.board = page, puzzle.board
        self.square_of = dict(enumerate(kt.solve(puzzle).path, 1))
        self.clues = dict(puzzle.clues)
        self.missing = [step for step in self.square_of if step not in self.clues.values()]

    def cell(self, square):
        return self.page.locator(f".kt-cell[data-square='{square[0] * self.board.cols + square[1]}']")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, square):
        """Locator.tap would wait for two frames each time."""
        box = self.cell(square).evaluate(BRING_INTO_VIEW)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def walk_to(self, square):
        index = int(self.page.locator(".kt-cursor").get_attribute("data-square"))
        down, across = square[0] - index // self.board.cols, square[1] - index % self.board.cols
        self.press(
            *["ArrowDown"] * down, *["ArrowUp"] * -down, *["ArrowRight"] * across, *["ArrowLeft"] * -across
        )

    def write(self, square, step):
        self.walk_to(square)
        self.press(*str(step))
        if 10 * step <= len(self.board):
            self.press("Enter")

    def labels(self):
        labels = self.page.locator("[role=gridcell]").evaluate_all(READ_LABELS)
        return {divmod(index, self.board.cols): label for index, label in enumerate(labels)}

    def labelled(self, words):
        return {square for square, label in self.labels().items() if words in label}

    def entries(self):
        numbers = {square: int(label[1]) for square, label in self.labels().items() if label[1].isdigit()}
        return {square: step for square, step in numbers.items() if square not in self.clues}

    def marked(self, kind):
        squares = self.page.locator(kind).evaluate_all("marks => marks.map(mark => +mark.dataset.square)")
        return {divmod(square, self.board.cols) for square in squares}

    def in_hand(self):
        return int(self.page.locator("[aria-current=true]").text_content())

    def sentence(self):
        return self.page.get_by_role("status").text_content()

    def has_won(self):
        return self.page.get_by_text("Solved!", exact=True).is_visible()


@pytest.fixture
def visit(open_page):
    def visit(puzzle, size=(390, 664)):
        viewport = {"width": size[0], "height": size[1]}
        return Visitor(open_page(puzzle, viewport=viewport, has_touch=True, is_mobile=True), puzzle)

    return visit
