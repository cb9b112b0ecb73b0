"""`knighttour puzzle`."""

import re
from pathlib import Path

import pytest

import knighttour as kt
from knighttour._cli.main import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["puzzle", *line.split()]), *capsys.readouterr())


def test_it_prints_what_the_function_makes(run):
    expected = kt.make_puzzle((5, 6), difficulty="hard", closed=True, seed=3)
    assert run("5x6 --difficulty hard --closed --seed 3") == (0, f"{expected}\n", "")


def test_a_drawn_seed_is_told(run):
    _, out, err = run("6")
    assert run("6 --seed " + re.fullmatch(r"seed: (\d+)\n", err)[1])[1] == out


def test_a_page_and_its_solution(run):
    assert run("6 --seed 1 -o puzzle.svg --solution answer.txt --caption Monday") == (0, "", "")
    assert "Monday" in Path("puzzle.svg").read_text("utf-8")
    assert kt.verify(Path("answer.txt")) == kt.solve(kt.make_puzzle(6, seed=1))


def test_a_drawn_board(run):
    Path("ring.txt").write_text("...\n.#.\n...\n")
    status, out, _ = run("--puzzle ring.txt --seed 1")
    assert (status, kt.count(kt.read_puzzle(out))) == (0, 1)


def test_kept_steps_and_a_chosen_solution(run):
    tour = kt.solve(kt.Board(5, piece="king"), seed=1)
    tour.save("tour.json")
    assert run("--tour tour.json --keep 1,25 --keep 7 --seed 1 -o p.json --solution a.json")[0] == 0
    assert kt.read_puzzle(Path("p.json")) == kt.make_puzzle(tour, keep=[1, 7, 25], seed=1)
    assert kt.verify(Path("a.json")) == tour


def test_a_puzzle_that_is_too_easy_gets_a_note(run):
    status, out, err = run("3x4 --seed 1 --keep 1,2,3,4,5,6,7,8,9,10,11")
    assert (status, len(kt.read_puzzle(out).clues)) == (0, 11)
    assert "no medium puzzle was found" in err


def test_other_commands_read_its_json_with_the_piece(run, capsys):
    run("5 --piece king --seed 1 -o p.json --solution a.txt")
    assert main(["solve", "--puzzle", "p.json"]) == 0
    assert capsys.readouterr().out == Path("a.txt").read_text()
    assert main(["verify", "a.txt", "--puzzle", "p.json"]) == 0
    assert main(["solve", "--puzzle", "p.json", "--piece", "knight"]) == 2
    assert "for a king, but --piece" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("4 -o a.txt --solution b.txt", 1, "no tour of 4x4"),
        ("20 --difficulty hard --timeout 0.01 -o a.txt", 3, "timeout"),
        ("6 -o a.svg --solution ./a.svg", 2, "a file each"),
        ("6 -o a.txt --theme print", 2, "for pictures"),
        ("6 -o a.txt --solution missing/b.txt", 2, "b.txt"),
        ("6 -o a.txt --keep 37", 2, "--keep must be a step from 1 to 36"),
        ("6 -o a.doc", 2, "cannot tell the format"),
    ],
)
def test_a_failure_leaves_no_file(run, line, status, message):
    result = run(line)
    assert result[0] == status
    assert message in result[2]
    assert not list(Path().iterdir())
