"""Which puzzles and options make a page, and what it carries."""

import html
import io
import json
import re

import pytest

import knighttour as kt
from knighttour._cli.main import main
from knighttour._output.playing import answer

PUZZLE = kt.make_puzzle(6, seed=1)


def carried(puzzle):
    puzzle.save(file := io.StringIO(), format="html")
    return json.loads(html.unescape(re.search(r'data-app="(.*?)"', file.getvalue())[1]))


@pytest.mark.parametrize("piece", ["knight", "king", "wazir", [(0, 1), (2, 3)]])
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_it_carries_the_solution_and_a_deduction_for_each_empty_square(piece, difficulty):
    puzzle = kt.make_puzzle(kt.Board(6, piece=piece), difficulty=difficulty, seed=2)
    data = carried(puzzle)
    assert [divmod(square, 6) for square in data["solution"]] == kt.solve(puzzle).path
    steps = [deduction["step"] for deduction in data["deductions"]]
    assert sorted(steps + data["clues"]) == list(range(1, 37))
    assert not any(re.search(r"[a-f][1-6] \(", deduction["message"]) for deduction in data["deductions"])


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (kt.Puzzle(6, {"a1": 1}), r"has more: \d+ can go on"),
        (kt.Puzzle(50), "has more"),
        (kt.Puzzle(kt.Board(1, 3, piece="wazir"), {"b1": 2}), "has more"),
        (kt.Puzzle(4, {"a1": 1}), "has none"),
        (kt.Puzzle(6, {"a1": 1, "a2": 2}), "has none"),
    ],
)
def test_it_needs_exactly_one_solution(tmp_path, puzzle, words):
    (file := tmp_path / "play.html").write_text("old")
    with pytest.raises(ValueError, match=f"exactly one solution, but this one {words}"):
        puzzle.save(file)
    assert file.read_text() == "old"


def test_it_gives_up_in_time(monkeypatch):
    monkeypatch.setattr(answer, "MOST_SECONDS", 1e-9)
    with pytest.raises(ValueError, match="too hard to work out"):
        carried(kt.Puzzle(50, {"a1": 1}))


def test_its_size_is_limited():
    with pytest.raises(ValueError, match="at most 2,500 squares"):
        carried(kt.Puzzle((50, 51)))


@pytest.mark.parametrize(
    "options", [{"width": 300}, {"theme": "print"}, {"line": False}, {"solution": kt.solve(PUZZLE)}]
)
def test_options_that_mean_nothing_are_refused(tmp_path, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        PUZZLE.save(tmp_path / "play.html", **options)


def test_the_command_shares_out_the_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "puzzle 6 --seed 1 -o play.html --solution answer.svg --caption Monday --theme print"
    assert main(line.split()) == 0
    PUZZLE.save("expected.html", caption="Monday")
    assert (tmp_path / "play.html").read_bytes() == (tmp_path / "expected.html").read_bytes()
    assert "Monday" in (tmp_path / "answer.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("6 -o play.html --width 300", "--width is for pictures"),
        ("6 -o play.html --solution answer.txt --theme print", "--theme is for pictures"),
        ("6 -o puzzle.txt --solution answer.html", "does not show the solution"),
        ("60 -o play.html", "at most 2,500 squares"),
    ],
)
def test_the_command_refuses_before_it_works(tmp_path, monkeypatch, capsys, line, words):
    monkeypatch.chdir(tmp_path)
    assert main(["puzzle", *line.split()]) == 2
    error = capsys.readouterr().err
    assert words in error
    assert "seed" not in error
    assert not list(tmp_path.iterdir())
