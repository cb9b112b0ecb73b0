"""The fault, the order and the message, for logs that are given as triples."""

import itertools
import random

import pytest
from hypothesis import given

import knighttour as kt
from pieces import LEAPS
from strategies import seeds
from students import BUGS, MOVES, judge, search


def random_program(draw):
    """A board, its moves in some order, and the arguments of a right search."""
    leaps = draw.sample(LEAPS, draw.choice([1, 1, 2, 3, 4]))
    rows, cols = draw.randint(1, 6), draw.randint(2, 6)
    start, *others = draw.sample(list(itertools.product(range(rows), range(cols))), rows * cols)
    holes = others[: draw.choice([0, 0, 1, 3])]
    signs = list(itertools.product([1, -1], repeat=2))
    moves = sorted({(x * a, y * b) for leap in leaps for a, b in (leap, leap[::-1]) for x, y in signs})
    draw.shuffle(moves)
    program = {"rows": rows, "cols": cols, "start": start, "holes": holes, "most": 150}
    return kt.Board(rows, cols, holes, piece=leaps), moves, program


def slipped(log, draw):
    """With one line dropped, doubled, or changed in one number."""
    index = draw.randrange(len(log))
    changed = list(log[index])
    changed[draw.randrange(3)] += draw.choice([-2, -1, 1, 2])
    return log[:index] + draw.choice([[], [log[index]] * 2, [tuple(changed)]]) + log[index + 1 :] or log


def test_the_verdict_is_the_judges():
    faults = set()
    for seed in range(200):
        draw = random.Random(seed)
        board, moves, program = random_program(draw)
        tables = [moves[1:], moves[1:] + moves[1:2], [*moves, (2, 5)]]
        logs = [search(moves=moves, bug=bug, **program) for bug in BUGS]
        logs += [search(moves=table, **program) for table in tables]
        logs += [slipped(draw.choice([logs[0], search(moves=moves, **program)]), draw) for _ in range(3)]
        for log in draw.sample(logs, 4):
            result = kt.audit(log, board)
            assert result[:2] == judge(log, board.rows, board.cols, board.holes, moves)
            faults.add(result.fault)
    assert faults >= {None, "counter", "unmarking", "bounds", "marking", "move-table"}


@given(seeds())
def test_the_order_of_a_right_log_repeats_it(seed):
    board, moves, program = random_program(random.Random(seed))
    log = search(moves=moves, every_tour=True, **program)
    result = kt.audit(log, board)
    assert result[:2] == (None, len(log))
    assert search(moves=result.order, every_tour=True, **program) == log


@pytest.mark.parametrize(
    ("bug", "fault", "words"),
    [
        ("counter", "counter", "is not lowered"),
        ("unmarking", "unmarking", "stays marked"),
        ("marking", "marking", "already in the walk"),
        ("low bound", "bounds", "never moves into column 0"),
        ("high bound", "bounds", "never moves into row 5"),
        ("no bound", "bounds", "negative index"),
    ],
)
def test_the_usual_bugs(bug, fault, words):
    result = kt.audit(search(6, 6, (1, 2), bug=bug, most=300), 6)
    assert (result.fault, result.order) == (fault, None)
    assert words in result.message


@pytest.mark.parametrize(("bug", "corner"), [("low bound", (0, 0)), ("high bound", (5, 5))])
def test_a_start_on_the_edge_does_not_hide_a_wrong_bound(bug, corner):
    assert kt.audit(search(6, 6, corner, bug=bug), 6).fault == "bounds"


def test_a_search_that_prunes_has_skipped():
    log = search(6, 6, (0, 0))
    dead_end = next(
        index for index in range(200, len(log)) if log[index - 1][0] > log[index][0] >= log[index + 1][0]
    )
    assert kt.audit(log[:dead_end] + log[dead_end + 1 :], 6).fault == "skipped"


def test_a_counter_that_looks_like_another_bug_is_named():
    result = kt.audit(search(6, 6, (2, 2), bug="counter"), 6)
    assert result.fault == "marking"
    assert "look at the step first" in result.message


def test_the_start_may_be_wrong():
    assert kt.audit([(1, 5, 5)], 5)[:2] == ("bounds", 1)
    assert "is a hole" in kt.audit([(1, 0, 0)], kt.Board(5, holes=[(0, 0)])).message


def test_squares_are_named_both_ways():
    message = kt.audit([(0, 0, 2), (1, 1, 3)], 5).message
    assert "step 1 on d4 (1, 3)" in message
    assert "step 0 on c5 (0, 2)" in message


