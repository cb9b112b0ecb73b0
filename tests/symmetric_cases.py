"""Symmetries by their definition, and small symmetric boards that often have symmetric tours."""

import functools
import random
from itertools import pairwise

from judge import DOWN_FIRST, free_squares, is_closed, is_move, meets
from strategies import constraints_near

NAMES = ["half-turn", "quarter-turn", "mirror-top-bottom", "mirror-left-right"]
TURNING = ["quarter-turn", "quarter-turn-back", "diagonal", "antidiagonal"]
FEWEST_FOLDED = 16  # The core folds a board from this many squares.
MOST_FROM_A_SQUARE = 100
MOST_STATES = 10_000
PROBLEMS_PER_BOARD = 12


def mapping(name, rows, cols):
    bottom, right = rows - 1, cols - 1
    return {
        "identity": lambda r, c: (r, c),
        "half-turn": lambda r, c: (bottom - r, right - c),
        "quarter-turn": lambda r, c: (c, bottom - r),
        "quarter-turn-back": lambda r, c: (right - c, r),
        "mirror-top-bottom": lambda r, c: (bottom - r, c),
        "mirror-left-right": lambda r, c: (r, right - c),
        "diagonal": lambda r, c: (c, r),
        "antidiagonal": lambda r, c: (right - c, bottom - r),
    }[name]


def moves_of(path, cycle):
    return frozenset(map(frozenset, pairwise([*path, *path[: bool(cycle)]])))


def has_symmetry(path, name, rows, cols, cycle):
    if name in TURNING and rows != cols:
        return False
    image = [mapping(name, rows, cols)(*square) for square in path]
    return set(image) == set(path) and moves_of(image, cycle) == moves_of(path, cycle)


def keeps(path, rows, cols, symmetry=None, using=(), avoiding=(), **others):
    cycle = others.get("closed") is True
    moves = moves_of(path, cycle)
    return (
        meets(path, **others)
        and moves.issuperset(map(frozenset, using))
        and moves.isdisjoint(map(frozenset, avoiding))
        and (symmetry is None or has_symmetry(path, symmetry, rows, cols, cycle))
    )


def board_group(rows, cols, holes):
    """The maps that take the board onto itself."""
    names = ["identity", "half-turn", "mirror-top-bottom", "mirror-left-right"] + TURNING * (rows == cols)
    maps = [mapping(name, rows, cols) for name in names]
    return [image for image in maps if {image(*hole) for hole in holes} == set(holes)]


def orbit(square, maps):
    found = {square}
    while (more := found | {image(*member) for image in maps for member in found}) != found:
        found = more
    return found


def is_balanced(squares):
    return abs(sum((-1) ** (row + col) for row, col in squares)) <= 1


def walk_with_images(draw, rows, cols, maps, most):
    """The squares of a random walk and its images, and whether those join up at the walk's ends."""
    first = square = draw.randrange(rows), draw.randrange(cols)
    kept, least = orbit(square, maps), draw.choice([1, most - 8, most - 4, most - 4])
    while True:
        images = (orbit(first, maps) - {first}) | orbit(square, maps)
        joins_up = any(is_move(square, image) for image in images) or maps[0](*square) == square
        if len(kept) >= least and joins_up:
            return kept, True
        steps = [(square[0] + down, square[1] + right) for down, right in DOWN_FIRST]
        steps = [(r, c) for r, c in steps if 0 <= r < rows and 0 <= c < cols and (r, c) not in kept]
        if not steps or len(kept | orbit(square := draw.choice(steps), maps)) > most:
            return kept, False
        kept |= orbit(square, maps)


