"""Why there is no tour, what bad constraints say, and the same at the command line."""

import shlex

import numpy as np
import pytest

import knighttour as kt
from knighttour._cli.main import main
from symmetric_cases import keeps

HALF = {"symmetry": "half-turn"}
CLOSED_HALF = {"symmetry": "half-turn", "closed": True}
LOOP = [("a1", "b3"), ("b3", "d4"), ("d4", "c2"), ("c2", "a1")]
RING = kt.Board(3, 3, ["b2"])


@pytest.mark.parametrize(
    ("board", "constraints", "reason", "words"),
    [
        ((6, 10), {"symmetry": "quarter-turn", "closed": True}, "symmetry", "as many rows as columns"),
        (kt.Board(8, 8, ["a1", "a2"]), CLOSED_HALF, "symmetry", r"a2 .* is a hole and its image, h7"),
        (8, {"symmetry": "quarter-turn", "closed": True}, "symmetry", "16 moves further on"),
        (8, {"symmetry": "mirror-left-right", "closed": True}, "symmetry", "32 moves further on"),
        ((7, 10), {"symmetry": "mirror-top-bottom", "closed": True}, "symmetry", "this one leaves 10"),
        (40_000, HALF, "symmetry", "middle square or move .* pass closed=True"),
        (10, {"symmetry": "quarter-turn"}, "symmetry", "two quarter turns .* pass closed=True"),
        ((6, 7), {"symmetry": "mirror-top-bottom", "closed": False}, "symmetry", "pass closed=True"),
        (
            7,
            {"symmetry": "mirror-top-bottom"},
            "symmetry",
            "leaves 7 in place. With closed=True there is none",
        ),
        (7, {**HALF, "start": "a1", "end": "a7"}, "symmetry", "puts step 49 on g7"),
        (7, {**HALF, "start": "d4"}, "symmetry", "puts step 49 on d4"),
        (8, {**CLOSED_HALF, "clues": {"a1": 1, "a3": 33}}, "symmetry", "puts step 33 on h8"),
        (8, {**CLOSED_HALF, "clues": {"a1": 1, "a4": 32}}, "symmetry", "repeats each given step"),
        ((5, 8), {**CLOSED_HALF, "avoiding": [("d2", "e4")]}, "symmetry", "e4 .* and d2 .* avoided"),
        (
            (4, 5),
            {**HALF, "avoiding": [("b2", "d3"), ("b3", "d2")]},
            "symmetry",
            "moves that it leaves in place",
        ),
        (8, {"using": [("a1", "b3")], "avoiding": [("b3", "a1")]}, "constraints", "is to be avoided"),
        (8, {"prefix": ["a1", "b3"], "avoiding": [("b3", "a1")]}, "constraints", "is to be avoided"),
        (
            8,
            {**CLOSED_HALF, "using": [("a1", "b3")], "avoiding": [("h8", "g6")]},
            "constraints",
            "their images",
        ),
        (8, {"using": [("d4", "b3"), ("d4", "c2"), ("d4", "e6")]}, "constraints", "d4 .* room for only 2"),
        (8, {"start": "d4", "using": [("d4", "b3"), ("d4", "c2")]}, "constraints", "room for only 1"),
        (40_000, {"using": LOOP}, "constraints", "loop of only 4 squares"),
        (RING, {"using": list(RING.edges())}, "constraints", "round trip.* pass closed=True"),
        (8, {"start": "a1", "end": "b3", "using": LOOP[:1]}, "constraints", "through only 2 squares"),
        (8, {"closed": True, "avoiding": LOOP[:1]}, "neighbours", "a1 .* only one neighbour"),
        (8, {"avoiding": [("a1", "b3"), ("a1", "c2")]}, "neighbours", "leads to a1"),
    ],
)
def test_proofs(board, constraints, reason, words):
    with pytest.raises(kt.NoTourError, match=words) as caught:
        kt.solve(board, **constraints)
    assert caught.value.reason == reason
    assert not kt.exists(board, **constraints)
    assert kt.count(board, **constraints) == 0


