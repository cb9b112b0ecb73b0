"""Whatever a NoTourError says after its proof is true, and its advice works when it is followed."""

import random
import re
from collections import Counter
from functools import partial

import pytest

import knighttour as kt
from judge import free_squares
from knighttour import baseline
from knighttour._cli.main import main
from symmetric_cases import NAMES, symmetric_problem

RING = kt.Board(3, 3, ["b2"])
SIZES = [(1, 1), (3, 4), (3, 7), (3, 10), (4, 5), (5, 5), (5, 6), (6, 6), (6, 7), (7, 7), (8, 8), (13, 15)]


def random_problem(seed):
    draw = random.Random(seed)
    if seed % 3 == 0:
        shape, constraints, _ = symmetric_problem(seed // 3 % 120)
        board = kt.Board(*shape)
    else:
        board, constraints = draw.choice([RING, *(kt.Board(*size) for size in SIZES)]), {}
    squares, moves = free_squares(board.rows, board.cols, board.holes), list(board.edges())
    start = draw.choice(squares)
    first = draw.choice([start, start, draw.choice(squares)])
    choices = {
        "start": (0.7, start),
        "end": (0.2, draw.choice(squares)),
        "closed": (0.4, draw.random() < 0.5),
        "prefix": (0.15, [first]),
        "clues": (0.3, {first: draw.choice([1, 1, len(squares), min(2, len(squares))])}),
        "symmetry": (0.3, draw.choice(NAMES)),
        "using": (0.7, moves) if board == RING else (0.1, draw.sample(moves, min(2, len(moves)))),
        "avoiding": (0.2, draw.sample(moves, min(2, len(moves)))),
    }
    return board, constraints | {
        name: value for name, (chance, value) in choices.items() if draw.random() < chance
    }


def follow_advice(search, constraints):
    """Returns the kind of advice that the search's error gave, if any."""
    try:
        search(**constraints)
    except kt.NoTourError as error:
        message = str(error)
    else:
        return None
    if advice := re.search(r"Starting from (\w+) \(\d+, \d+\)( works|, there is a tour)\.$", message):
        assert search(**constraints | {"start": advice[1]}).squares[0] == advice[1]
        return "start"
    if message.endswith("pass closed=True."):
        assert search(**constraints | {"closed": True}).is_closed
        return "close"
    if "With closed=True there is none either" in message:
        with pytest.raises(kt.NoTourError):
            search(**constraints | {"closed": True})
        return "do not close"
    assert not re.search("Starting|=|pass ", message), "advice that this test does not follow"
    return None


def test_the_advice_of_solve():
    problems = map(random_problem, range(2500))
    kinds = Counter(follow_advice(partial(kt.solve, board), constraints) for board, constraints in problems)
    assert min(kinds[kind] for kind in ("start", "close", "do not close")) >= 10


@pytest.mark.parametrize(
    "search",
    [kt.backtrack, partial(kt.backtrack, prune=False), kt.warnsdorff, baseline.warnsdorff],
    ids=["pruned", "literal", "warnsdorff", "baseline"],
)
def test_the_advice_of_the_classroom_searches(search):
    board = kt.Board(3, 7)
    for start in free_squares(3, 7):
        expected = None if kt.exists(board, start) else "start"
        assert follow_advice(partial(search, board), {"start": start}) == expected
        assert follow_advice(partial(search, kt.Puzzle(board, {start: 1})), {"start": start}) is None


def test_the_advice_of_sample():
    def draw(**constraints):
        return next(kt.sample(6, **constraints))

    assert follow_advice(draw, {"symmetry": "half-turn"}) == "close"
    assert follow_advice(draw, {"symmetry": "half-turn", "avoiding": [("a1", "b3")]}) == "do not close"


def test_a_clue_on_the_first_step_gets_no_advice_on_where_to_start():
    constraints = {"clues": {"a1": 1, "b1": 64}, "closed": True}
    assert follow_advice(partial(kt.solve, 8), constraints) is None


@pytest.mark.parametrize(
    "line",
    [
        "solve 5 --start b1",
        "solve 31x33 --start 0,1",
        "solve 5 --start b1 --method warnsdorff",
        "solve 6 --symmetry half-turn",
        "solve 6 --symmetry half-turn --open",
        "list 6 --symmetry quarter-turn --open",
    ],
)
def test_the_advice_of_the_command(line, capsys):
    words = line.split()
    assert main(words) == 1
    message = capsys.readouterr().err
    if start := re.search(r"Starting from (\w+)", message):
        words[words.index("--start") + 1] = start[1]
    else:
        added, removed = re.search(r"pass (--\w+)(?: in place of (--\w+))?", message).groups()
        words = [word for word in words if word != removed] + [added]
    assert main(words) == 0
