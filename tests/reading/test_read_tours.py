"""One tour, in the many shapes that people save it in."""

import io
import json
import pprint
import re
from itertools import pairwise

import numpy as np
import pytest

import knighttour as kt
from knighttour._reading import source
from samples import GRID, HOLED_PATH, HOLES, NAMES, PATH, grid_of, table

EIGHT = kt.backtrack(8).grid
RULE = "+----" * 5 + "+"


def grid_shapes(grid):
    plain = table(grid)
    return {
        "spaces": plain,
        "tabs": table(grid, "\t", "{}"),
        "two tabs": table(grid, "\t\t", "{}"),
        "csv": table(grid, ",", "{}"),
        "quoted csv": table(grid, ";", '"{}"'),
        "spreadsheet margins": "sep=,\nMy tour,,,,,,\n,,,,,,\n" + table(grid, ",", "{}", ",{},") + "\n,,,,,,",
        "decimal point": table(grid, ",", "{}.00"),
        "decimal comma": table(grid, ";", "{},00"),
        "quoted decimal comma": table(grid, ",", '"{},0"'),
        "savetxt": table(grid, " ", "{:.18e}"),
        "exponents": table(grid, ",", "{:.1E}").replace(".0E", "E"),
        "prompt": f"Enter the row and col\n{plain}",
        "prompt with no newline": f"Enter the size: Enter the start: {plain}",
        "note beside a row": plain.replace("\n", "  <- the top\n", 1),
        "sums below": f"{plain}\nSums: 52 52 53 52 54",
        "echoed size and start": f"4 5 3 1\n{plain}",
        "shell": f"me1@pc2:~/cs101/hw3$ ./a.out\n{plain}\nme1@pc2:~/cs101/hw3$",
        "cleared screen": f"\x1b[2J\x1b[H{plain}\x1b[?25h",
        "tabulate": f"{'--  ' * 5}\n{plain}\n{'--  ' * 5}",
        "broken rules": table(grid, "|", row="|{}|\n" + " ---" * 5),
        "spaced stars": f"{'* ' * 9}\n{plain}",
        "frame of hashes": "#" * 18 + "\n" + table(grid, row="# {} #") + "\n" + "#" * 18,
        "lattice of stars": "*" * 16 + "\n" + table(grid, "*", row="*{}*\n" + "*" * 16),
        "after the moves from each square": table([[2, 3, 4, 3, 2]] * 4) + f"\nTour:\n{plain}",
        "after the start": table([[0] * 5] * 3 + [[0, 1, 0, 0, 0]]) + f"\n\n{plain}",
        "wrapped numpy": np.array2string(np.array(grid), max_line_width=12),
        "a cell a line": "grid =\n" + json.dumps(grid, indent=1),
        "numpy scalars": repr([list(row) for row in np.array(grid)]),
        "logging": table(grid, row="2024-03-01 09:15:0{top},120 - INFO - {}"),
        "row sums": "\n".join(f"{table([row])} | {sum(row)}" for row in grid),
        "comment marks": "# Output:\n" + table(grid, row="# {}"),
        "zero padded": table(grid, cell="{:03}"),
        "bracketed cells": table(grid, "", "[{:2}]"),
        "python": repr(grid),
        "tuples": repr(tuple(map(tuple, grid))),
        "pprint": pprint.pformat(grid, width=30),
        "after a title": f"Solution: {grid}",
        "numpy": str(np.array(grid)),
        "numpy floats": str(np.array(grid, float)),
        "numpy repr": repr(np.array(grid, np.int16)),
        "c array": "int board[4][5] = {\n" + table(grid, ", ", row="  {{{}}},") + "\n};",
        "matlab": "A = [" + table(grid, newline="; ") + "]",
        "latex": "\\begin{matrix}\n" + table(grid, " & ", row="{} \\\\") + "\n\\end{matrix}",
        "indented json": json.dumps(grid, indent=2),
        "json object": json.dumps({"start": [3, 1], "result": {"board": grid}, "seconds": 0.5}),
        "ascii box": RULE + "\n" + table(grid, " | ", row="| {} |\n" + RULE),
        "double box": "╔══╦══╗\n" + table(grid, "║", row="║{}║", newline="\n╠══╬══╣\n") + "\n╚══╩══╝",
        "markdown": "| |a|b|c|d|e|\n|---|:-:|--|--|--|--|\n" + table(grid, "|", row="|{rank}|{}|"),
        "chess labels": "  a b c d e\n" + table(grid, row="{rank} {} {rank}") + "\n  a b c d e",
        "dashed labels": table(grid, row="{rank}- {}") + "\n a b c d e",
        "pandas": ",0,1,2,3,4\n" + table(grid, ",", "{}", "{top},{}"),
        "numbered columns": "   1  2  3  4  5\n\n" + table(grid, row="{rank}: {}"),
        "worded labels": table(grid, row="Row {top}: {}"),
        "lettered rows": "  1 2 3 4 5\n"
        + table(grid).replace("\n", "\n{} ").join(["{} ", ""]).format(*"ABCD"),
        "header like squares": "c1,c2,c3,c4,c5\n" + table(grid, ",", "{}"),
        "r matrix": "     [,1] [,2] [,3] [,4] [,5]\n" + table(grid, row="[{rank},] {}"),
        "title and time": f"Knight's tour, 4x5, from b1 (3, 1)\n======\n{plain}\nspend time: 0 s\n0.031",
        "echoed input": f"4 5\n{plain}\n31",
        "comments": f"# made on 2020-01-02 10:11:12\n2020-01-02 10:11:12\n10:11:12\n{plain}\n# 20 steps",
        "twice": f"{plain}\n\n{plain}\n\n本次计算共用0.031000",
        "twice with no gap": f"{plain}\n{plain}",
        "after the empty board": table([[-1] * 5] * 4) + f"\nsolved:\n{plain}",
        "double spaced": table(grid, newline="\n\n"),
        "old mac": table(grid, newline="\r"),
        "crlf twice translated": table(grid, newline="\r\r\n"),
        "coloured": table(grid, cell="\x1b[1;32m{}\x1b[0m"),
        "no-break spaces": "\ufeff" + table(grid, "\xa0"),
        "full width": "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in table(grid, ",")),
    }


