"""`--piece`, on every command."""

import shlex
from pathlib import Path

import pytest
from PIL import Image, ImageOps

import knighttour as kt
from knighttour._cli.main import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("piece", ["king", "King", "'0,1 1,1'", "'(1, 0), (1, 1)'"])
def test_spellings(run, piece):
    assert run(f"count 4 --piece {piece} --closed --undirected") == (0, "2830\n", "")


@pytest.mark.parametrize("piece", ["dragon", "a1", "3", "0,0", "''", "1,2,3", "'1,2 1,3 1,4 1,5 1,6'"])
def test_no_such_piece(run, piece):
    status, _, err = run(f"solve --piece {piece}")
    assert status == 2
    assert "--piece" in err


@pytest.mark.parametrize(
    "board", ["", "5", "5 --without b2", "--puzzle p.txt", "--puzzle p.txt --without b2"]
)
@pytest.mark.parametrize("format", ["grid", "squares"])
def test_what_is_solved_is_verified(run, board, format):
    Path("p.txt").write_text("1 . .\n. . .\n. . .\n")
    assert run(f"solve {board} --piece king --format {format} -o tour")[0] == 0
    status, out, _ = run(f"verify tour --piece king {'--board ' * board[:1].isdigit()}{board}")
    assert status == 0
    assert "for a king" in out
    assert run("verify tour")[0] != 0


def test_json_names_its_piece(run):
    run("solve 4 --piece king -o tour.json")
    assert "valid tour of 4x4 for a king" in run("verify tour.json")[1]
    status, _, err = run("verify tour.json --piece wazir")
    assert status == 1
    assert "a king's tour, but the board is for a wazir" in err
    run("list 4 --piece king --limit 3 -o tours.json")
    assert run("verify tours.json --all")[1].count(" valid ") == 3


def test_a_mask_is_not_trimmed(run):
    ImageOps.expand(Image.new("L", (40, 40), "black"), 10, "white").save("square.png")
    status, _, err = run("count --mask square.png --size 6 --piece king")
    assert status == 2
    assert "--no-trim" in err
    assert run("count --mask square.png --size 6 --piece king --no-trim --closed --undirected")[1] == "2830\n"


def test_the_other_commands(run):
    board = kt.Board(4, piece="wazir")
    assert run("puzzle 4 --piece wazir --seed 1")[1] == f"{kt.make_puzzle(board, seed=1)}\n"
    assert "A wazir moves" in run("draw --board 8 --piece wazir")[1]
    assert run("trace 4 --piece wazir")[1].startswith("place a4 1\nplace a3 2\n")
    for command in ("compare", "estimate"):
        status, _, err = run(f"{command} 4 --piece wazir")
        assert status == 0
        assert "4x4 for a wazir" in err
