"""Files: what is written reads back, and a failure loses nothing."""

import csv
import json
import os
import stat
import tracemalloc
from functools import partial
from pathlib import Path

import pytest

import knighttour as kt
from interrupts import interrupted
from judge import assert_tour
from knighttour._output import text as _formats
from knighttour._validate.squares import square_name
from samples import GRID, HOLED_PATH, HOLES, NAMES, PATH, grid_of, table

TOUR = kt.verify(PATH)
HOLED = kt.verify(HOLED_PATH, kt.Board(4, 5, HOLES))
VERSION_1 = Path(__file__).parents[1] / "data" / "version-1.json"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.mark.parametrize("cells_at_once", [1, 3, 5, 11, 1000])
@pytest.mark.parametrize("first", [0, 1])
def test_what_each_format_holds(tmp_path, monkeypatch, first, cells_at_once):
    monkeypatch.setattr(_formats, "_CELLS_AT_ONCE", cells_at_once)

    def saved(tour, name):
        tour.save(tmp_path / name, first=first)
        return (tmp_path / name).read_text()

    for tour, path in ((TOUR, PATH), (HOLED, HOLED_PATH)):
        marked = grid_of(path, first, "#")
        assert saved(tour, "a.txt") == table(marked) + "\n"
        assert list(csv.reader(saved(tour, "a.CSV").splitlines())) == [list(map(str, row)) for row in marked]
        head = {"format": "knighttour", "version": 1, "rows": 4, "cols": 5, "first": first}
        assert json.loads(saved(tour, "a.json")) == {**head, "grid": grid_of(path, first, None)}
        assert kt.verify("".join(_formats.labelled_grid(tour.board, tour._data, first))) == tour
    assert saved(TOUR, "a.squares") == " ".join(NAMES) + "\n"


def test_names_of_one_to_three_letters(tmp_path):
    tour = kt.solve((11, 710))
    tour.save(tmp_path / "tour.squares")
    names = (tmp_path / "tour.squares").read_text().split()
    assert names == tour.squares
    assert names == [square_name(square, 11) for square in tour]  # The naming that messages use.
    assert {"z11", "aa10", "zz9", "aaa1"} < set(names)


@pytest.mark.parametrize("format", _formats.TEXT_FORMATS)
def test_a_large_tour_reads_back_and_makes_no_lists(tmp_path, format):
    tour = kt.solve((40, 60))
    tour.save(tmp_path / "tour", format=format)
    assert not any(hasattr(tour, name) for name in ("_grid", "_path", "_squares"))
    assert_tour(kt.verify(tmp_path / "tour"), 40, 60, prefix=list(tour))


@pytest.mark.parametrize("format", _formats.TEXT_FORMATS)
def test_saving_takes_little_memory(tmp_path, monkeypatch, format):
    monkeypatch.setattr(_formats, "_CELLS_AT_ONCE", 100)
    tour = kt.solve((3, 20_000))
    assert tour.grid_array
    tracemalloc.start()
    tour.save(tmp_path / "tour", format=format)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * len(tour)


def test_version_1_json_opens_for_good():
    assert kt.verify(VERSION_1).grid == [[1, 6, 3], [4, 0, 8], [7, 2, 5]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "version 3.*newer"),
        ('"version": 1', '"version": 2', '"leaps" of the JSON'),
        ('"version": 1', '"version": 2, "leaps": [[0, 0]]', '"leaps" of the JSON'),
        ('"rows": 3', '"rows": 0', "but its grid is 3x3"),
        ('"rows": 3', f'"rows": {2**31}', "but its grid is 3x3"),
        ('"cols": 3', f'"cols": {10**30}', "but its grid is 3x3"),
        ('"first": 0', '"first": 1', "after 7 of the 8 squares"),
        ('"first": 0', '"first": "0"', "first"),
        ('"grid"', '"grit"', "grid"),
        ("]}", "", "damaged"),
    ],
)
def test_damaged_json(old, new, message):
    with pytest.raises(ValueError, match=message):
        kt.verify(VERSION_1.read_text().replace(old, new))


def reading_or_saving(work, side, file):
    if work == "puzzle":
        return partial(kt.read_puzzle, ("." * side + "\n") * side)
    tour = kt.solve(side)
    if work in ("names", "grid"):
        return partial(
            kt.verify,
            "".join(_formats.TEXT_FORMATS[work.replace("names", "squares")](tour.board, tour._data, 1)),
        )
    return partial(tour.save, file, format=work)


@pytest.mark.parametrize("work", ["csv", "squares", "svg", "png", "gif", "names", "grid", "puzzle"])
def test_ctrl_c_ends_long_work_and_leaves_the_old_file(tmp_path, work):
    if work in ("png", "gif"):
        pytest.importorskip("knighttour._output.drawing.raster", exc_type=ImportError)
    file = tmp_path / "tour"
    reading_or_saving(work, 5, file)()  # Python may ignore an interrupt that strikes in an import.
    file.write_text("old")
    interrupted(reading_or_saving(work, 2000, file), 0.005)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("tour", "old")]


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch, failure):
    def failing(board, path, first):
        yield "1,2" * 10_000
        raise failure

    monkeypatch.setitem(_formats.TEXT_FORMATS, "csv", failing)
    (tmp_path / "tour.csv").write_text("old")
    with pytest.raises(type(failure)):
        TOUR.save(tmp_path / "tour.csv")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("tour.csv", "old")]


@pytest.mark.parametrize(
    ("name", "options", "kind", "message"),
    [
        ("tour.xlsx", {}, ValueError, r"\.csv.*format="),
        ("tour.csv", {"format": "xml"}, ValueError, "format must be"),
        ("tour.csv", {"first": 2}, ValueError, "first must be"),
        ("tour.csv", {"animate": True}, ValueError, "for pictures"),
        ("tour.png", {"animate": True}, ValueError, "cannot be animated"),
        ("missing/tour.csv", {}, FileNotFoundError, r"missing.*tour\.csv"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, name, options, kind, message):
    with pytest.raises(kind, match=message):
        TOUR.save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


@posix
def test_links_and_permissions_survive(tmp_path):
    target, link = tmp_path / "target.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    TOUR.save(link)
    assert link.is_symlink()
    assert (kt.verify(target).grid, stat.S_IMODE(target.stat().st_mode)) == (GRID, 0o600)


@posix
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        TOUR.save(tmp_path / "pipe", format="squares")
        assert reader.read().split() == NAMES
