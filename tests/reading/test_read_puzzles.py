"""One board, in the marks that people draw it with."""

import dataclasses
import json
import pickle

import pytest

import knighttour as kt
from samples import table

DRAWING = ["#S....", ".....#", "......", "...#.#"]
PUZZLE = kt.Puzzle(kt.Board(4, 6, [(0, 0), (1, 5), (3, 3), (3, 5)]), {(0, 1): 1})


def cells(free=".", hole="#", start="S"):
    return [[{".": free, "#": hole, "S": start}[mark] for mark in row] for row in DRAWING]


def compact(*marks, row="{}"):
    return table(cells(*marks), "", "{}", row)


SHAPES = {
    "compact": compact(),
    "stars": compact(".", "*", "s"),
    "dashes": compact("0", "-", "1"),
    "gaps": compact("0", " ", "1"),
    "dots and gaps": compact(".", " "),
    "indented": "\n" + compact(row="    {}") + "\n  ",
    "tab indented": compact(row="\t{}"),
    "double spaced": compact(row="{}\n"),
    "framed": "+------+\n" + compact(row="|{}|") + "\n+------+",
    "labelled": compact(row="{rank} {}") + "\n  abcdef",
    "titled": "My 4x6 board.\n=============\n" + compact() + "\n\n# good luck",
    "underlined title": "Puzzle\n------\n" + compact(),
    "ruled": "-" * 11 + "\n" + table(cells(), cell="{}") + "\n" + "-" * 11,
    "size in words": "4 x 6 board:\n" + compact(),
    "size in a comment": "# 4x6\n" + compact(),
    "assigned strings": "puzzle = " + json.dumps(DRAWING).replace(", ", ",\n "),
    "assigned text": f'puzzle = """{compact()}"""',
    "assigned rows": "board = " + json.dumps(cells(0, "#", 1)).replace("], ", "],\n "),
    "dated": "2020-01-02 puzzle\n" + compact(),
    "sized": "4 6\n" + compact(),
    "spaced": table(cells()),
    "spaced gaps": table(cells("0", "", "1")),
    "left aligned gaps": table(cells("00", "", "1"), cell="{:<2}"),
    "wide marks": table(cells("..", "##", "1")),
    "spaced labels": "   1  2  3  4  5  6\n" + table(cells(), row="{rank} {}"),
    "tabs": table(cells("0", "", "1"), "\t", "{}"),
    "csv": "\ufeff" + table(cells("0", "#", "1"), ",", '"{}"', "{}\r"),
    "excel": "sep=;\n" + table(cells("0", "#", "1"), ";", "{}"),
    "fenced": "```text\n" + compact() + "\n```",
    "csv gaps": table(cells("0", "", "1"), ";", "{}"),
    "pipes": "-" * 31 + "\n" + table(cells(hole="-"), " | ", row="| {} |\n" + "-" * 31),
    "box": "┌──┬──┐\n" + table(cells(hole=""), "│", row="│{}│", newline="\n├──┼──┤\n") + "\n└──┴──┘",
    "strings": json.dumps(DRAWING),
    "strings a line": json.dumps(DRAWING, indent=2),
    "nested": json.dumps(cells(0, "#", 1)),
    "an empty line": compact().replace("\n", "\n\n", 1),
    "a stray indent": compact().replace("\n", "\n ", 1),
    "all but the first indented": compact().replace("\n", "\n    "),
    "page numbers": "3.\n" + compact() + "\n\n     17",
    "dashed page numbers": "1)\n" + table(cells()) + "\n\n   - 7 -",
    "labelled frame": compact(row="{rank} |{}|"),
    "numbered and spaced": "12\n" + table(cells()) + "\n4",
    "markdown": "| |A|B|C|D|E|F|\n" + "|---" * 7 + "|\n" + table(cells(), "|", row="|{rank}|{}|"),
    "legacy title": f"Головоломка\n{compact()}".encode("cp1251"),
    "labels on all sides": "  a b c d e f\n"
    + table(cells(), " ", "{}", "{rank} {} {rank}")
    + "\n  a b c d e f",
    "labels that touch": compact(row="{rank}{}"),
    "data frame": ",0,1,2,3,4,5\n" + table(cells("0", "#", "1"), ",", "{}", "{top},{}"),
    "bracketed cells": table(cells(), "][", row="[{}]"),
    "a cell a line": json.dumps(cells(0, "#", 1), indent=2),
    "dashes between rows": compact(row="------\n{}") + "\n------",
    "underscores": compact("_"),
    "utf-16": compact().encode("utf-16"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(shape):
    assert kt.read_puzzle(SHAPES[shape]) == PUZZLE


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize(("free", "hole"), ["x.", ".x", ".X", "0.", ".0", " #", "10", "01", "o_"])
def test_marks_used_both_ways_must_be_named(free, hole, between):
    text = table(cells(free, hole), between, "{}")
    with pytest.raises(ValueError, match=r"free=.*hole="):
        kt.read_puzzle(text)
    if free == between == " ":
        with pytest.raises(ValueError, match="one character wide or two"):
            kt.read_puzzle(text, free=free)
        return
    assert kt.read_puzzle(text, free=free, hole=hole) == PUZZLE
    if hole != "1" and free != " ":
        assert (
            kt.read_puzzle(text, hole=hole if free != "1" else None, free=free if free == "1" else None)
            == PUZZLE
        )
    if free != "0" or hole != "1":
        assert kt.read_puzzle(text, free=free) == PUZZLE


def test_margins_count_where_gaps_are_free():
    assert kt.read_puzzle("  # \n #S \n   #", hole="#").board == kt.Board(3, 4, [(0, 2), (1, 1), (2, 3)])


@pytest.mark.parametrize("between", [" ", ","])
def test_minus_one_is_one_mark(between):
    text = table(cells("0", "-1", "1"), between, "{}")
    with pytest.raises(ValueError, match="line 1 has '-1'"):
        kt.read_puzzle(text)
    assert kt.read_puzzle(text, hole="-1") == PUZZLE


def test_a_first_row_is_no_size():
    assert kt.read_puzzle("1,,,\n,,,\n,,,5", free=" ") == kt.Puzzle(kt.Board(3, 4), {(0, 0): 1, (2, 3): 5})
    assert kt.read_puzzle("0030\n0000\n0000") == kt.Puzzle(kt.Board(3, 4), {(0, 2): 3})


def test_clues():
    for text in ("0 0 12 0\n0 S 0 0\n7 0 0 0", " .  . 12  .\n .  1  .  .\n 7  .  .  ."):
        assert kt.read_puzzle(text) == kt.Puzzle(kt.Board(3, 4), {(0, 2): 12, (1, 1): 1, (2, 0): 7})
    assert kt.read_puzzle(",,12,\n,1,,\n7,,,", free=" ").clues == {(0, 2): 12, (1, 1): 1, (2, 0): 7}
    assert len(kt.read_puzzle("1 6 3\n4 # 8\n7 2 5").clues) == 8


@pytest.mark.parametrize(
    ("text", "holes"),
    [
        ("-----\n.....\n.....", {(0, col) for col in range(5)}),
        ("####\n....\n....", {(0, col) for col in range(4)}),
        (". .   .\n. .   .\n. .   .", {(row, 2) for row in range(3)}),
        ("  . .\n.   .\n. .", {(0, 0), (1, 1), (2, 2)}),
        (" 000\n 0 00\n00000", {(0, 0), (0, 4), (1, 0), (1, 2)}),
    ],
)
def test_whole_lines_of_holes_are_kept(text, holes):
    assert kt.read_puzzle(text).board.holes == holes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found no board"),
        ("just some words", "found no board"),
        ("###\n###", "no free squares"),
        ("S--\n---", "no free squares"),
        ("#...\n...\n....", "gap"),
        ("..q.\n....", "line 1 has 'q'"),
        ("....\nsome words\n....", "line 2 has words"),
        ("S...  start here\n....\n....", "line 1 has words in or beside a row"),
        ("....\n....\n.... last row", "line 3 has words in or beside a row"),
        (". . .\n.  .\n. . .", "line 2 has 2 cells"),
        ("0,#DIV/0!,0,0\n0,0,0,0\n0,0,0,0", "line 1 has .*#DIV/0!"),
        ("..12\n....", "one clue or two"),
        (". 3 .\n3 . .", "the clue 3 appears twice, on b2 .* and a1"),
        (". 7 .\n. . .", "only 6 free squares"),
        (".,-1,.\n.,.,.", "'-1'"),
        (f". {2**31} .\n. . .", "too large"),
        (f". {10**30} .\n. . .", "too large"),
        ("5 6\n....\n....", "looks like a size"),
        (f"{2**31}x{10**30}\n....\n....", "line 1"),
        (("." * 10_000 + "\n") * 2 + ".\n" * 10_000, "too large"),
        ("\x1b]0;x\x07 . .\n. . .", r"\\x1b|\\x07|line"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_unclear_drawings(text, message):
    with pytest.raises(ValueError, match=message):
        kt.read_puzzle(text)


def test_a_walk_with_dashes_is_no_solved_board():
    text = " 1 -- -- --\n-- --  2 --\n 3 -- -- --"
    with pytest.raises(ValueError, match="free="):
        kt.read_puzzle(text)
    assert kt.read_puzzle(text, free="-") == kt.Puzzle(kt.Board(3, 4), {(0, 0): 1, (1, 2): 2, (2, 0): 3})


def test_gaps_are_holes_too_once_the_marks_are_named():
    assert kt.read_puzzle("0 . 0 0\n0 0 0 0\n0 0 0", hole=".").board.holes == {(0, 1), (2, 3)}


def test_bad_arguments():
    with pytest.raises(TypeError, match="text must be"):
        kt.read_puzzle(DRAWING)
    with pytest.raises(TypeError, match="free must be"):
        kt.read_puzzle("...", free=0)
    with pytest.raises(ValueError, match="must differ"):
        kt.read_puzzle("...", free=".x", hole="x")


def test_a_puzzle_is_a_value():
    assert len({PUZZLE, pickle.loads(pickle.dumps(PUZZLE))}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        PUZZLE.board = kt.Board(3)


@pytest.mark.parametrize(
    "text",
    [
        "B = [1 0 0 0; 0 0 0 0; 0 0 12 0];",
        "board:\n- [1, 0, 0, 0]\n- [0, 0, 0, 0]\n- [0, 0, 12, 0]",
        *(f"{title}\nS . . .\n. . . .\n. . 12 ." for title in ("No. 7", "Q1.", "n = 4", "Board 3 x 4")),
        *(f"S . . .\n. . . .\n. . 12 .\n{page}" for page in ("p. 12", "1/2")),
    ],
)
def test_code_and_short_titles_make_no_squares(text):
    assert kt.read_puzzle(text) == kt.Puzzle(kt.Board(3, 4), {(0, 0): 1, (2, 2): 12})


@pytest.mark.parametrize(
    ("between", "free", "hole", "encoding"),
    [
        ("│", ".", "#", "cp437"),
        (" ", "·", "#", "cp1252"),
        ("", "□", "■", "gbk"),
        (" ", "○", "×", "shift_jis"),
    ],
)
def test_marks_that_cannot_be_decoded_ask_for_utf_8(between, free, hole, encoding):
    text = table(cells(free, hole), between, "{}")
    assert kt.read_puzzle(text.encode(), free=free, hole=hole) == PUZZLE
    try:
        result = kt.read_puzzle(text.encode(encoding), free=free, hole=hole)
    except ValueError as error:
        result = error
    assert result == PUZZLE or "save it as UTF-8" in str(result)


PLAIN_BOARDS = [
    table([[free] * cols] * rows, between, "{}")
    for rows, cols in [(3, 4), (4, 3), (5, 5), (10, 10)]
    for free in ".0"
    for between in ["", " ", ",", "\t"]
]


@pytest.mark.parametrize(
    "above", ["", "{rows}\n", "{rows} {cols}\n", "{rows}\n{cols}\n", "1\n{cols},{rows}\n"]
)
def test_a_judges_board(above):
    for text in PLAIN_BOARDS:
        board = kt.read_puzzle(text).board
        sized = above.format(rows=board.rows, cols=board.cols) + text
        assert kt.read_puzzle(sized) == kt.Puzzle(board)
        for start in [
            "1 3",
            "0 0",
            "2,1",
            "(2, 1)",
            "\n3 3",
            "2\n3",
            "start 1 2",
            "a1",
            "from b2",
            "2\n1 2\n2 3",
        ]:
            with pytest.raises(ValueError, match="mark a start with S"):
                kt.read_puzzle(f"{sized}\n{start}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 4\n1 2\n....\n....\n....", "line 2 looks like a size, a square"),
        ("3 4 1\n....\n....\n....", "line 1 looks like a size"),
        ("3\n...\n...\n...\n3\n...\n.#.\n...", "line 5 has numbers that do not fill a row"),
        ("....\n" * 4 + "\n" + "..#.\n" * 4, "line 6 may begin a second board"),
        ("  . .\n. . .\n. . .\n5", "line 4 looks like .* a short row"),
        ("....\n...\n....", "line 2 has 3 cells, but other rows have 4"),
        ("0,0,0\n0,0,0,0\n0,0,0", "line 2 has 4 cells, but other rows have 3"),
        ("a b c\n. . . .\n. . . .", "looks like labels, but the board has 4 columns"),
        ("3 4 1 2\n" + ". . . .\n" * 3, "line 1 may be a row of clues"),
        ("4\n" + ". . . .\n" * 4 + "1 2 4 3", "line 6 may be a row of clues"),
        ("- . . .\n" * 4, "bullet"),
    ],
)
def test_stray_lines_and_slips_make_no_holes(text, message):
    with pytest.raises(ValueError, match=message):
        kt.read_puzzle(text)


def test_a_short_row_is_a_shape_once_gaps_are_named():
    assert kt.read_puzzle("....\n...\n....", hole=" ").board == kt.Board(3, 4, [(1, 3)])


HIDATO = [[1, 0, 0, None], [0, 5, 0, 0], [0, 0, 12, 0], [None, None, 0, 13]]


def hidato(blank, hole):
    return [[{0: blank, None: hole}.get(cell, cell) for cell in row] for row in HIDATO]


@pytest.mark.parametrize("between", [" ", ",", "\t", " | "])
@pytest.mark.parametrize(
    "marks",
    [("__", "."), ("__", ".."), ("_", "#"), ("0", "-1"), ("0", "."), (".", "x"), ("", "#"), ("--", "")],
)
def test_the_last_number_of_a_hidato_settles_its_marks(marks, between):
    board = kt.Board(4, 4, [(0, 3), (3, 0), (3, 1)], piece="king")
    clues = {(0, 0): 1, (1, 1): 5, (2, 2): 12, (3, 3): 13}
    assert kt.read_puzzle(table(hidato(*marks), between), piece="king") == kt.Puzzle(board, clues)


@pytest.mark.parametrize("marks", [("__", "."), ("", "#")])
def test_a_hidato_without_its_last_number_is_a_question(marks):
    with pytest.raises(ValueError, match="free="):
        kt.read_puzzle(table(hidato(*marks), ",").replace("13", " 9"), piece="king")


def test_the_last_number_counts_a_spreadsheets_empty_edges():
    puzzle = kt.read_puzzle(",,,\r\n,1,,\r\n,12,,\r\n", piece="wazir")
    assert puzzle == kt.Puzzle(kt.Board(3, 4, piece="wazir"), {(1, 1): 1, (2, 1): 12})


def test_the_tip_of_a_shape_is_no_page_number():
    puzzle = kt.read_puzzle("    1\n  . . .\n. . . . .\n  . . .\n    9", piece="king")
    assert (len(puzzle.board), puzzle.clues) == (13, {(0, 2): 1, (4, 2): 9})


@pytest.mark.parametrize("above", ["Monday,,\n,,\n", "| | | |\n|-|-|-|\n"])
def test_an_empty_first_row_may_be_a_heading(above):
    rows = "|1| | |\n| | | |\n| | |5|" if "|" in above else "1,,\n,,\n,,5"
    with pytest.raises(ValueError, match="an empty row or a heading"):
        kt.read_puzzle(above + rows, free=" ")


def test_labels_may_count_from_anywhere():
    assert kt.read_puzzle("8 S . . .\n7 . . . .\n6 . . . .") == kt.read_puzzle("S...\n....\n....")
