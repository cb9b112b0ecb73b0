"""`knighttour hint`."""

from pathlib import Path

import pytest

import knighttour as kt
from knighttour._cli.main import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(progress, options):
        Path("progress.txt").write_text(progress, "utf-8")
        return main(["hint", "progress.txt", *options.split()]), *capsys.readouterr()

    return run


def grid(numbers, blank=".", between=" ", side=7):
    cells = [[str(numbers.get((row, col), blank)) for col in range(side)] for row in range(side)]
    width = 2 if between == " " else 0
    return "".join(between.join(cell.rjust(width) for cell in row) + "\n" for row in cells)


@pytest.mark.parametrize("piece", ["knight", "king"])
@pytest.mark.parametrize("with_clues", [True, False])
@pytest.mark.parametrize("between", [" ", ",", "\t", "|"])
@pytest.mark.parametrize("blank", [".", "0", "_", "-", "?", "·", ""])
def test_a_grid_as_people_type_it(run, blank, between, with_clues, piece):
    puzzle = kt.make_puzzle(kt.Board(7, holes=["d4"], piece=piece), seed=1)
    puzzle.save("puzzle.txt")
    entries = {}
    for _ in range(12):
        hint = kt.hint(puzzle, entries)
        entries[hint.square] = hint.step
    text = grid(entries | puzzle.clues if with_clues else entries, blank, between)
    status, out, _ = run(text, f"--puzzle puzzle.txt --piece {piece}")
    assert (status, out) == (0, kt.hint(puzzle, entries).message + "\n")


@pytest.mark.parametrize(
    "text", ["a1 b3 c5", "1. a1\n2. b3\n3. c5\n", "(7, 0) (5, 1) (3, 2)", "7,0\n5,1\n3,2"]
)
def test_a_walk(run, text):
    assert run(text, "--board 8")[:2] == (0, kt.hint(8, {"a1": 1, "b3": 2, "c5": 3}).message + "\n")


@pytest.mark.parametrize(
    "text",
    [
        "7. c3\n8. d5\n12. g6\n",
        "Puzzle 3, 8x8\r\n\r\n12) Ng6\r\n8) Nd5\r\n7) Nc3\r\n",
        "square,number\nc3,7\nd5,8\ng6,12\n",
        "C3=7, D5=8, G6=12",
        '{"c3": 7, "d5": 8, "g6": 12}',
        "{(5, 2): 7, (3, 3): 8, (2, 6): 12}",
        "7 on c3 (5, 2), 8 on d5 (3, 3) and 12 on g6 (2, 6)",
        "7: 5,2\n8: 3,3\n12: 2,6\n",
    ],
)
def test_squares_keep_the_numbers_that_they_are_given(run, text):
    status, out, err = run(text, "--board 8")
    assert (status, out) == (0, kt.hint(8, {"c3": 7, "d5": 8, "g6": 12}).message + "\n")
    assert "3 numbered squares" in err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a1 b3 a1", "3 on a1 (6, 0) is a mistake: that square already has 1.\n"),
        (
            grid({(0, 0): 1, (1, 2): 2, (2, 1): 2}),
            "2 on b5 (2, 1) is a mistake: 2 is already on c6 (1, 2).\n",
        ),
    ],
)
def test_a_mistake_has_status_1(run, text, words):
    assert run(text, "--board 7")[:2] == (1, words)


def test_nothing_yet_and_all_done(run):
    assert run("\n", "--board 5")[:2] == (0, kt.hint(5).message + "\n")
    tour = kt.solve(5)
    for name in "tour.txt", "tour.json":
        tour.save(name)
        status, out, _ = run(Path(name).read_text("utf-8"), "--board 5")
        assert (status, out[:6]) == (0, "Solved")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (grid({(0, 0): 1, (3, 3): 9}, "0", side=6), "the grid is 6x6, but the board is 7x7"),
        (grid({(0, 0): 0, (1, 2): 1}, "-1"), "Number the steps from 1"),
        (grid({(0, 0): 1, (1, 2): "z"}), "c6 (1, 2) has 'z'"),
        (grid({(6, 0): 1}), "a1 (6, 0) is a hole"),
        (grid({(0, 0): 49}), "from 1 to 48"),
        ("e1 g2 i3", "must be on the 7x7 board"),
        ("7. c3\nd5\n", "line 2 does not pair"),
        ("from 7: c3 d5 e3", "line 1 does not pair"),
        ("e1 g2 4f d5", "line 1 does not pair"),
        ("stuck at 7 on c3\n" + grid({(0, 0): 1}, side=6), "the grid is 6x6"),
        ("0. e1\n1. g2\n", "from 1 to 48, not 0"),
        ("7. c3\n8. h3\n", "must be on the 7x7 board"),
        ("help me", "neither"),
    ],
)
def test_bad_progress(run, text, words):
    status, out, err = run(text, "--board 7 --without a1")
    assert (status, out) == (2, "")
    assert "progress.txt: " in err
    assert words in err
