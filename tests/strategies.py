"""Random boards and constraints that often have tours, and often just miss."""

import random

from hypothesis import strategies as st

import knighttour as kt
from judge import DOWN_FIRST, all_tours, free_squares


def random_walk(rows, cols, length, draw):
    path = [(draw.randrange(rows), draw.randrange(cols))]
    while len(path) < length:
        steps = [(path[-1][0] + down, path[-1][1] + right) for down, right in DOWN_FIRST]
        steps = [(r, c) for r, c in steps if 0 <= r < rows and 0 <= c < cols and (r, c) not in path]
        if not steps:
            break
        path.append(draw.choice(steps))
    return path


def balanced_holes(rows, cols, count, draw, margin=0):
    """As many holes of one colour as of the other."""
    holes = set()
    while len(holes) < count // 2 * 2:
        hole = draw.randrange(margin, rows - margin), draw.randrange(margin, cols - margin)
        if sum(hole) % 2 == len(holes) % 2:
            holes.add(hole)
    return holes


def sparse_board(draw, longest):
    """The squares of a random walk, which has a tour, sometimes with a few squares changed."""
    rows, cols = draw.randint(1, 7), draw.randint(1, 7)
    if draw.random() < 0.9:
        rows, cols = max(rows, 3), max(cols, 4)
    length = draw.choice([draw.randint(1, longest), longest - draw.randint(0, 5)])
    kept = set(max((random_walk(rows, cols, length, draw) for _ in range(4)), key=len))
    for _ in range(draw.choice([0, 0, 0, 1, 2])):
        kept = kept ^ {(draw.randrange(rows), draw.randrange(cols))} or kept
    return rows, cols, tuple(square for square in free_squares(rows, cols) if square not in kept)


def constraints_near(board, tours, draw):
    squares = free_squares(*board)
    walk = random_walk(board[0], board[1], 4, draw)
    walk = walk if set(walk) <= set(squares) else [draw.choice(squares)]

    def some_path():
        return draw.choice(tours) if tours and draw.random() < 0.9 else draw.sample(squares, len(squares))

    path = some_path()
    constraints = {"closed": draw.choice([None, None, True, False])}
    if draw.random() < 0.3:
        constraints["start"] = path[0]
    if draw.random() < 0.3:
        constraints["end"] = draw.choice([path, some_path()])[-1]
    if draw.random() < 0.25:
        constraints["prefix"] = path[: draw.randint(0, len(path))] if path in tours else walk
    if draw.random() < 0.35:
        steps = draw.sample(range(len(path)), min(len(path), draw.choice([1, 1, 2, 3, 8])))
        constraints["clues"] = {path[step]: step + 1 for step in steps}
        if draw.random() < 0.2:
            constraints["clues"][draw.choice(squares)] = draw.randint(1, len(path))
    return constraints


def small_problem(seed):
    """A board, constraints, and all tours of the board, whether or not they meet the constraints."""
    draw = random.Random(seed)
    board = sparse_board(draw, 16)
    tours = list(all_tours(*board))
    return board, constraints_near(board, tours, draw), tours


def small_boards():
    return seeds().map(lambda seed: sparse_board(random.Random(seed), 20))


def seeds():
    return st.integers(0, 2**32)


def clues_from_a_tour(side, count, seed):
    path = kt.solve(side, seed=seed).path
    return {path[step]: step + 1 for step in random.Random(seed).sample(range(side * side), count)}
