"""Made puzzles, judged by plain enumeration and by a solver that makes only the documented deductions."""

import random
from collections import Counter
from itertools import islice, pairwise

import pytest

import knighttour as kt
from judge import all_tours, free_squares, is_closed, meets, moves_of
from knightcore.clues import Draft
from knightcore.runtime import Budget
from knighttour._api.problem import as_problem
from strategies import sparse_board

LEVELS = ["easy", "medium", "hard"]
BOARDS = [kt.Board(5), kt.Board(3, 10), kt.Board(8), kt.Board(7, 6, ["c3", "c4"])]
BOARDS += [kt.Board(7, piece="king"), kt.Board(8, piece="wazir"), kt.Board(6, piece=[(0, 3), (2, 2)])]


def is_deduced(board, clues, by_square):
    """Whether the pencil marks, "only square" and perhaps "only number" fill the board."""
    squares = set(free_squares(board.rows, board.cols, board.holes))
    moves = moves_of(board.leaps)
    reach = {(r, c): {(r + down, c + right) for down, right in moves} & squares for r, c in squares}
    steps = range(1, len(squares) + 1)
    placed = {step: square for square, step in clues.items()}
    while len(placed) < len(squares):
        empty = squares - set(placed.values())
        marks = {step: {placed[step]} if step in placed else empty for step in steps}
        for known, step in [*pairwise(steps), *pairwise(reversed(steps))]:
            marks[step] = marks[step] & set().union(*(reach[square] for square in marks[known]))
        found = {step: min(marks[step]) for step in steps if len(marks[step]) == 1}
        for square in empty if by_square else ():
            numbers = [step for step in steps if square in marks[step]]
            if len(numbers) == 1:
                found[numbers[0]] = square
        if len(found) == len(placed):
            return False
        placed = found
    return True


def longest_gap(board, clues):
    return max(after - before - 1 for before, after in pairwise([0, *sorted(clues.values()), len(board) + 1]))


def is_easy(board, clues):
    return longest_gap(board, clues) <= 3 and is_deduced(board, clues, by_square=False)


def with_one_clue_less(puzzle):
    return [
        {square: step for square, step in puzzle.clues.items() if square != gone} for gone in puzzle.clues
    ]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("board", BOARDS, ids=repr)
class TestDifficulties:
    def test_easy(self, board, seed):
        puzzle = kt.make_puzzle(board, difficulty="easy", seed=seed)
        assert is_easy(board, puzzle.clues)
        assert not any(is_easy(board, clues) for clues in with_one_clue_less(puzzle))

    def test_medium(self, board, seed):
        puzzle = kt.make_puzzle(board, difficulty="medium", seed=seed)
        assert is_deduced(board, puzzle.clues, by_square=True)
        assert not is_deduced(board, puzzle.clues, by_square=False)
        assert not any(is_deduced(board, clues, by_square=True) for clues in with_one_clue_less(puzzle))

    def test_hard(self, board, seed):
        puzzle = kt.make_puzzle(board, difficulty="hard", seed=seed)
        assert kt.count(puzzle) == 1
        assert not is_deduced(board, puzzle.clues, by_square=True)
        for clues in with_one_clue_less(puzzle):
            assert len(set(islice(kt.tours(board, clues=clues), 2))) == 2


@pytest.mark.parametrize("difficulty", LEVELS)
def test_any_small_board_gets_one_solution_or_its_proof(difficulty):
    for seed in range(50):
        draw = random.Random(seed)
        shape, closed = sparse_board(draw, 14), draw.choice([None, None, True, False])
        tours = list(all_tours(*shape))
        if not any(meets(path, closed=closed) for path in tours):
            with pytest.raises(kt.NoTourError):
                kt.make_puzzle(kt.Board(*shape), difficulty=difficulty, closed=closed, seed=seed)
            continue
        puzzle = kt.make_puzzle(kt.Board(*shape), difficulty=difficulty, closed=closed, seed=seed)
        (solution,) = [path for path in tours if meets(path, clues=puzzle.clues)]
        assert closed in (None, is_closed(solution))
        assert kt.read_puzzle(str(puzzle)) == puzzle


@pytest.mark.parametrize("piece", ["knight", "king", "wazir"])
@pytest.mark.parametrize("closed", [True, False])
def test_the_kind_of_the_solution(closed, piece):
    for seed in range(20):
        puzzle = kt.make_puzzle(kt.Board(6, piece=piece), closed=closed, seed=seed)
        assert [tour.is_closed for tour in kt.tours(puzzle)] == [closed]


@pytest.mark.parametrize("board", BOARDS[2:5], ids=repr)
@pytest.mark.parametrize("is_chosen", [False, True])
@pytest.mark.parametrize("difficulty", LEVELS)
@pytest.mark.filterwarnings("error")
def test_kept_steps_and_a_chosen_solution_leave_the_difficulty_as_it_is(difficulty, is_chosen, board):
    tour, keep = kt.solve(board, seed=2), {1, 2, len(board)}
    puzzle = kt.make_puzzle(tour if is_chosen else board, difficulty=difficulty, keep=keep, seed=1)
    [solution] = kt.tours(puzzle)
    assert keep <= set(puzzle.clues.values())
    assert (solution == tour) == is_chosen
    assert is_deduced(board, puzzle.clues, by_square=False) == (difficulty == "easy")
    assert is_deduced(board, puzzle.clues, by_square=True) == (difficulty != "hard")
    for clues in with_one_clue_less(puzzle) if difficulty == "easy" else ():
        assert is_easy(board, puzzle.clues)
        assert not (keep <= set(clues.values()) and is_easy(board, clues))


