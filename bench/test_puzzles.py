"""Making puzzles."""

import statistics
import time

import pytest

import knighttour as kt


@pytest.mark.parametrize(
    ("piece", "side", "difficulty", "count"),
    [
        ("knight", 8, "hard", 9),
        ("knight", 12, "medium", 9),
        ("knight", 20, "medium", 5),
        ("wazir", 9, "hard", 9),
        ("king", 10, "hard", 9),
        pytest.param("knight", 12, "hard", 3, marks=pytest.mark.slow),
    ],
)
def test_make_puzzle(race, piece, side, difficulty, count):
    def make(seed):
        began = time.perf_counter()
        puzzle = kt.make_puzzle(kt.Board(side, piece=piece), difficulty=difficulty, seed=seed)
        return time.perf_counter() - began, puzzle

    group = f"make_puzzle: {piece}, {side}x{side}, {difficulty}"
    made = race(group, f"{count} puzzles", lambda: [*map(make, range(count))], rounds=1)
    assert all(kt.count(puzzle) == 1 for _, puzzle in made)
    seconds = statistics.median(seconds for seconds, _ in made)
    clues = statistics.median(len(puzzle.clues) for _, puzzle in made)
    race.note(f"the median takes {seconds:.3f} s, and has {clues} clues")