def path_shapes(path):
    names = ["abcde"[col] + str(4 - row) for row, col in path]
    pairs = [f"({row}, {col})" for row, col in path]
    return {
        "names": " ".join(names),
        "joined": "Scenario #1:\n" + "".join(names).upper(),
        "dashes": "-".join(names),
        "arrows": " → ".join(names),
        "one a line": "square\n" + "\n".join(names),
        "wrapped": f"4x5 tour from {names[0]} to {names[-1]}\n"
        f"Path: {' '.join(names[:9])}\n{' '.join(names[9:])}",
        "numbered": " ".join(f"{step}. N{name}" for step, name in enumerate(names, 1)),
        "start in the title": f"Tour from {names[0]}: {' '.join(names)}",
        "short worded ends": f"Path: {' '.join(names[:2])}\n{' '.join(names[2:-2])}\n"
        f"{' '.join(names[-2:])} (open)",
        "shell": "me1@pc2:~/cs101/hw3$\n" + " ".join(names) + "\nme1@pc2:~/cs101/hw3$",
        "numpy scalars": repr([tuple(square) for square in np.array(path)]),
        "x and y": "\n".join(f"step {step}: x = {x}, y = {y}" for step, (x, y) in enumerate(path, 1)),
        "python dicts": repr([{"row": row, "col": col} for row, col in path]),
        "json lines": "\n".join(json.dumps({"row": row, "col": col}) for row, col in path),
        "json sorted by square": json.dumps(
            [{"row": row, "col": col, "step": path.index((row, col)) + 1} for row, col in sorted(path)]
        ),
        "numbered tightly": " ".join(f"{step}.{name}" for step, name in enumerate(names, 1)),
        "spelt out": "\n".join(f"Move {step}: row {row}, col {col}" for step, (row, col) in enumerate(path)),
        "steps": "\n".join(f"Step {step}: {name}" for step, name in enumerate(names, 1)) + "\nin 1.5e3 ms",
        "start then moves": f"Start: {names[0]}\n" + "\n".join(f"go to {name}" for name in names[1:]),
        "moves": "\n".join(f"{one} -> {other}" for one, other in pairwise(names)),
        "worded moves": "\n".join(f"from {one} to {other}" for one, other in pairwise(names)),
        "uci": " ".join(map("".join, pairwise(names))),
        "names twice": " ".join(names) + "\n\n" + " ".join(names),
        "python names": repr(names),
        "json names": json.dumps({"moves": names}),
        "python pairs": repr(path),
        "json pairs": json.dumps(path, indent=1),
        "json squares": json.dumps([{"col": col, "row": row} for row, col in path]),
        "numpy pairs": str(np.array(path)),
        "pairs with arrows": "->".join(pairs),
        "numbered pairs": "\n".join(f"{step}: {pair}" for step, pair in enumerate(pairs)),
        "pair moves": "\n".join(f"move {one} to {other}" for one, other in pairwise(pairs)),
        "bare pairs": " ".join(f"{row},{col}" for row, col in path),
        "worded bare pairs": "\n".join(f"at {row},{col}" for row, col in path),
        "two columns": "row,col\n" + table(path, ",", "{}"),
        "columns first": "col,row\n" + table([square[::-1] for square in path], ",", "{}"),
        "sorted by square": "Row;Step;Note;Col\n"
        + "\n".join(f"{row};{path.index((row, col)) + 1};;{col}" for row, col in sorted(path)),
        "data frame": "   row  col\n" + table(path, row="{top} {}"),
        "no header": table(path, ",", "{}", "{top},{}"),
        "three columns": "step\trow\tcol\n" + table(path, "\t", "{}", "{top}\t{}"),
    }