@pytest.mark.parametrize("difficulty", LEVELS)
@pytest.mark.filterwarnings("ignore:no .* puzzle was found")
def test_any_small_tour_is_the_only_solution_whatever_is_kept(difficulty):
    for seed in range(40):
        draw = random.Random(seed)
        shape = sparse_board(draw, 14)
        tours = list(all_tours(*shape))
        for path in draw.sample(tours, min(2, len(tours))):
            middle = (len(path) + 1) // 2  # It may not tell a tour from its reverse.
            keep = draw.choice([[], [middle], [1, len(path)]])
            tour = kt.verify([f"{chr(97 + col)}{shape[0] - row}" for row, col in path], kt.Board(*shape))
            puzzle = kt.make_puzzle(tour, difficulty=difficulty, keep=keep, seed=seed)
            assert [other for other in tours if meets(other, clues=puzzle.clues)] == [path]
            assert set(keep) <= set(puzzle.clues.values())


def test_it_warns_where_the_kept_steps_give_too_much_away():
    with pytest.warns(UserWarning, match="no hard puzzle .* keeps these steps, so this one is easy"):
        puzzle = kt.make_puzzle(6, difficulty="hard", keep=range(1, 36), seed=1)
    assert sorted(puzzle.clues.values()) == list(range(1, 36))


def test_seeds():
    assert kt.make_puzzle(seed=-5) == kt.make_puzzle(seed=-5) != kt.make_puzzle(seed=5)
    assert kt.make_puzzle() != kt.make_puzzle()


def test_solutions_show_no_blocks():
    """A tour that is built from blocks has seams, which only a few moves cross."""
    for seed in range(3):
        path = kt.solve(kt.make_puzzle(24, difficulty="easy", seed=seed)).path
        for axis in 0, 1:
            spans = [sorted((one[axis], other[axis])) for one, other in pairwise(path)]
            crossings = Counter(line for low, high in spans for line in range(low, high))
            assert min(crossings.values()) >= 14


@pytest.mark.parametrize("closed", [True, None])
@pytest.mark.parametrize("piece", ["king", "wazir", "zebra", "fiveleaper"])
def test_a_solution_keeps_no_trace_of_its_first_tour(piece, closed):
    """It shares about as many moves with the tour that it was made from as with an unrelated solution."""
    board, problem = as_problem(kt.Board(16, piece=piece), closed=closed)
    first, other = (kt.solve(board, closed=closed, seed=seed)._data for seed in (1, 2))
    made, unrelated = Draft(problem, first, Budget(), 3).path, Draft(problem, other, Budget(), 4).path

    def moves_in(path):
        return set(map(frozenset, pairwise(memoryview(path).cast("i"))))

    assert len(moves_in(made) & moves_in(first)) < 1.3 * len(moves_in(made) & moves_in(unrelated))


def test_solutions_start_anywhere():
    assert len({kt.solve(kt.make_puzzle(6, seed=seed))[0] for seed in range(60)}) >= 24


def test_a_board_with_no_tour_gets_the_proof_that_solve_gives():
    for board, closed in (4, None), (5, True):
        with pytest.raises(kt.NoTourError) as made:
            kt.make_puzzle(board, closed=closed)
        with pytest.raises(kt.NoTourError) as solved:
            kt.solve(board, closed=closed)
        assert str(made.value) == str(solved.value)


@pytest.mark.parametrize(("side", "difficulty"), [(16, "hard"), (300, "medium")])
def test_timeout(side, difficulty):
    with pytest.raises(kt.GaveUpError, match="timeout"):
        kt.make_puzzle(side, difficulty=difficulty, seed=0, timeout=0.05)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"difficulty": "Hard"}, ValueError, "'easy', 'medium' or 'hard'"),
        ({"difficulty": ["hard"]}, TypeError, "difficulty"),
        ({"seed": 1.5}, TypeError, "seed"),
        ({"closed": "yes"}, TypeError, "closed"),
        ({"keep": [0]}, ValueError, "each of keep must be a step from 1 to 64"),
        ({"keep": [65]}, ValueError, "from 1 to 64"),
        ({"keep": ["a1"]}, TypeError, "each of keep"),
        ({"keep": "1,64"}, TypeError, "collection of steps"),
        ({"keep": 1}, TypeError, "collection of steps"),
        ({"board": kt.solve(5), "closed": True}, ValueError, "it is open"),
        ({"board": kt.solve(6, closed=True), "closed": False}, ValueError, "it is closed"),
        ({"board": kt.Puzzle(kt.Board(5), {(0, 0): 1})}, ValueError, "puzzle.board"),
    ],
)
def test_bad_arguments(arguments, kind, message):
    with pytest.raises(kind, match=message):
        kt.make_puzzle(**arguments)
