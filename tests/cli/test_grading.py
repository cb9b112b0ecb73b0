"""`knighttour verify` on the files of a class."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from knighttour._cli.main import main
from samples import GRID, NAMES, table

FILES = {
    "good.txt": table(),
    "swapped.txt": " ".join([*NAMES[:5], NAMES[6], NAMES[5], *NAMES[7:]]),
    "both.txt": f"{table()}\n\n{table(GRID[::-1])}",
    "empty.txt": "",
    "dots.txt": table().replace("20", " ."),
    "hashes.txt": table().replace("20", " #"),
}


@pytest.fixture
def verify(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)
    return lambda *arguments: (main(["verify", *arguments]), *capsys.readouterr())


def test_the_status_is_the_worst_and_no_file_stops_the_rest(verify):
    names = ["good.txt", "good.txt", "swapped.txt", "missing.txt", "empty.txt", "both.txt", "."]
    assert [verify(*names[:count])[0] for count in (2, 3, 4)] == [0, 1, 2]
    _, out, err = verify(*names)
    verdicts = ["valid", "valid", "invalid", "unread", "unread", "unread", "unread"]
    assert [line.split()[:2] for line in out.splitlines()] == [*map(list, zip(names, verdicts, strict=True))]
    assert "--all" in out
    assert err == "knighttour: 2 valid, 1 invalid, 4 unread\n"


def test_all_gives_a_row_for_each_tour(verify):
    status, out, _ = verify("both.txt", "swapped.txt", "--all", "--start", NAMES[0], "--format", "json")
    rows = [(row["file"], row["tour"], row["verdict"], row["step"]) for row in json.loads(out)]
    assert rows == [
        ("both.txt", 1, "valid", None),
        ("both.txt", 2, "invalid", 1),
        ("swapped.txt", 1, "invalid", 6),
    ]
    assert status == 1
    assert verify("both.txt", "--all")[1].splitlines()[1].startswith("both.txt #2  valid")


def test_the_end_is_checked(verify):
    assert [verify("good.txt", "--end", name)[0] for name in (NAMES[-1], NAMES[3])] == [0, 1]


def test_a_wrong_option_is_not_blamed_on_the_files(verify):
    status, out, err = verify("good.txt", "dots.txt", "--board", "4x5", "--start", "h8")
    assert (status, out) == (2, "")
    assert "must be on the 4x5 board" in err


def test_holes_that_the_text_chose_are_pointed_out(verify):
    note = "took 1 cell as a hole. If every square must be visited, give --board 4x5"
    assert note in verify("hashes.txt")[2]
    assert note in verify("hashes.txt", "good.txt")[1]


def test_dots_need_a_board(verify):
    status, _, err = verify("dots.txt")
    assert (status, "--board 4x5" in err) == (2, True)
    assert verify("dots.txt", "--board", "4x5")[0] == 1


def test_wildcards_work_where_the_shell_has_none(verify):
    assert [line.split()[0] for line in verify("*.txt")[1].splitlines()] == sorted(FILES)


def test_names_stay_text(verify):
    names = ["=1+1", "@a", "a;=b", 'a,"b"', "a\x1b[2J\nb"]
    rows = list(csv.DictReader(io.StringIO(verify(*names, "--format", "csv")[1])))
    assert [row["file"] for row in rows] == ["'=1+1", "'@a", "a;'=b", 'a,"b"', r"a\x1b[2J\nb"]
    assert all(line.isprintable() for line in verify(*names)[1].split("\n"))
    assert [row["file"] for row in json.loads(verify(*names, "--format", "json")[1])] == names


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_one_ctrl_d_ends_what_is_typed():
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, f"{table()}\n\x04".encode())
        command = [sys.executable, "-m", "knighttour", "verify", "-"]
        assert subprocess.run(command, stdin=terminal, capture_output=True, timeout=60).returncode == 0
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_marks_are_saved_in_the_format_of_the_suffix(verify):
    Path("José.txt").write_text(FILES["swapped.txt"])
    for name in ("marks.csv", "marks.JSON", "marks.txt"):
        assert verify("José.txt", "good.txt", "-o", name)[:2] == (1, "")
    saved = Path("marks.csv").read_text(encoding="utf-8")
    assert saved.startswith("\ufeff")
    rows = [(row[0], row[-1]) for row in csv.reader(saved[1:].splitlines())]
    assert rows == [("file", "fault"), ("José.txt", "move"), ("good.txt", "")]
    assert [row["fault"] for row in json.loads(Path("marks.JSON").read_bytes())] == ["move", None]
    assert Path("marks.txt").read_text(encoding="utf-8").split()[:2] == ["José.txt", "invalid"]
    assert verify("good.txt", "-o", "-", "--format", "csv")[1].startswith('"file"')


@pytest.mark.parametrize(("name", "message"), [("good.txt", "files to read"), ("marks.xlsx", "--format")])
def test_marks_replace_no_work(verify, name, message):
    status, _, err = verify("good.txt", "swapped.txt", "-o", name)
    assert status == 2
    assert message in err
    assert {file.name: file.read_text() for file in Path().iterdir()} == FILES
