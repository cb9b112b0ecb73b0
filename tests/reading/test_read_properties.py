"""Properties of the readers, on generated input."""

import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import knighttour as kt
from judge import DOWN_FIRST, assert_tour, is_move
from knighttour._output import text as _formats
from reading.printouts import as_grids, as_lists
from samples import GRID, PATH, grid_of, table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

PIECES = [*'0123789 \n\n,;|\t#.-[](){}":=Sxab>│─+', "12", "a1", "b3", "null", "row,col\n", "1e+9", "9" * 12]
soup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@st.composite
def walks(draw):
    """Any walk is a tour of the board that has holes wherever it does not go."""
    rows, cols, chance = draw(st.integers(1, 9)), draw(st.integers(1, 30)), random.Random(draw(st.integers()))
    free = {(row, col) for row in range(rows) for col in range(cols)}
    path, options = [], sorted(free)
    while options:
        row, col = chance.choice(options)
        path.append((row, col))
        free.remove((row, col))
        options = [
            (row + down, col + right) for down, right in DOWN_FIRST if (row + down, col + right) in free
        ]
    return kt.Board(rows, cols, free), path


@seeded
@given(walks(), st.sampled_from([0, 1]))
def test_every_format_reads_back(walk, first):
    board, path = walk
    tour = kt.verify(path, board)
    assert tour.path == path
    for write in (*_formats.TEXT_FORMATS.values(), _formats.labelled_grid):
        if write is not _formats.labelled_grid or min(board.rows, board.cols) >= 3:
            assert (
                kt.verify(
                    "".join(write(tour.board, tour._data, first)),
                    board if write is _formats.squares else None,
                )
                == tour
            )


@seeded
@given(walks(), st.sampled_from(["", " ", ",", " | ", "\t"]), st.sampled_from(".0"), st.sampled_from("#*-"))
def test_a_drawn_board_reads_back(walk, between, free, hole):
    board, _ = walk
    cells = [
        [hole if (row, col) in board.holes else free for col in range(board.cols)]
        for row in range(board.rows)
    ]
    assert kt.read_puzzle(table(cells, between, "{}")) == kt.Puzzle(board)


@seeded
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4), st.integers(-2, 22)), max_size=3), st.booleans()
)
def test_a_changed_grid_fails_at_the_step_that_the_judge_finds(changes, as_text):
    grid = [list(row) for row in GRID]
    for row, col, number in changes:
        grid[row][col] = number
    places = {n: [(row, col) for row, col in PATH if grid[row][col] == n] for n in range(1, 21)}
    faults = [n for n in places if len(places[n]) != 1]
    faults += [
        n for m, n in pairwise(places) if places[m] and places[n] and not is_move(places[m][0], places[n][0])
    ]
    if not faults:
        assert kt.verify(table(grid) if as_text else grid, first=1).grid == grid
        return
    with pytest.raises(kt.InvalidTourError) as caught:
        kt.verify(table(grid) if as_text else grid, (4, 5), first=1)
    assert caught.value.step == min(faults)


@seeded
@given(walks(), st.randoms(), st.sampled_from(["grid", "csv"]))
def test_a_printed_puzzle_reads_back(walk, chance, form):
    board, path = walk
    puzzle = kt.Puzzle(board, {square: step for step, square in enumerate(path, 1) if chance.random() < 0.3})
    assert kt.read_puzzle(puzzle._encoded(form, None, {})) == puzzle


def verdict(given, board):
    """The path, False for an invalid tour, or None for a refusal."""
    try:
        return kt.verify(given, board).path
    except ValueError as error:
        return False if isinstance(error, kt.InvalidTourError) else None


@st.composite
def damaged(draw):
    size = draw(st.sampled_from([(3, 4), (4, 5), (5, 5), (6, 6), (3, 7)]))
    path = kt.solve(size, seed=draw(st.integers(0, 99))).path
    one, two = draw(st.lists(st.integers(0, len(path) - 1), min_size=2, max_size=2, unique=True))
    swapped = [path[{one: two, two: one}.get(step, step)] for step in range(len(path))]
    repeated, dropped = [*path[:one], path[two], *path[one + 1 :]], path[:one] + path[one + 1 :]
    kinds = swapped, repeated, dropped, path[:-1], path[:-3], [*path, path[max(one, 1)]]
    return size, draw(st.sampled_from(kinds))


@settings(seeded, max_examples=25)
@given(damaged(), st.booleans())
def test_no_printout_makes_a_faulty_tour_good(case, gives_board):
    size, path = case
    board, grid = size if gives_board else None, grid_of(path)
    for plain, printouts in ((grid, as_grids(grid)), (path, as_lists(path, size[0]))):
        expected = verdict(plain, board)
        found = {style: verdict(text, board) for style, text in printouts.items() if "snapshots" not in style}
        assert {style: got for style, got in found.items() if got not in (expected, None)} == {}
        assert list(found.values()).count(None) < len(found) // 2


@seeded
@given(soup | st.binary(max_size=40) | st.tuples(soup, soup).map(table().join))
def test_any_text_gives_a_true_tour_or_a_value_error(text):
    try:
        tour = kt.verify(text)
    except ValueError as error:
        assert_is_our_message(error)
    else:
        assert_tour(tour, tour.board.rows, tour.board.cols, tour.board.holes)


@seeded
@given(soup | st.binary(max_size=40), st.sampled_from([None, "x", " "]))
def test_any_text_gives_a_puzzle_or_a_value_error(text, free):
    try:
        puzzle = kt.read_puzzle(text, free=free)
    except ValueError as error:
        assert_is_our_message(error)
    else:
        assert not puzzle.clues.keys() & puzzle.board.holes
        assert all(1 <= step <= len(puzzle.board) for step in puzzle.clues.values())


def assert_is_our_message(error):
    assert str(error).isprintable()
    assert not any(
        sign in str(error) for sign in ("unpack", "empty sequence", "iterable", "zip()", "literal")
    )