def swapped(path):
    return [*path[:6], path[7], path[6], *path[8:]]


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("shape", grid_shapes(GRID))
def test_grids(shape, first):
    assert kt.verify(grid_shapes(grid_of(PATH, first))[shape]).path == PATH
    with pytest.raises(kt.InvalidTourError, match="not a knight's move") as caught:
        kt.verify(grid_shapes(grid_of(swapped(PATH), first))[shape])
    assert caught.value.step == 6 + first


@pytest.mark.parametrize("shape", path_shapes(PATH))
def test_paths(shape):
    assert kt.verify(path_shapes(PATH)[shape]).path == PATH
    with pytest.raises(kt.InvalidTourError, match="not a knight's move") as caught:
        kt.verify(path_shapes(swapped(PATH))[shape])
    assert caught.value.step == 7


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk", "big5", "shift_jis"],
)
def test_encodings(encoding, tmp_path):
    data = f"表示 4x5\r\n{table(newline=chr(13) + chr(10))}\r\n共用0.03".encode(encoding)
    (tmp_path / "tour").write_bytes(data)
    for given in (data, tmp_path / "tour", io.BytesIO(data)):
        assert kt.verify(given).path == PATH


@pytest.mark.parametrize(("encoding", "between"), [("cp437", "│"), ("gbk", "│"), ("cp1252", "\xa0")])
def test_separators_in_legacy_encodings(encoding, between):
    assert kt.verify(("Café\n" + table(between=between)).encode(encoding)).path == PATH


@pytest.mark.parametrize("mark", ["#", "##"])
def test_marked_holes(mark):
    tour = kt.verify(table(grid_of(HOLED_PATH, hole=mark)))
    assert (tour.path, tour.board) == (HOLED_PATH, kt.Board(4, 5, HOLES))


@pytest.mark.parametrize("mark", [".", "None", "null"])
def test_dots_are_holes_or_unvisited_as_the_board_says(mark):
    text = table(grid_of(HOLED_PATH, hole=mark))
    with pytest.raises(ValueError, match=r"board=\(4, 5\)") as caught:
        kt.verify(text)
    assert type(caught.value) is ValueError
    assert kt.verify(text, kt.Board(4, 5, HOLES)).path == HOLED_PATH
    with pytest.raises(kt.InvalidTourError, match="17 of the 20 squares"):
        kt.verify(text, (4, 5))


@pytest.mark.parametrize(("side", "width"), [(5, 2), (8, 2), (9, 2), (10, 3), (12, 3), (32, 4)])
@pytest.mark.parametrize("newline", ["\n", "\n\n"])
def test_numbers_that_touch(side, width, newline):
    tour = kt.solve(side)
    assert kt.verify(f"n = {side}\n" + table(tour.grid, "", f"{{:{width}}}", newline=newline)) == tour
    stuck = [[step if step <= 20 else 0 for step in row] for row in tour.grid]
    with pytest.raises(kt.InvalidTourError, match="after 20 of"):
        kt.verify(table(stuck, "", f"{{:{width}}}", newline=newline))


@pytest.mark.parametrize("words", ["left", "to go"])
def test_a_countdown_may_be_steps_printed_backwards(words):
    text = "\n".join(f"At {square}, {19 - index} {words}" for index, square in enumerate(PATH))
    with pytest.raises(ValueError, match="another order than its lines"):
        kt.verify(text)
    assert kt.verify(f"{text}\n{table()}").path == PATH


