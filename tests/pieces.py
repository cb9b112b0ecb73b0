"""Random pieces on small boards, each with all its tours by plain enumeration."""

import copy
import functools
import random
from itertools import pairwise

from hypothesis import settings
from hypothesis import strategies as st

import knighttour as kt
from knightcore.model import NAMED_SYMMETRIES, Board, Problem
from symmetric_cases import NAMES, mapping, moves_of, orbit

MOST_TOURS = 1500
MOST_PLACEMENTS = 10_000
LEAPS = [(0, 1), (1, 1), (1, 2), (0, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (1, 4)]


def piece_cases():
    """Enumerating is slow, so all tests draw from the same boards."""
    return st.builds(fresh_case, st.integers(0, settings().max_examples), st.integers(0, 2**32))


def fresh_case(number, seed):
    case = copy.copy(numbered_case(number))
    case.draw = random.Random(seed)
    return case


@functools.cache
def numbered_case(number):
    draw = random.Random(number)
    return Case(tuple(sorted(draw.sample(LEAPS, draw.choice([1, 2, 2, 2, 3, 4])))), number)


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


def few_tours(leaps, squares, most_tours=MOST_TOURS, most_placements=MOST_PLACEMENTS):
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
        if len(found) > most_tours or placements > most_placements:
            return None
    return found


class Case:
    """A board with all its tours, in `every`. Most boards have one with the board's symmetry."""

    def __init__(self, leaps, seed):
        self.leaps, self.seed, self.draw = leaps, seed, random.Random(seed)
        self.symmetry = self.draw.choice([None, *NAMES])
        for _ in range(1 if seed % 6 == 0 else 8):
            self.every = None
            while self.every is None:
                self.rows, self.cols, self.squares = random_shape(self.draw, leaps, self.symmetry)
                self.every = few_tours(leaps, self.squares)
            if self.tours(symmetry=self.symmetry, closed=True if seed % 2 else None):
                break

    def __repr__(self):
        return f"Case({self.leaps}, {self.seed})"

    @property
    def board(self):
        everywhere = {(row, col) for row in range(self.rows) for col in range(self.cols)}
        return kt.Board(self.rows, self.cols, everywhere - set(self.squares), piece=self.leaps)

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

    def random_search(self):
        """A start, and the order and the closure of a classroom search."""
        moves = self.board._core.moves
        closed = self.draw.choice([None, None, True, False])
        return self.draw.choice(self.squares), {
            "order": self.draw.sample(moves, len(moves)),
            "closed": closed,
        }

    def problem(self, pins=(), closed=None, symmetry=None, using=(), avoiding=()):
        """For the core. Steps count from 0."""
        index = {(row, col): row * self.cols + col for row, col in self.squares}
        holes = sorted(set(range(self.rows * self.cols)) - set(index.values()))
        return Problem(
            Board(self.rows, self.cols, holes, self.leaps),
            [(step, index[square]) for step, square in pins],
            closed,
            NAMED_SYMMETRIES.get(symmetry, 0),
            *[[tuple(sorted(map(index.get, move))) for move in moves] for moves in (using, avoiding)],
        )


def as_keywords(constraints):
    """For the public functions. None where two pins are on one square, which clues cannot say."""
    keywords = dict(constraints)
    pins = keywords.pop("pins")
    clues = {square: step + 1 for step, square in pins}
    return {**keywords, "clues": clues} if len(clues) == len(pins) else None


def as_listed(paths, pins=(), closed=None, **_):
    """A cycle with no pin is listed from the board's first square only."""
    return [path for path in paths if pins or not closed or path[0] == min(path)]
