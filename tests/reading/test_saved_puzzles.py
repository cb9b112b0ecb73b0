"""A puzzle's JSON, whole and damaged."""

import io
import json

import pytest

import knighttour as kt

VERSION_1 = """\
{"format": "knighttour-puzzle", "version": 1, "rows": 2, "cols": 3, "leaps": [[0, 1], [1, 1]], "grid": [
[1,0,null],
[0,0,5]
]}
"""
PUZZLE = kt.Puzzle(kt.Board(2, 3, ["c2"], piece="king"), {"a2": 1, "c1": 5})


def as_json(value, **options):
    value.save(file := io.StringIO(), format="json", **options)
    return file.getvalue()


def test_what_is_written():
    assert as_json(PUZZLE) == VERSION_1


@pytest.mark.parametrize(
    "source",
    [
        VERSION_1,
        VERSION_1.replace("\n", "\r\n").encode("utf-16"),
        VERSION_1.replace("5", "5.0").encode("utf-8-sig"),
        json.loads(VERSION_1),
        json.dumps({**json.loads(VERSION_1), "title": "Monday"}, indent=2, sort_keys=True),
    ],
)
def test_version_1_opens_for_good(source):
    assert kt.read_puzzle(source) == kt.read_puzzle(source, piece="king") == PUZZLE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "version 2.*newer"),
        ('"rows": 2', '"rows": 3', "size"),
        ("[0,0,5]", "[0,5]", "size"),
        ("[0,0,5]", "5", "list of rows"),
        ("[0,0,5]", "[0,0,6]", "from 1 to 5"),
        ("[0,0,5]", '[0,0,"5"]', "damaged"),
        ("[0,0,5]", "[0,true,5]", "damaged"),
        ("[0,0,5]", "[0,,5]", "damaged"),
        ('"leaps"', '"leeps"', '"leaps"'),
        ("]}", "", "damaged"),
        ("]}", f"]}}{VERSION_1}", "holds 2 puzzles"),
    ],
)
def test_damaged_json(old, new, message):
    with pytest.raises(ValueError, match=message):
        kt.read_puzzle(VERSION_1.replace(old, new))


@pytest.mark.parametrize(
    ("options", "message"), [({"piece": "knight"}, "is for a king"), ({"hole": "0"}, "this is JSON")]
)
def test_arguments_that_contradict_the_file(options, message):
    with pytest.raises(ValueError, match=message):
        kt.read_puzzle(VERSION_1, **options)


@pytest.mark.parametrize("first", [0, 1])
def test_a_tour_is_a_puzzle_that_is_filled_in(first):
    tour = kt.solve(PUZZLE)
    puzzle = kt.read_puzzle(as_json(tour, first=first))
    assert (puzzle.board, puzzle.clues) == (tour.board, dict(zip(tour, range(1, 6), strict=True)))
    with pytest.raises(ValueError, match="no longer holds one"):
        kt.read_puzzle(as_json(tour, first=first).replace("null", "4"))


@pytest.mark.parametrize("source", [VERSION_1, json.loads(VERSION_1)])
def test_a_puzzle_is_no_tour(source):
    with pytest.raises(ValueError, match="holds a puzzle, not a tour: read_puzzle"):
        kt.verify(source)
