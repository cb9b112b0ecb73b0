"""What a user sees of another piece: values, files, messages and pictures."""

import json
import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from xml.etree import ElementTree

import pytest

import judge
import knighttour as kt
from knighttour._validate.pieces import as_leaps, piece_rule
from samples import table

KING = kt.Board(4, piece="king")
TWO_LEAPS = [(0, 1), (2, 2)]
BOARDS = [
    KING,
    kt.Board(4, 6, piece="wazir"),
    kt.Board(10, piece="zebra"),
    kt.Board(5, 6, ["a1"], piece=TWO_LEAPS),
]
SNAKE = [[1, 2, 3, 4], [8, 7, 6, 5], [9, 10, 11, 12]]


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}" + tag))


def words(svg):
    return " ".join(text.text for text in elements(svg, "text"))


@pytest.mark.parametrize(
    ("piece", "rule"),
    [
        ("king", "a king moves one square in any direction"),
        ("wazir", "a wazir moves one square up, down, left or right"),
        ("antelope", "an antelope moves four squares straight and three to the side"),
        ((12, 1), "a (1, 12)-leaper moves 12 squares straight and one to the side"),
        (
            TWO_LEAPS,
            "a (0, 1)+(2, 2)-leaper moves one square up, down, left or right, or two squares diagonally",
        ),
    ],
)
def test_the_rule_follows_from_the_leaps(piece, rule):
    assert piece_rule(as_leaps(piece)) == rule


def test_values_keep_their_piece():
    king, wazir = (kt.verify(SNAKE, kt.Board(3, 4, piece=piece)) for piece in ("king", "wazir"))
    assert king != wazir
    assert repr(king) == "<Tour of 3x4 for a king, open, from a3 to d1>"
    for value in (king, kt.Puzzle(KING, {(0, 0): 1})):
        assert pickle.loads(pickle.dumps(value)) == value


def test_three_squares_can_be_closed():
    assert kt.solve(kt.Board(2, 2, ["a1"], piece="king")).is_closed
    assert not kt.solve(kt.Board(1, 2, piece="king")).is_closed


def test_other_processes_count_for_the_same_piece():
    board = kt.Board(3, 4, piece="king")
    expected = sum(1 for _ in judge.all_tours(3, 4, start=(0, 0), order=judge.moves_of(board.leaps)))
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert kt.count(board, (0, 0), executor=pool) == expected
        parts = [pool.submit(kt.count, board, prefix=prefix) for prefix in kt.split(board, (0, 0), parts=4)]
        assert sum(part.result() for part in parts) == expected


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_saved_tours_are_read_back(board, tmp_path):
    tour = kt.solve(board, seed=1)
    judge.assert_tour(tour, board.rows, board.cols, board.holes, board.leaps)
    for suffix in ("txt", "csv", "squares", "json"):
        tour.save(path := tmp_path / f"tour.{suffix}")
        assert kt.verify(path, board) == tour
    saved = json.loads(path.read_text())
    assert (saved["version"], saved["leaps"]) == (2, [list(leap) for leap in board.leaps])
    assert kt.verify(path) == kt.verify(json.dumps(saved, indent=1)) == tour


def test_a_saved_piece_must_be_that_of_the_board(tmp_path):
    path = tmp_path / "tour.json"
    kt.solve(KING).save(path)
    with pytest.raises(kt.InvalidTourError, match="a king's tour, but the board is for a knight"):
        kt.verify(path, 4)
    kt.solve(5).save(path)
    with pytest.raises(kt.InvalidTourError, match=r"a knight's tour, but the board is for a \(0, 1\)\+"):
        kt.verify(path, kt.Board(5, piece=[(0, 1), (1, 2)]))


