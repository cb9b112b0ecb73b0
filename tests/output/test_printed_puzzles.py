"""A puzzle as text and as a page."""

import random
import re
from xml.etree import ElementTree

import pytest

import knighttour as kt
from judge import free_squares
from strategies import random_walk

PUZZLE = kt.make_puzzle(kt.Board(6, 6, ["c3", "c4"]), seed=1)


def texts_of(file):
    root = ElementTree.parse(file).getroot()
    return [element.text for element in root.iter() if element.tag.endswith("text")]


def numbers_of(file):
    return sorted(int(text) for text in texts_of(file) if re.fullmatch(r"\d+", text))


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
def test_text_reads_back(suffix, tmp_path):
    """Even with whole lines of holes, with no clue, and with no square free."""
    for seed in range(300):
        draw = random.Random(seed)
        rows, cols = draw.randint(1, 6), draw.randint(1, 6)
        walk = random_walk(rows, cols, rows * cols, draw)
        board = kt.Board(rows, cols, set(free_squares(rows, cols)) - set(walk))
        share = draw.choice([0, 0.3, 0.6, 1]) if len(walk) >= 4 else 0
        puzzle = kt.Puzzle(
            board, {square: step for step, square in enumerate(walk, 1) if draw.random() < share}
        )
        file = tmp_path / f"puzzle{suffix}"
        file.write_bytes(puzzle._encoded({".txt": "grid", ".csv": "csv", ".json": "json"}[suffix], None, {}))
        assert kt.read_puzzle(file) == puzzle, str(puzzle)


def test_saved_text(tmp_path):
    PUZZLE.save(tmp_path / "puzzle.txt")
    assert (tmp_path / "puzzle.txt").read_text() == f"{PUZZLE}\n"
    PUZZLE.save(tmp_path / "answer.csv", solution=kt.solve(PUZZLE))
    assert kt.verify(tmp_path / "answer.csv", PUZZLE) == kt.solve(PUZZLE)


def test_a_puzzle_made_by_hand_prints():
    assert str(kt.Puzzle((2, 3), {"a1": 1})) == str(kt.Puzzle((2, 3), [[0] * 3, [1, 0, 0]])) == ". . .\n1 . ."


def test_the_page_has_the_clues_and_the_rule_and_no_more(tmp_path):
    PUZZLE.save(tmp_path / "puzzle.svg")
    assert numbers_of(tmp_path / "puzzle.svg") == sorted(PUZZLE.clues.values())
    assert "1 to 34" in " ".join(texts_of(tmp_path / "puzzle.svg"))
    assert PUZZLE._repr_svg_() == (tmp_path / "puzzle.svg").read_text("utf-8")
    PUZZLE.save(tmp_path / "own.svg", caption="<Sunday>")
    assert [text for text in texts_of(tmp_path / "own.svg") if not text.isdigit()] == ["<Sunday>"]


def test_the_solution_has_every_number(tmp_path):
    PUZZLE.save(tmp_path / "answer.svg", solution=kt.solve(PUZZLE))
    assert numbers_of(tmp_path / "answer.svg") == list(range(1, 35))


@pytest.mark.parametrize("look", [{}, {"theme": "colour", "caption": "Answer", "width": 300}])
def test_draw_gives_the_same_solution(look, tmp_path):
    PUZZLE.save(tmp_path / "answer.svg", solution=kt.solve(PUZZLE), **look)
    drawn = kt.draw(PUZZLE, solution=kt.solve(PUZZLE), **look)
    assert drawn.to_svg().encode() == (tmp_path / "answer.svg").read_bytes()


def test_draw_refuses_a_solution_of_something_else():
    with pytest.raises(ValueError, match="must keep the clues"):
        kt.draw(PUZZLE, solution=kt.solve(PUZZLE.board))
    with pytest.raises(ValueError, match="goes with a Puzzle"):
        kt.draw(PUZZLE.board, solution=kt.solve(PUZZLE))


@pytest.mark.parametrize(("first", "numbers"), [(1, [1, 2, 17, 25]), (0, [0, 1, 16, 24])])
def test_a_walk_on_a_puzzle_shows_the_clues(first, numbers, tmp_path):
    puzzle = kt.Puzzle(5, {"c3": 17, "e5": 25})
    kt.draw(["a1", "b3"], puzzle, first=first, coordinates=False, legend=False).save(tmp_path / "walk.svg")
    assert numbers_of(tmp_path / "walk.svg") == numbers


@pytest.mark.parametrize(
    ("name", "options", "kind", "message"),
    [
        ("puzzle.squares", {}, ValueError, "cannot tell the format"),
        ("puzzle.txt", {"theme": "print"}, ValueError, "for pictures"),
        ("puzzle.svg", {"solution": True}, TypeError, "a Tour"),
        ("puzzle.svg", {"solution": kt.solve(6)}, ValueError, "another board"),
        ("puzzle.svg", {"solution": kt.solve(PUZZLE.board)}, ValueError, "must keep the clues"),
    ],
)
def test_a_refused_save_writes_nothing(name, options, kind, message, tmp_path):
    with pytest.raises(kind, match=message):
        PUZZLE.save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
