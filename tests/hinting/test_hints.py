"""`hint`, against a list of all tours and pencil marks that are worked out here."""

import random
from collections import deque
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import knighttour as kt
from judge import assert_tour
from knighttour._api import solutions
from knighttour._hinting import hints_in_order
from pieces import is_leap, piece_cases


def pencil_marks(squares, leaps, known):
    """For each missing number, the squares on a walk across its gap."""
    square_at, empty = {step: square for square, step in known.items()}, set(squares) - set(known)

    def spread(steps):
        reached, last = {}, None
        for step in steps:
            if step in square_at:
                last = {square_at[step]}
            else:
                near = {one for one in empty if last is None or any(is_leap(leaps, one, to) for to in last)}
                last = reached[step] = near
        return reached

    steps = range(1, len(squares) + 1)
    onward, back = spread(steps), spread(reversed(steps))
    return {step: onward[step] & back[step] for step in onward}


def check_deduction(hint, squares, leaps, known):
    marks = pencil_marks(squares, leaps, known)
    alone = {(min(at), step) for step, at in marks.items() if len(at) == 1}
    numbers = {square: [step for step in marks if square in marks[step]] for square in squares}
    sole = {(square, steps[0]) for square, steps in numbers.items() if len(steps) == 1}
    assert hint.reason == ("only-square" if alone else "only-number" if sole else "trial")
    assert hint[:2] in (alone or sole or {(square, step) for step in marks for square in marks[step]})


def has(path, numbers):
    return all(path[step - 1] == square for square, step in numbers)


@given(piece_cases(), st.sampled_from([1, 300, 1 << 22]))
def test_against_all_tours(case, work):
    """With little work for a hint, it takes the way that a hard puzzle takes."""
    draw, length = case.draw, len(case.squares)
    path, other = (draw.choice(case.every or [case.squares]) for _ in range(2))

    def some(path, most):
        return {path[at]: at + 1 for at in draw.sample(range(length), draw.randint(0, min(most, length)))}

    clues = some(path, 4)
    entries = some(path, draw.choice([3, length])) | some(other, draw.choice([0, 2]))
    if draw.random() < 0.3:
        entries[draw.choice(case.squares)] = draw.randint(1, length)
    tours = [tour for tour in case.every if has(tour, clues.items())]
    with mock.patch.object(solutions, "_WORK_FOR_ONE_HINT", work):
        if not tours:
            with pytest.raises(kt.NoTourError):
                kt.hint(kt.Puzzle(case.board, clues), entries)
            return
        hint = kt.hint(kt.Puzzle(case.board, clues), entries)

    for step in sorted(entries.values()):
        tours = [tour for tour in tours if has(tour, [each for each in entries.items() if each[1] == step])]
        if not tours:
            assert (hint.step, hint.reason, entries[hint.square]) == (step, "mistake", step)
            assert clues.get(hint.square) != step
            return
    known = clues | entries
    if len(known) == length:
        assert hint is None
        return
    assert hint.square not in known
    assert any(has(tour, [hint[:2]]) for tour in tours)
    if known:
        check_deduction(hint, case.squares, case.leaps, known)


@pytest.mark.parametrize("piece", ["knight", "king", "wazir"])
@pytest.mark.parametrize(
    ("difficulty", "hardest"), [("easy", "only-square"), ("medium", "only-number"), ("hard", "trial")]
)
def test_hints_need_what_the_difficulty_says(piece, difficulty, hardest):
    board = kt.Board(7, holes=["a1"], piece=piece)
    puzzle = kt.make_puzzle(board, difficulty=difficulty, seed=2)
    path, known = kt.solve(puzzle).path, dict(puzzle.clues)
    hints = hints_in_order(board, puzzle.clues, path)
    for hint in hints:
        assert kt.hint(puzzle, known) == hint
        check_deduction(hint, path, board.leaps, known)
        known[hint.square] = hint.step
    assert kt.hint(puzzle, known) is None
    assert max((hint.reason for hint in hints), key=["only-square", "only-number", "trial"].index) == hardest