LAYOUTS = {
    "grid": lambda tour: table(tour.grid),
    "grid with dashes": lambda tour: table(tour.grid, " - ", "{:02}"),
    "grid in one line": lambda tour: str([step for row in tour.grid for step in row]),
    "names": lambda tour: " ".join(tour.squares),
    "pairs": lambda tour: tour.path,
    "steps first": lambda tour: table([(step, *square) for step, square in enumerate(tour, 1)]),
    "steps last": lambda tour: table([(*square, step) for step, square in enumerate(tour, 1)]),
    "steps by square": lambda tour: str({square: tour.path.index(square) + 1 for square in sorted(tour)}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("piece", ["king", "wazir"])
def test_steps_that_count_along_a_line_are_not_labels(piece, layout):
    board = kt.Board(5, piece=piece)
    for tour in (kt.backtrack(board), kt.backtrack(board, order="clockwise"), kt.solve(board, seed=1)):
        assert kt.verify(LAYOUTS[layout](tour), board) == tour


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4\n. . . .\n. . 11 .",
        "  a b c d\n3 1 2 3 4\n2 . . . .\n1 . . 11 .",
    ],
)
def test_clues_that_count_along_an_edge_are_not_labels(text):
    clues = {(0, 0): 1, (0, 1): 2, (0, 2): 3, (0, 3): 4, (2, 2): 11}
    assert kt.read_puzzle(text, piece="wazir") == kt.Puzzle(kt.Board(3, 4, piece="wazir"), clues)


def test_an_edge_that_would_repeat_a_clue_is_labels():
    puzzle = kt.read_puzzle("1 2 3 4\n. . . .\n. 1 . .", piece="king")
    assert puzzle == kt.Puzzle(kt.Board(2, 4, piece="king"), {(1, 1): 1})


@pytest.mark.parametrize(
    ("board", "constraints", "message"),
    [
        (kt.Board(8, piece="camel"), {}, "no camel's tour .* a camel always stays on its colour"),
        (kt.Board(9, piece=(0, 3)), {}, r"a \(0, 3\)-leaper changes .* by multiples of 3"),
        (kt.Board(4, 20, piece="zebra"), {}, "no zebra's walk .* a zebra moves three squares"),
        (kt.Board(5, piece="wazir"), {"closed": True}, "no closed wazir's tour .* a wazir changes colour"),
        (KING, {"start": "a1", "end": "b3", "closed": True}, "not a king's move apart"),
        (KING, {"clues": {"a1": 1, "d4": 3}}, "a king on a1"),
        (kt.Board(5, piece="king"), {"closed": True, "symmetry": "half-turn"}, "1 square and no move"),
        (KING, {"prefix": ["a1", "b3"]}, "a king's walk.*not a king's move"),
        (KING, {"using": [("a1", "b3")]}, "must hold king's moves"),
    ],
)
def test_messages_name_the_piece(board, constraints, message):
    with pytest.raises((kt.NoTourError, ValueError), match=message) as raised:
        kt.solve(board, **constraints)
    assert "knight" not in str(raised.value)


def test_faults_name_the_piece():
    board = kt.Board(3, 4, piece="wazir")
    with pytest.raises(
        kt.InvalidTourError, match=r"b3 \(0, 1\) to step 3 on c2 \(1, 2\) is not a wazir's move"
    ):
        kt.verify("a3 b3 c2 c3 d3 d2", board)
    with pytest.raises(kt.InvalidTourError, match=r"not closed: .* not a wazir's move"):
        kt.verify(SNAKE, board, closed=True)
    assert "is no wazir's move" in words(kt.draw(["a1", "b2"], board).to_svg())


def test_pictures_state_the_rule():
    rule = "A king moves one square in any direction."
    assert rule in words(kt.solve(KING).to_svg())
    page = words(kt.make_puzzle(KING, seed=1)._repr_svg_())
    assert rule in page
    assert "each a king's move" in page


def test_no_knight_travels_for_another_piece():
    def figures(board):
        svg = kt.solve(board).to_svg(animate=True)
        return [shape for shape in elements(svg, "polygon") if len(shape.get("points").split()) > 8]

    assert figures(5)
    assert not figures(KING)


def test_arrowheads_have_one_size_whatever_the_leap():
    svg = kt.draw(["a1", "a2", "c4"], kt.Board(4, piece=TWO_LEAPS)).to_svg()
    shapes = ([*map(float, shape.get("points").split())] for shape in elements(svg, "polygon"))
    short, long = (math.dist(points[2:4], points[4:]) for points in shapes if len(points) == 6)
    assert short == pytest.approx(long, rel=0.01)
