"""The square-by-square searches see only the board's moves. Here those are not the knight's."""

import math
import random
from itertools import islice, pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knighttour as kt
from judge import CLOCKWISE, DOWN_FIRST, free_squares
from knightcore.backtrack import Population
from knightcore.runtime import Budget
from knighttour import baseline
from knighttour._api.walks import as_request
from lanes import WIDTHS, literal_with
from pieces import as_listed, piece_cases

KING, WAZIR = ((0, 1), (1, 1)), ((0, 1),)
CHANGING_COLOUR = [
    WAZIR,
    ((2, 3),),
    ((0, 1), (1, 2)),
    ((0, 1), (2, 10**9 + 1)),
    ((1, 2), (1, 4), (2, 3), (3, 4)),
]
KEEPING_COLOUR = [
    KING,
    ((1, 3),),
    ((0, 2), (1, 1), (1, 2)),
    ((1, 2), (1, 3), (2, 3), (2, 4)),
    ((0, 1), (0, 2), (1, 1), (1, 2), (1, 3), (2, 2)),
]
PIECES = CHANGING_COLOUR + KEEPING_COLOUR
FEWER_EXAMPLES = settings(max_examples=settings().max_examples // 4 + 1)


def board_of(leaps, rows, cols, holes=()):
    return kt.Board(rows, cols, holes, piece=leaps)


def moves_of(leaps):
    signed = (product((one, -one), (other, -other)) for one, other in leaps)
    return sorted({move for moves in signed for pair in moves for move in (pair, pair[::-1])})


def cases(leaps, count, most_side):
    draw = random.Random(str(leaps))
    for _ in range(count):
        rows, cols = draw.randint(1, most_side), draw.randint(1, most_side)
        start, *others = draw.sample(free_squares(rows, cols), rows * cols)
        order = draw.sample(moves_of(leaps), len(moves_of(leaps)))
        board = board_of(leaps, rows, cols, others[: draw.choice([0, 0, 1, 3])])
        yield board, start, {"order": order, "closed": draw.choice([None, True, False])}


def recursion(board, start, order, closed, rank=None):
    """Yield each event of the textbook search, with the walk after it. `rank` sorts the moves to try."""
    vacant, walk = set(free_squares(board.rows, board.cols, board.holes)), []

    def onward(square):
        targets = ((square[0] + down, square[1] + right) for down, right in order)
        return [target for target in targets if target in vacant]

    def visit(square):
        vacant.remove(square)
        walk.append(square)
        is_closed = len(walk) >= 3 and (square[0] - start[0], square[1] - start[1]) in order
        yield "tour" if not vacant and closed in (None, is_closed) else "place", walk
        for target in sorted(onward(square), key=lambda target: rank(target, onward) if rank else 0):
            yield from visit(target)
        yield "undo", walk
        vacant.add(walk.pop())

    return visit(start)


def expected(events, limit=math.inf):
    placements = 0
    for action, walk in events:
        if action != "undo":
            if placements == limit:
                return "limit", walk[:-1], placements
            placements += 1
        if action == "tour":
            return "tour", walk, placements
    return "none", None, placements


def as_events(events, count):
    return [
        ("undo" if action == "undo" else "place", walk[-1], len(walk))
        for action, walk in islice(events, count)
    ]


def outcome(search, *arguments, **options):
    try:
        tour = search(*arguments, **options)
    except kt.NoTourError as error:
        return "none", None, error.placements
    except kt.GaveUpError as error:
        return "limit", list(error.path), error.placements
    assert options["closed"] in (None, tour.is_closed)
    return "tour", tour.path, tour.placements


@pytest.mark.parametrize("leaps", PIECES, ids=str)
def test_every_literal_search_is_the_recursion(leaps):
    for number, (board, start, options) in enumerate(cases(leaps, 24, 7)):
        limit = 1 + 7 * number**2
        want = expected(recursion(board, start, **options), limit)
        options["max_placements"] = limit
        assert outcome(kt.backtrack, board, start, prune=False, batched=False, **options) == want
        assert outcome(baseline.backtrack, board, start, **options) == want
        for bits in WIDTHS:
            assert outcome(literal_with, bits, board, start, **options) == want


@pytest.mark.parametrize("leaps", PIECES, ids=str)
def test_batches_and_threads_change_nothing_in_a_long_search(leaps):
    for board, start, options in cases(leaps, 6, 10):
        options |= {"prune": False, "max_placements": 2_000_000}
        want = outcome(kt.backtrack, board, start, batched=False, **options)
        assert outcome(kt.backtrack, board, start, **options) == want
        assert outcome(kt.backtrack, board, start, threads=2, **options) == want


RANKS = {
    "order": lambda target, onward: len(onward(target)),
    "pohl": lambda target, onward: (len(onward(target)), sum(len(onward(far)) for far in onward(target))),
}


@pytest.mark.parametrize("ties", RANKS)
@pytest.mark.parametrize("leaps", PIECES, ids=str)
def test_warnsdorffs_trace_is_the_recursion(leaps, ties):
    for board, start, options in cases(leaps, 12, 9):
        trace = kt.trace(board, start, method="warnsdorff", ties=ties, **options)
        events = list(islice(trace, 200))
        assert events == as_events(recursion(board, start, rank=RANKS[ties], **options), len(events))


@pytest.mark.parametrize("ties", ["order", "pohl", "roth", "random"])
@pytest.mark.parametrize("leaps", PIECES, ids=str)
def test_warnsdorff_agrees_with_the_baseline(leaps, ties):
    for board, start, options in cases(leaps, 20, 10):
        options |= {"ties": ties, "seed": 1, "max_backtracks": 50}
        assert outcome(kt.warnsdorff, board, start, **options) == outcome(
            baseline.warnsdorff, board, start, **options
        )


@pytest.mark.parametrize("leaps", PIECES, ids=str)
def test_the_pruned_search_finds_the_first_tour(leaps):
    for board, start, options in cases(leaps, 40, 6):
        want = outcome(kt.backtrack, board, start, prune=False, max_placements=300_000, **options)
        if want[0] != "limit":
            assert outcome(kt.backtrack, board, start, **options)[:2] == want[:2]


@FEWER_EXAMPLES
@given(piece_cases())
def test_the_literal_searches_of_a_random_piece(case):
    board, (start, options) = case.board, case.random_search()
    want = expected(recursion(board, start, **options), 1000)
    if want[0] != "limit":
        assert kt.estimate(board, start, **options) == (want[2], 0)
    options["max_placements"] = 1000
    assert outcome(kt.backtrack, board, start, prune=False, **options) == want
    assert outcome(kt.backtrack, board, start, prune=False, batched=False, **options) == want
    assert outcome(baseline.backtrack, board, start, **options) == want
    events = list(kt.trace(board, start, **options))
    assert events == as_events(recursion(board, start, options["order"], options["closed"]), len(events))


@given(piece_cases())
def test_the_wiser_searches_of_a_random_piece(case):
    board, (start, options) = case.board, case.random_search()

    def choices(tour):
        return [options["order"].index((to[0] - at[0], to[1] - at[1])) for at, to in pairwise(tour)]

    tours = case.tours([(0, start)], options["closed"])
    first = min(tours, key=choices, default=None)
    assert outcome(kt.backtrack, board, start, **options)[1] == first
    trace = kt.trace(board, start, method="pruned", **options)
    assert [event.square for event in trace if event.action == "place"] == (first or [start])
    by_rule = outcome(kt.warnsdorff, board, start, max_backtracks=None, **options)[1]
    assert by_rule in (tours or [None])


@FEWER_EXAMPLES
@given(piece_cases(), st.sampled_from([None, True, False]))
def test_the_baseline_counts_a_random_piece(case, closed):
    assert baseline.count(case.board, closed=closed) == len(
        as_listed(case.tours(closed=closed), closed=closed)
    )


@pytest.mark.parametrize("search", [kt.backtrack, kt.warnsdorff, baseline.warnsdorff])
@pytest.mark.parametrize("piece", ["camel", (0, 2), (1, 2**30)], ids=str)
def test_a_piece_that_cannot_reach_the_whole_board_is_told_so(search, piece):
    with pytest.raises(kt.NoTourError):
        search(kt.Board(100, piece=piece), timeout=10)


@pytest.mark.parametrize("leaps", PIECES, ids=str)
def test_a_population_with_room_for_every_position_is_exact(leaps):
    for board, start, options in cases(leaps, 30, 4):
        ending, _, placements = expected(recursion(board, start, **options), 3000)
        if ending != "limit" and len(board) > 1:
            request = as_request(board, start, timeout=None, **options)
            assert Population(request.problem, request.moves, Budget(), 3000, 0).sample() == (placements, 0)


def test_named_orders_follow_from_the_moves():
    def named(leaps, name):
        return list(as_request(board_of(leaps, 3, 3), (0, 0), name, None, None).moves)

    assert named(((1, 2),), "down-first") == DOWN_FIRST
    assert named(((1, 2),), "clockwise") == CLOCKWISE
    assert named(WAZIR, "down-first") == [(1, 0), (0, -1), (0, 1), (-1, 0)]
    assert named(((0, 1), (0, 2), (1, 1)), "clockwise")[:6] == [
        *((-1, 0), (-2, 0), (-1, 1), (0, 1), (0, 2), (1, 1))
    ]
    with pytest.raises(ValueError, match="the king's 8 "):
        named(KING, DOWN_FIRST)


def test_a_closed_tour_has_three_squares_or_more():
    assert kt.backtrack(board_of(KING, 2, 2, [(1, 1)]), prune=False).is_closed
    assert not kt.backtrack(board_of(KING, 1, 2), prune=False).is_closed


def test_the_wrapper_asks_the_board():
    board = board_of(WAZIR, 3, 4)
    assert board.neighbours((0, 1)) == [(0, 0), (0, 2), (1, 1)]
    assert len(list(board.edges())) == 17
    tour = kt.backtrack(board, prune=False)
    assert kt.verify(str(tour), board).path == kt.verify(tour.path, board).path == tour.path
    with pytest.raises(ValueError, match="for the knight alone, not for a king"):
        kt.warnsdorff(board_of(KING, 5, 5), ties="squirrel-cull")
