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


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("4 -o a.txt --solution b.txt", 1, "no tour of 4x4"),
        ("20 --difficulty hard --timeout 0.01 -o a.txt", 3, "timeout"),
        ("6 -o a.svg --solution ./a.svg", 2, "a file each"),
        ("6 -o a.txt --theme print", 2, "for pictures"),
        ("6 -o a.txt --solution missing/b.txt", 2, "b.txt"),
        ("6 -o a.doc", 2, "cannot tell the format"),
    ],
)
def test_a_failure_leaves_no_file(run, line, status, message):
    result = run(line)
    assert result[0] == status
    assert message in result[2]
    assert not list(Path().iterdir())