@pytest.mark.parametrize(
    ("constraints", "kind", "words"),
    [
        ({"symmetry": "rotational"}, ValueError, "'half-turn', 'quarter-turn'"),
        ({"symmetry": True}, TypeError, "symmetry must be"),
        ({"symmetry": ["half-turn"]}, TypeError, "symmetry must be"),
        ({"using": [("a1", "a2")]}, ValueError, "using must hold knight's moves"),
        ({"avoiding": [("a1", "a1")]}, ValueError, "avoiding must hold knight's moves"),
        ({"using": [("a1", "i9")]}, ValueError, "on the 8x8 board"),
        ({"using": [("c1", "d3")]}, ValueError, "is a hole"),
        ({"using": ("a1", "b3")}, TypeError, "a pair of squares"),
        ({"using": ((0, 0), (1, 2))}, TypeError, "a pair of squares"),
        ({"using": [("a1", "b3", "c5")]}, TypeError, "a pair of squares"),
        ({"using": "a1-b3"}, TypeError, "pairs of squares"),
        ({"avoiding": {"a1": "b3"}}, TypeError, "pairs of squares"),
    ],
)
@pytest.mark.parametrize("function", [kt.solve, kt.exists, kt.count, kt.tours])
def test_bad_constraints(function, constraints, kind, words):
    with pytest.raises(kind, match=words):
        function(kt.Board(8, 8, ["d3"]), **constraints)


@pytest.mark.parametrize(
    "other", [{"start": "a1"}, {"using": LOOP[:1]}, {"avoiding": LOOP[:1]}, {"clues": {"a1": 3}}]
)
@pytest.mark.parametrize("function", [kt.count, kt.tours])
def test_distinct_goes_with_no_named_square(function, other):
    with pytest.raises(ValueError, match="distinct goes with closed and symmetry only"):
        function(5, distinct=True, **other)


@pytest.mark.parametrize(
    "moves",
    [
        [("a1", "b3")],
        [("b3", "a1"), ("a1", "b3")],
        {frozenset([(4, 0), (2, 1)])},
        np.array([[[4, 0], [2, 1]]]),
        [iter(["a1", (2, 1)])],
    ],
    ids=["names", "twice", "sets", "array", "iterator"],
)
def test_spellings_of_a_move(moves):
    assert kt.count(5, "a1", using=moves) == 152


def run(line, capsys):
    try:
        status = main(shlex.split(line))
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("count 6 --closed --symmetry quarter-turn --undirected", "10"),
        ("count 6 --closed --symmetry quarter-turn --distinct", "5"),
        ("count 5 --start a1 --using a1-b3", "152"),
        ("count 5 --start a1 --avoiding 4,0-2,1", "152"),
        ("count 5 --start a1 --avoiding a1-b3,a1-c2", "0"),
        ("count 5 --start a1 --avoiding a1-b3 --avoiding '(4,0) (3,2)'", "0"),
    ],
)
def test_counts_at_the_command_line(line, printed, capsys):
    assert run(line, capsys)[:2] == (0, printed + "\n")


def test_a_tour_at_the_command_line(capsys):
    status, out, _ = run("solve 8 --closed --symmetry half-turn --using d4-e6 --avoiding c3-d5", capsys)
    moves = {"using": [((4, 3), (2, 4))], "avoiding": [((5, 2), (3, 3))]}
    assert status == 0
    assert keeps(kt.verify(out).path, 8, 8, **CLOSED_HALF, **moves)


@pytest.mark.parametrize(
    ("line", "expected", "words"),
    [
        ("solve 8 --symmetry half-turn", 1, "pass --closed"),
        ("solve 8 --using a1-a2", 2, "--using must hold knight's moves"),
        ("solve 8 --using a1-b3,c2", 2, "expected pairs of squares"),
        ("solve 8 --using a1-b3-c5-d7", 2, "expected pairs of squares"),
        ("solve 8 --symmetry half-turn --method backtrack", 2, "--symmetry needs --method auto"),
        ("count 5 --distinct --start a1", 2, "--distinct goes with --closed"),
    ],
)
def test_refusals_at_the_command_line(line, expected, words, capsys):
    status, _, err = run(line, capsys)
    assert status == expected
    assert words in err