RIGHT_PROGRAMS = {
    "after the test": (search(6, 6, (0, 0), bug="prints before the test"), 6),
    "starts on a4 (0, 0) without printing": (search(4, 4, (0, 0))[1:], 4),
    "starts on b2 (1, 1) without printing": (search(3, 4, (1, 1))[1:], (3, 4)),
    "print row - 1 and col - 1": ([(step, row + 1, col + 1) for step, row, col in search(6, 6, (0, 0))], 6),
    'board="6x6"': (search(6, 6, (0, 0)), 8),
    'board="7x7"': (search(7, 7, (0, 0)), 5),
    "swap the two": ([(step, col, row) for step, row, col in search(5, 7, (0, 0))], (5, 7)),
    "one search at a time": (search(3, 4, (0, 0)) + search(3, 4, (1, 0)), (3, 4)),
    "print that placement too": ([x for x in search(3, 4, (0, 0), every_tour=True) if x[0] < 12], (3, 4)),
    "remove one": ([placement for placement in search(6, 6, (0, 0)) for _ in range(2)], 6),
    "not the knight": ([(1, 0, 0), (2, 0, 1)], 5),
}


@pytest.mark.parametrize("cause", RIGHT_PROGRAMS)
def test_a_right_program_with_a_misleading_log_is_told_the_cause(cause):
    result = kt.audit(*RIGHT_PROGRAMS[cause])
    assert result.fault
    assert cause in result.message


RIGHT_LOGS = {
    "ends with a tour": (search(3, 4, (0, 0)), (3, 4)),
    "there is no tour of 4x4 from a4 (0, 0)": (search(4, 4, (0, 0)), 4),
    "2 starts in turn": (search(4, 4, (0, 0)) + search(4, 4, (0, 1)), 4),
    "and goes on, to 2 in all": (search(3, 4, (0, 0), every_tour=True), (3, 4)),
    "there is no closed tour": (search(3, 4, (0, 0), every_tour=True)[:-1], (3, 4)),
    "never enters a8 (0, 0), a move away": (search(8, 8, (0, 0))[1:], 8),
    "first dead end": (search(8, 8, (0, 0), bug="greedy"), 8),
    "its first or its last placement": (search(3, 4, (0, 0))[:-1], (3, 4)),
    "Warnsdorff's rule: it always": ([(step, *at) for step, at in enumerate(kt.warnsdorff(8))], 8),
    "no fixed order": ([(step, *at) for step, at in enumerate(kt.solve(20))], 20),
    "years in Python": ([(1, 0, 0)], 8),
}


@pytest.mark.parametrize("words", RIGHT_LOGS)
def test_a_right_log_is_described(words):
    log, board = RIGHT_LOGS[words]
    result = kt.audit(log, board)
    assert result[:2] == (None, len(log))
    assert words in result.message


def test_the_time_is_for_the_order_of_the_log():
    log = search(5, 5, (0, 0), most=None)
    result = kt.audit(log[:5000], 5)
    assert list(result.order) == MOVES
    assert f"after {len(log):,} placements" in result.message


def test_no_more_is_read_than_is_needed():
    log = iter(search(6, 6, (0, 0)))
    assert kt.audit(log, 6, limit=2000)[:2] == (None, 2000)
    assert len(list(log)) == 1000
    steps = itertools.count()
    assert kt.audit(((step, 0, 0) for step in steps), limit=None)[:2] == ("move-table", 2)
    assert next(steps) == 100_002


def test_arrays_and_huge_numbers():
    numpy = pytest.importorskip("numpy")
    assert kt.audit(numpy.array(search(4, 4, (0, 0), most=50)), 4)[:2] == (None, 50)
    assert kt.audit([(1, 0, 0), (2, 10**30, -(10**30))]).fault == "bounds"


@pytest.mark.parametrize("log", [None, 5, [(1, 0)], [(1, 0, 0, 0)], [(1, 0.0, 0)], [(True, 0, 0)], ["1 0 0"]])
def test_other_values_are_refused(log):
    with pytest.raises(TypeError, match=r"\(step, row, col\)"):
        kt.audit(log)


def test_bad_arguments():
    with pytest.raises(ValueError, match="limit"):
        kt.audit([(1, 0, 0)], limit=0)
    with pytest.raises(ValueError, match="no clues"):
        kt.audit([(1, 0, 0)], kt.Puzzle(kt.Board(5), {(2, 2): 7}))
