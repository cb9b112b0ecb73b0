"""Hints, at every stage of a puzzle or a walk."""

import random
import statistics
import time

import pytest

import knighttour as kt
from knighttour._api import solutions
from knighttour._hinting import hints_in_order


def timed_hints(race, group, board, positions):
    """The hints, and a note of the processor time for the first and for the others."""

    def timed(entries):
        began = time.process_time()
        hint = kt.hint(board, entries)
        return 1000 * (time.process_time() - began), hint

    results = race(group, f"{len(positions)} hints", lambda: [*map(timed, positions)], rounds=1)
    first, *others = (milliseconds for milliseconds, _ in results)
    race.note(f"first {first:.2f} ms; then median {statistics.median(others):.2f}, most {max(others):.2f}")
    return [hint for _, hint in results]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("difficulty", ["easy", "medium", pytest.param("hard", marks=pytest.mark.slow)])
def test_a_puzzle(race, difficulty, seed):
    puzzle = kt.make_puzzle(12, difficulty=difficulty, seed=seed)
    hints, draw = hints_in_order(puzzle.board, puzzle.clues, kt.solve(puzzle).path), random.Random(seed)
    right = [{hint.square: hint.step for hint in hints[:done]} for done in range(len(hints))]
    wrong = []
    for done, entries in enumerate(right):
        step = hints[done].step
        squares = [hint.square for hint in hints[done + 1 :] if hint.step % 2 == step % 2]
        if squares:
            wrong.append(entries | {draw.choice(squares): step})
    solutions._KEPT.clear()  # As for a puzzle that was read from a file.
    group = f"hint: 12x12, {difficulty}, seed {seed}"
    assert timed_hints(race, group, puzzle, right + wrong)[: len(right)] == hints


@pytest.mark.parametrize("is_random", [False, True])
def test_a_walk(race, is_random):
    board, draw, positions = kt.Board(20), random.Random(0), []
    for length in range(1, 400, 4):
        walk = kt.solve(board, seed=length)[:length]
        while is_random and (onward := [to for to in board.neighbours(walk[-1]) if to not in walk]):
            walk.append(draw.choice(onward))
        positions.append({square: step for step, square in enumerate(walk, 1)})
    group = f"hint: a walk on 20x20{', then random moves' * is_random}"
    hints = timed_hints(race, group, board, positions)
    assert any(hint and hint.reason == "mistake" for hint in hints) == is_random


def test_all_hints_of_a_large_puzzle(race):
    puzzle = kt.make_puzzle(30, seed=0)
    path = kt.solve(puzzle).path
    hints = race("all hints of 30x30", "medium", lambda: hints_in_order(puzzle.board, puzzle.clues, path))
    assert len(hints) + len(puzzle.clues) == 900
