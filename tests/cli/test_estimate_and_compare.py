"""The commands for those who bring a classroom program."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import knighttour as kt
from knighttour._cli.main import main

METHODS = ["pure Python", "literal", "pruned", "Warnsdorff", "solve"]
SECONDS_IN = {"ms": 0.001, "s": 1, "minutes": 60, "hours": 3600, "days": 86_400, "years": 365.25 * 86_400}


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Returns standard output and standard error."""
    monkeypatch.chdir(tmp_path)
    Path("ring.txt").write_text("...\n.#.\n...\n")
    Path("clues.txt").write_text("1 . . .\n. . 2 .\n. . . .\n")

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


def cells(text):
    return [re.split("  +", line.strip()) for line in text.splitlines()]


def number(text):
    return float(text.strip("~<>x").replace(",", ""))


def test_an_estimate_becomes_two_times_by_the_measured_rates(run):
    _, (start, placements, error, *times), _, (rates,) = cells(run("estimate 8 --start a8").out)
    assert (start, placements) == ("a8 (0, 0)", "~1.7e16")
    assert re.fullmatch("[12]%", error)
    for time, rate in zip(times, re.findall(r"\d[\d,.]*", rates), strict=True):
        amount, unit = time.split()
        assert number(amount) * SECONDS_IN[unit] * number(rate) == pytest.approx(1.7e16, rel=0.15)


def test_a_short_search_is_exact(run):
    assert cells(run("estimate 5 --start 2,4").out)[1][:3] == ["e3 (2, 4)", "82,023", "exact"]


def test_the_board_of_figures(run):
    rows = cells(run("estimate --puzzle ring.txt --all-starts").out)
    assert rows[:4] == [["3", "8", "8", "8"], ["2", "8", "#", "8"], ["1", "8", "8", "8"], ["a", "b", "c"]]


def test_estimates_as_csv(run):
    rows = list(
        csv.DictReader(run("estimate 5 --all-starts --order clockwise --format csv").out.splitlines())
    )
    assert len(rows) == 25
    for row in rows:
        placements, error = kt.estimate(5, row["start"], order="clockwise")
        assert float(row["placements"]) == pytest.approx(placements, rel=1e-3 if error else 0)
        assert float(row["error"]) == pytest.approx(error, rel=0.01)


def test_the_heat_map_has_every_figure(run):
    figures = [cell for row in cells(run("estimate 3x7 -o heat.svg").out)[:3] for cell in row[1:]]
    assert figures == [str(kt.estimate((3, 7), divmod(square, 7)).placements) for square in range(21)]
    assert set(figures) <= {text.strip() for text in ElementTree.parse("heat.svg").getroot().itertext()}


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("estimate --puzzle clues.txt", 2, "no clues"),
        ("compare --puzzle clues.txt", 2, "no clues"),
        ("estimate --puzzle ring.txt --start b2", 2, "hole"),
        ("estimate 20000 -o heat.svg", 2, "at most 100,000 starts"),
        ("estimate 5 --width 300", 2, "need -o FILE"),
        ("estimate 5 -o heat.txt", 2, "svg"),
        ("estimate 30 -o heat.svg --timeout 0.05", 3, "timeout of 0.05 s"),
        ("solve --ties pohl", 2, "--ties needs --method warnsdorff"),
        ("solve --method warnsdorff --seed 1", 2, "need --ties random"),
        ("solve 8x9 --method warnsdorff --ties squirrel-cull", 2, "square board"),
    ],
)
def test_failures(run, line, status, message):
    assert message in run(line, status).err
    assert not list(Path().glob("*heat*"))


def test_a_method_that_runs_out_of_time_gets_estimated_figures(run):
    _, python, literal, pruned, *_ = cells(run("compare 8 --start a8 --timeout 0.05").out)
    for row in python, literal:
        assert (row[1], row[2], row[3][0], row[-1]) == ("gave up", "~1.7e16", "~", "estimated")
    assert number(literal[4]) == pytest.approx(number(python[3]) / number(literal[3]), rel=0.15)
    assert (pruned[1], pruned[4][0]) == ("tour", "~")

    python, _, pruned, *_ = csv.DictReader(run("compare 8 --timeout 0.01 --format csv").out.splitlines())
    assert (python["basis"], pruned["basis"], pruned["speed_up_basis"]) == (
        "estimated",
        "measured",
        "estimated",
    )
    assert int(python["placements_made"]) < float(python["placements"]) == pytest.approx(1.7e16, rel=0.1)


def test_compare_has_a_row_of_csv_for_each_start_and_method(run):
    rows = list(csv.DictReader(run("compare 3x4 --all-starts --format csv --timeout 30").out.splitlines()))
    assert [row["method"] for row in rows] == METHODS * 12
    assert len({row["start"] for row in rows}) == 12
    for python, literal in zip(rows[::5], rows[1::5], strict=True):
        assert (
            int(python["placements"]) == int(literal["placements"]) == kt.estimate((3, 4), python["start"])[0]
        )
        ratio = float(python["seconds"]) / float(literal["seconds"])
        assert (float(literal["speed_up"]), literal["basis"]) == (pytest.approx(ratio, rel=0.01), "measured")


@pytest.mark.parametrize("board", ["8", "8 --closed", "3x40 --start 1,20"])
def test_compare_with_no_time_at_all(run, board):
    assert [row[0] for row in cells(run(f"compare {board} --timeout 0").out)[1:]] == METHODS


def test_ties(run):
    assert run("solve 9 --method warnsdorff --ties roth").out == f"{kt.warnsdorff(9, ties='roth')}\n"
    tour, note = run("solve 6 --method warnsdorff --ties random")
    assert run(f"solve 6 --method warnsdorff --ties random --seed {note.split()[1]}").out == tour


@pytest.mark.parametrize(
    "method", ["backtrack --no-prune", "warnsdorff --closed --max-backtracks 1000000000000"]
)
def test_stats_after_a_timeout(run, method):
    notes = run(f"solve 30 --method {method} --timeout 0.02 --stats", 3).err
    assert number(re.search(r"placements: ([\d,]+),", notes)[1]) > 1000