@pytest.mark.parametrize("side", [1, 5, 8])
def test_hints_fill_a_plain_board_and_a_trial_is_the_next_move(side):
    entries = {}
    while hint := kt.hint(side, entries):
        if hint.reason == "trial" and max(entries.values(), default=0) == len(entries):
            assert hint.step == len(entries) + 1
        entries[hint.square] = hint.step
    assert_tour(kt.verify(sorted(entries, key=entries.get), side), side, side)


def test_a_walk_on_a_board_too_large_for_pencil_marks():
    assert kt.hint(120, {"b3": 1, "a1": 2})[:3] == ((118, 2), 3, "only-square")
    assert kt.hint(120, {"a1": 1, "b3": 2})[1:3] == (3, "trial")


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ({"d4": 11}, "11 on d4 (4, 3) is a mistake: that square already has 10."),
        ({"b2": 10}, "10 on b2 (6, 1) is a mistake: 10 is already on d4 (4, 3)."),
        ({"d5": 9}, "it is not a knight's move from 10 on d4 (4, 3)."),
        ({"d5": 20}, "d5 (3, 3) has the wrong colour for step 20."),
        ({"a1": 20, "h8": 22}, "it is too far from 20 on a1 (7, 0) to 22 on h8 (0, 7) for 2 moves."),
        ({"f6": 12}, "no way to fill in the numbers from 10 on d4 (4, 3) to 12 on f6 (2, 5)."),
        ({"b3": 9, "c2": 11}, "no missing number can reach a1 (7, 0)."),
    ],
)
def test_a_mistake_has_its_short_proof(entries, words):
    assert kt.hint(kt.Puzzle(8, {"d4": 10}), entries).message.endswith(words)


def test_the_easiest_deduction_comes_first():
    clues = {"a1": 1, "c5": 3, "h8": 41, "e5": 45}
    expected = "2 goes on b3 (5, 1): no other empty square is a knight's move from both 1 on a1 (7, 0) and 3"
    assert kt.hint(8, clues).message.startswith(expected)


@pytest.mark.parametrize(
    ("entries", "words"), [({"a1": 1}, "is a hole"), ({"z9": 1}, "must be on the"), ({"b1": 49}, "1 to 48")]
)
def test_malformed_entries(entries, words):
    with pytest.raises(ValueError, match=f"entries.*{words}"):
        kt.hint(kt.Board(7, holes=["a1"]), entries)


def test_a_kept_solution_changes_no_hint():
    puzzle, draw = kt.make_puzzle(8, difficulty="hard", seed=0), random.Random(0)
    path = kt.solve(puzzle).path
    tries = [
        {path[at]: at + 1 + draw.choice([0, 0, 2]) for at in draw.sample(range(60), 3)} for _ in range(9)
    ]

    def hints(work, kept):
        with mock.patch.multiple(solutions, _WORK_FOR_ONE_HINT=work, _KEPT=kept):
            return [kt.hint(puzzle, entries) for entries in tries]

    kept, unused = deque(), deque()
    assert hints(1, kept) == hints(1 << 40, unused)
    assert (len(kept), len(unused)) == (1, 0)


def test_a_puzzle_that_was_just_made_needs_no_search():
    puzzle = kt.make_puzzle(6, difficulty="hard", seed=0)
    with mock.patch.object(solutions, "tour_or_mistake", side_effect=AssertionError):
        hint = kt.hint(puzzle)
    assert kt.solve(puzzle)[hint.step - 1] == hint.square


def test_clues_that_were_changed_are_solved_anew():
    puzzle = kt.make_puzzle(6, seed=0)
    first = kt.hint(puzzle)
    puzzle.clues[first.square] = first.step % 36 + 1
    with pytest.raises(kt.NoTourError):
        kt.hint(puzzle)