def symmetric_board(draw, most):
    """A board of at most that many squares, and the names of one or two symmetries that it has."""
    names = draw.sample([*NAMES, "half-turn", "diagonal"], draw.choice([1, 1, 1, 2]))
    for _ in range(50):
        rows = draw.randint(3, 8)
        cols = rows if set(names) & set(TURNING) or draw.random() < 0.2 else draw.randint(3, 8)
        maps = [mapping(name, rows, cols) for name in names]
        kept, joins_up = walk_with_images(draw, rows, cols, maps, most)
        if joins_up and is_balanced(kept):
            break
    return (rows, cols, tuple(square for square in free_squares(rows, cols) if square not in kept)), names


def few_tours(rows, cols, holes):
    """Every tour, by plain recursion over the sets of unvisited squares. None if that is much work."""
    squares = free_squares(rows, cols, holes)
    near = [sum(1 << index for index, other in enumerate(squares) if is_move(one, other)) for one in squares]

    @functools.cache
    def endings(here, unvisited):
        if not unvisited:
            return [[squares[here]]]
        left = [index for index in range(len(squares)) if unvisited >> index & 1]
        if sum((near[index] & (unvisited | 1 << here)).bit_count() < 2 for index in left) > 1:
            return []  # Only the last square can do with one neighbour.
        onward = [index for index in left if near[here] >> index & 1]
        found = [
            [squares[here], *rest] for index in onward for rest in endings(index, unvisited ^ 1 << index)
        ]
        if len(found) > MOST_FROM_A_SQUARE or endings.cache_info().currsize > MOST_STATES:
            raise OverflowError
        return found

    everything = (1 << len(squares)) - 1
    try:
        return [path for first in range(len(squares)) for path in endings(first, everything ^ 1 << first)]
    except OverflowError:
        return None


@functools.lru_cache(maxsize=64)
def enumerated_board(number):
    """A symmetric board, the names of its symmetries, and all its tours. Most have a symmetric one."""
    draw = random.Random(number)
    least, most = (FEWEST_FOLDED, 22) if number % 3 else (1, 14)
    while True:
        board, names = symmetric_board(draw, most)
        every = few_tours(*board) if len(free_squares(*board)) >= least else None
        if every is not None and (
            number % 7 == 0
            or any(has_symmetry(path, names[0], *board[:2], is_closed(path)) for path in every)
        ):
            return board, names, every


def symmetric_problem(seed):
    """A board, constraints of every kind, and the tours that meet them. Neighbouring seeds share a board."""
    draw = random.Random(seed)
    board, names, every = enumerated_board(seed // PROBLEMS_PER_BOARD)
    rows, cols, _ = board
    symmetry = draw.choice([names[0] if names[0] in NAMES else None] * 6 + [None, None, draw.choice(NAMES)])
    closed = draw.choice([None, True, True, False])
    if not any(keeps(path, rows, cols, symmetry, closed=closed) for path in every) and draw.random() < 0.8:
        closed = None if closed else True
    near = [path for path in every if keeps(path, rows, cols, symmetry, closed=closed)] or every
    near = draw.sample(near, min(len(near), 2))
    constraints = constraints_near(board, near, draw) if draw.random() < 0.6 else {}
    constraints |= {"closed": closed, "symmetry": symmetry}
    squares = free_squares(*board)
    moves = [(one, other) for one in squares for other in squares if is_move(one, other)]
    made = list(pairwise([*near[0], *near[0][: is_closed(near[0])]])) if near else moves
    if made and draw.random() < 0.4:
        constraints["using"] = draw.choices(draw.choice([made, made, moves]), k=draw.choice([1, 1, 2, 6]))
    if moves and draw.random() < 0.4:
        constraints["avoiding"] = draw.choices(moves, k=draw.choice([1, 1, 2]))
    return board, constraints, [path for path in every if keeps(path, rows, cols, **constraints)]


def as_listed(paths, board, constraints):
    """With `closed=True` and no pin, a cycle is listed from the board's first square only."""
    has_pins = any(constraints.get(name) for name in ("start", "end", "prefix", "clues"))
    if constraints.get("closed") and not has_pins:
        return [path for path in paths if path[0] == free_squares(*board)[0]]
    return paths
