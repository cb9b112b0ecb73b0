"""The core with other pieces than the knight, against plain enumeration."""

import functools
import os
import random
from array import array
from itertools import pairwise

import pytest

from knightcore import dispatch
from knightcore.model import NAMED_SYMMETRIES, Board, Problem
from knightcore.runtime import Budget, Workers
from knightcore.runtime.outcomes import Impossible
from symmetric_cases import NAMES, mapping, moves_of, orbit

BOARDS = max(12, int(os.environ.get("KNIGHTTOUR_EXAMPLES", "0")) // 10)
PROBLEMS_PER_BOARD = 15
MOST_TOURS = 1500
MOST_PLACEMENTS = 30_000

PIECES = {
    "wazir": ((0, 1),),
    "king": ((0, 1), (1, 1)),
    "camel": ((1, 3),),
    "hopido": ((0, 3), (2, 2)),
    "knight and ferz": ((1, 1), (1, 2)),
    "zebra": ((2, 3),),
    "giraffe": ((1, 4),),
    "fiveleaper": ((0, 5), (3, 4)),
    "wazir and knight": ((0, 1), (1, 2)),
    "32 moves": ((0, 1), (0, 3), (1, 2), (1, 4), (2, 3)),
}


def is_leap(leaps, one, other):
    return tuple(sorted((abs(one[0] - other[0]), abs(one[1] - other[1])))) in leaps


def is_closed(leaps, path):
    return len(path) >= 3 and is_leap(leaps, path[0], path[-1])


def random_shape(draw, leaps, name):
    """A rectangle, and the squares of a random walk on it with their images under a symmetry."""
    reach = max(longer for _, longer in leaps)
    rows, cols = draw.randint(1, 2 * reach + 4), draw.randint(reach + 1, 2 * reach + 4)
    rows = cols if name == "quarter-turn" else rows
    everywhere = [(row, col) for row in range(rows) for col in range(cols)]
    maps = [mapping(name or "identity", rows, cols)]
    square = draw.choice(everywhere)
    kept, size = orbit(square, maps), draw.choice([2, 3, 6, 9, 12, 16, 16, 18, 18, 20])
    while len(kept) < size:
        onward = [other for other in everywhere if other not in kept and is_leap(leaps, square, other)]
        if not onward:
            break
        square = draw.choice(onward)
        kept |= orbit(square, maps)
    return rows, cols, sorted(kept)


def few_tours(leaps, squares):
    """Every tour, or None if that is much work."""
    near = {one: {other for other in squares if is_leap(leaps, one, other)} for one in squares}
    found, placements, waiting = [], 0, [[square] for square in squares]
    while waiting:
        path = waiting.pop()
        left = near.keys() - path
        if not left:
            found.append(path)
        elif sum(len(near[square] & left) + (square in near[path[-1]]) < 2 for square in left) <= 1:
            waiting += [[*path, square] for square in sorted(near[path[-1]] & left)]
        placements += 1
        if len(found) > MOST_TOURS or placements > MOST_PLACEMENTS:
            return None
    return found


class Case:
    """A board with all its tours. Most boards have one with the board's symmetry."""

    def __init__(self, leaps, seed):
        self.leaps, self.draw = leaps, random.Random(seed)
        self.symmetry = self.draw.choice([None, *NAMES])
        for _ in range(1 if seed % 6 == 0 else 30):
            self.every = None
            while self.every is None:
                self.rows, self.cols, self.squares = random_shape(self.draw, leaps, self.symmetry)
                self.every = few_tours(leaps, self.squares)
            if self.tours(symmetry=self.symmetry, closed=True if seed % 2 else None):
                break

    def tours(self, pins=(), closed=None, symmetry=None, using=(), avoiding=()):
        image = mapping(symmetry or "identity", self.rows, self.cols)
        found = []
        for path in self.every:
            if closed in (None, is_closed(self.leaps, path)) and all(path[at] == on for at, on in pins):
                moves = moves_of(path, closed)
                is_symmetric = moves == moves_of([image(*square) for square in path], closed)
                if is_symmetric and moves >= set(map(frozenset, using)):
                    found += [path] * moves.isdisjoint(map(frozenset, avoiding))
        return found

    def random_constraints(self):
        draw, length = self.draw, len(self.squares)
        kind = {"closed": draw.choice([None, True, False]), "symmetry": draw.choice([None, self.symmetry])}
        near = self.tours(**kind) or self.every or [self.squares]
        steps = [0, length - 1, *draw.choices(range(length), k=3)]
        path, other = draw.choice(near), draw.choice(near)
        pins = [(step, path[step]) for step in draw.sample(steps, draw.choice([0, 0, 1, 2, 3]))]
        if draw.random() < 0.15:
            pins.append((draw.randrange(length), draw.choice(self.squares)))
        moves = [move for move in pairwise(other) if is_leap(self.leaps, *move)]
        named = {
            name: [draw.choice(moves)] for name in ("using", "avoiding") if moves and draw.random() < 0.2
        }
        return {"pins": sorted(set(pins)), **kind, **named}

    def problem(self, pins=(), closed=None, symmetry=None, using=(), avoiding=()):
        index = {(row, col): row * self.cols + col for row, col in self.squares}
        holes = sorted(set(range(self.rows * self.cols)) - set(index.values()))
        return Problem(
            Board(self.rows, self.cols, holes, self.leaps),
            [(step, index[square]) for step, square in pins],
            closed,
            NAMED_SYMMETRIES.get(symmetry, 0),
            *[[tuple(sorted(map(index.get, move))) for move in moves] for moves in (using, avoiding)],
        )


@functools.cache
def problems(piece):
    """Each with its tours, as lists of indices, and what to show if it fails."""
    found = []
    for seed in range(BOARDS):
        case = Case(PIECES[piece], seed)
        for _ in range(PROBLEMS_PER_BOARD):
            constraints = case.random_constraints()
            tours = [[row * case.cols + col for row, col in path] for path in case.tours(**constraints)]
            found.append(
                (case.problem(**constraints), tours, (case.rows, case.cols, case.squares, constraints))
            )
    return found


def as_listed(problem, tours):
    """A cycle with no pin is listed from the board's first square only."""
    return [path for path in tours if problem.pins or not problem.closed or path[0] == min(path)]


def solved(problem, seed=None):
    try:
        return list(array("i", dispatch.solve(problem, Budget(60), seed)))
    except Impossible:
        return None


def listed(problem):
    arrays = dispatch.ArrayStream(dispatch.Listing(problem, True, Budget(60)), lambda error: error, 256)
    return [path for rows in arrays for path in rows.tolist()]


def counted(problem):
    return dispatch.count(problem, True, False, Workers(Budget(60), 1, 1 << 30))


@pytest.mark.parametrize("piece", PIECES)
def test_a_tour_is_found_exactly_where_there_is_one(piece):
    for problem, tours, shown in problems(piece):
        for seed in (None, 1):
            assert solved(problem, seed) in (tours or [None]), shown
    assert 0.15 < sum(bool(tours) for _, tours, _ in problems(piece)) / len(problems(piece)) < 0.85


@pytest.mark.parametrize("piece", PIECES)
def test_each_tour_is_listed_once(piece):
    for problem, tours, shown in problems(piece):
        assert sorted(listed(problem)) == sorted(as_listed(problem, tours)), shown


@pytest.mark.parametrize("piece", PIECES)
def test_the_count_is_right(piece):
    for problem, tours, shown in problems(piece):
        assert counted(problem) == len(as_listed(problem, tours)), shown


@pytest.mark.parametrize(("side", "cycles"), [(2, 1), (4, 6), (6, 1072), (12, 1_076_226_888_605_605_706)])
def test_the_wazir_has_the_published_number_of_closed_tours(side, cycles):
    """OEIS A003763."""
    assert counted(Problem(Board(side, side, (), PIECES["wazir"]), (), True)) == 2 * cycles


@pytest.mark.parametrize("shape", [(4, 5), (4, 6), (5, 6), (6, 6)])
def test_a_mirror_reverses_a_cycle_about_any_two_moves_across_its_axis(shape):
    board = Board(*shape, (), PIECES["wazir"])
    cycles = [[divmod(square, board.cols) for square in path] for path in listed(Problem(board, (), True))]
    for name in NAMES:
        image = mapping(name, *shape)
        kept = sum(moves_of(path, True) == moves_of([image(*at) for at in path], True) for path in cycles)
        problem = Problem(board, (), True, NAMED_SYMMETRIES[name])
        assert counted(problem) == len(listed(problem)) == kept, name


@pytest.mark.parametrize("piece", [piece for piece in PIECES if piece != "camel"])
@pytest.mark.parametrize("clues", [0, 4, 250])
def test_a_large_board_is_toured_through_its_clues(piece, clues):
    side = 20
    board = Board(side, side, (), PIECES[piece])
    pins = random.Random(clues).sample(list(enumerate(solved(Problem(board, (), True), 1))), clues)
    path = solved(Problem(board, pins, True))
    assert sorted(path) == list(range(side * side))
    assert all(path[step] == square for step, square in pins)
    squares = [divmod(square, side) for square in path + path[:1]]
    assert all(is_leap(PIECES[piece], *move) for move in pairwise(squares))