def test_a_stage_gets_no_verdict_before_a_tour_that_is_not_read():
    stage = table([[step if step <= 9 else 0 for step in row] for row in GRID])
    with pytest.raises(ValueError, match=r"line 5, .* not read"):
        kt.verify(stage + "\n" + " ".join(f"{row} {col}" for row, col in PATH))


@pytest.mark.parametrize("text", ["1 2 3", "5 " * 20, " ".join(map(str, range(30, 50)))])
def test_a_board_that_was_given_is_not_asked_for(text):
    with pytest.raises(ValueError, match=r"found no tour|flat list") as caught:
        kt.verify(text, (4, 5))
    assert not re.search(r"(needs|[Gg]ive) (a|the) board", str(caught.value))


@pytest.mark.parametrize("between", [" ", ",", " | "])
@pytest.mark.parametrize("mark", [0, -1, "", "x", "--"])
def test_other_marks_are_holes_only_on_a_board_that_has_them(mark, between):
    text = table(grid_of(HOLED_PATH, hole=mark), between)
    assert kt.verify(text, kt.Board(4, 5, HOLES)).path == HOLED_PATH
    with pytest.raises(kt.InvalidTourError, match="17 of the 20 squares"):
        kt.verify(text)


@pytest.mark.parametrize("mark", [0, -1, "-", "_"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_an_unvisited_row_is_never_dropped(mark, gap):
    with pytest.raises(kt.InvalidTourError):
        kt.verify(table() + gap + table([[mark] * 5]))


@pytest.mark.parametrize("mark", [",", ".", " ", "\u202f", "'"])
def test_thousands_in_a_spreadsheet(mark):
    tour = kt.warnsdorff(34)
    assert kt.verify(table(tour.grid, ";", '"{:,}"' if mark == "," else "{:,}").replace(",", mark)) == tour


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("have no path!\nspend time: 0 s", "found no tour"),
        ("no solution\n0", "found no tour"),
        ("tour.csv", "pathlib.Path"),
        (table(between=",", cell="{}").replace(",19", ""), "line 2, .* is no row of 5 cells"),
        (table().replace("19", "l9"), "line 2, .*l9.* no whole number"),
        (table().replace("19", "19.5"), "line 2, .*19.5.* no whole number"),
        (table().replace("20", "the end"), "line 4, .* is no row of 5 cells"),
        (table(row="- {}"), "may be a border"),
        ("step,row\n" + table([(step, row) for step, (row, _) in enumerate(PATH)], ","), "found no tour"),
        (table(EIGHT[:4]) + "\n\n" + table(EIGHT[4:]), "into parts"),
        (table([[-1] * 9] * 2 + [[-1, -1, *row, -1, -1] for row in GRID] + [[-1] * 9] * 2), "border"),
        (
            "\nMore columns\n".join(table([row[at : at + 4] for row in EIGHT]) for at in (4, 0)),
            "into parts",
        ),
        (table() + "\n\n" + table(GRID[::-1]), "2 different tours .lines 1 to 4.*lines 6 to 9.*verify_all"),
        (" ".join(NAMES) + "\n" + " ".join(NAMES[::-1]), "2 different tours .line 1.*line 2"),
        (" ".join([*NAMES[:9], "oops", *NAMES[10:]]), "may or may not be a part"),
        (" ".join(NAMES[:9]) + " ...", "may or may not be a part"),
        ("4 5\n" + table(PATH[:-1]), "line 1, '4 5', has a square that may belong to a heading"),
        (" ".join(str(step) for row in kt.solve(6).grid for step in row), "flat list. Give the board"),
        (table([[2, 3, 4, 3, 2], *[[3, 4, 6, 4, 3]] * 2, [2, 3, 4, 3, 2]]), "found no tour"),
        (str(np.arange(1600).reshape(40, 40)), "NumPy left out the middle"),
        ("[" * 10_000, "found no tour"),
        ('{"cols":' * 10_000, "found no tour"),
        ("[[true]]", "found no tour"),
        ("{}", "found no tour"),
        (b"PK\x03\x04 1 2 3", "binary file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_unreadable_text_is_not_called_an_invalid_tour(text, message):
    with pytest.raises(ValueError, match=message) as caught:
        kt.verify(text)
    assert not isinstance(caught.value, kt.InvalidTourError)


@pytest.mark.parametrize(
    "number",
    [2**31 - 1, 2**31, 2**32 + 1, 10**30, "9" * 5000, -(2**31), -(10**30)],
    ids=lambda number: str(number)[:12],
)
@pytest.mark.parametrize("form", ["{}", "[[{}]]", "(0, 0) ({}, 2)", "({0}, {0})", "a1 b{}"])
def test_huge_numbers_never_wrap_around(form, number):
    with pytest.raises(ValueError, match=r"number|step|found no tour"):
        kt.verify(form.format(number), None if "(" not in form else (3, 4))


def test_saved_json_may_have_passed_through_floats():
    saved = {"format": "knighttour", "version": 1, "rows": 4, "cols": 5, "first": 1, "grid": GRID}
    assert kt.verify(json.dumps(json.loads(json.dumps(saved), parse_int=float))).path == PATH


def test_a_first_step_that_counts_is_no_header():
    tour = kt.solve((3, 4), (2, 3))
    assert kt.verify("\n".join(f"{step} {row} {col}" for step, (row, col) in enumerate(tour, 1))) == tour


def test_lettered_rows_may_pass_x():
    tour = kt.solve((26, 5))
    rows = zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", table(tour.grid).split("\n"), strict=True)
    assert kt.verify("\n".join(f"{letter} {row} {letter}" for letter, row in rows)) == tour


@pytest.mark.parametrize(("last", "message"), [(21, "step 20 is missing"), (19, "step 19 appears twice")])
def test_a_table_of_squares_checks_its_steps(last, message):
    rows = [(step, *square) for step, square in zip([*range(1, 20), last], PATH, strict=True)]
    with pytest.raises(kt.InvalidTourError, match=message):
        kt.verify("step,row,col\n" + table(rows, ",", "{}"))


def test_text_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(source.MOST_TEXT + 1)
    with pytest.raises(ValueError, match="limit of 256 MiB"):
        kt.verify(tmp_path / "huge")

    class Endless:
        def read(self, size):
            return "1" * size

    monkeypatch.setattr(source, "MOST_TEXT", 3 << 20)
    for read in (kt.verify, kt.read_puzzle):
        for given in (Endless(), " " * ((3 << 20) + 1)):
            with pytest.raises(ValueError, match="limit"):
                read(given)


def test_bare_pairs_may_follow_the_size_of_their_board():
    assert kt.verify("4 5\n" + table(PATH)).path == PATH


def test_a_record_with_a_slip_is_not_passed_over():
    with pytest.raises(kt.InvalidTourError, match="never visits b1"):
        kt.verify("row,col\n3,#N/A\n" + table(PATH[1:], ",", "{}"))


@pytest.mark.parametrize(
    ("cell", "row"), [("{:2}", "{}"), ("{:02}", "{}"), ("{:2}", "|{}|"), ("{:<3}", "{}")]
)
def test_the_100_of_a_board_may_touch_or_overflow(cell, row):
    path = kt.solve(10, seed=1).path
    assert kt.verify(table(grid_of(path), "", cell, row)).path == path
    with pytest.raises(kt.InvalidTourError, match="not a knight's move"):
        kt.verify(table(grid_of(swapped(path)), "", cell, row))


def stuck_after(last, mark):
    return [[step if step <= last else mark for step in row] for row in GRID]


def test_a_stuck_walk_in_a_labelled_frame():
    with pytest.raises(kt.InvalidTourError, match="after 13 of the 20"):
        kt.verify(table(stuck_after(13, ""), " | ", row="{rank} | {} |"), (4, 5))


@pytest.mark.parametrize(
    "text",
    [table([[0] * 6, *([0, *row] for row in stuck_after(13, 0))]), "4 5\n" + table(PATH[:6])],
    ids=["unused row and column", "size above pairs"],
)
def test_a_stuck_walk_is_not_blamed_for_what_surrounds_it(text):
    with pytest.raises(ValueError, match=r"unlike the board|heading") as caught:
        kt.verify(text, (4, 5))
    assert type(caught.value) is ValueError


def test_the_stages_of_a_closed_tour_are_not_unfinished():
    grid = kt.solve(6, closed=True).grid
    stages = [
        table([["K" if step == last else step if step < last else 0 for step in row] for row in grid])
        for last in range(30, 37)
    ]
    with pytest.raises(ValueError, match="no whole number"):
        kt.verify("\n\n".join(stages))
