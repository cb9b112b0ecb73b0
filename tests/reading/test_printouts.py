"""What programs print: one tour among other things, and several tours."""

from functools import partial
from itertools import permutations

import pytest

import knighttour as kt
from judge import DOWN_FIRST
from reading.printouts import as_grids, as_lists
from samples import GRID, NAMES, PATH, grid_of, table

TOURS = [kt.verify(PATH), kt.solve(8, "c2")]
# Far more readings are legal for a piece that steps to the next square.
OTHER_PIECES = [
    find(kt.Board(*size, piece=piece))
    for piece in ("king", "wazir")
    for size in ((4, 5), (8, 8))
    for find in (kt.backtrack, partial(kt.backtrack, order="clockwise"), partial(kt.solve, seed=1))
]


def outcome(text, board=None):
    try:
        return kt.verify(text, board).path
    except ValueError as error:
        return type(error)


def assert_right_or_refused(write):
    for tour in TOURS:
        assert outcome(write(tour)) in (tour.path, ValueError)
    for tour in TOURS + OTHER_PIECES:
        assert outcome(write(tour), tour.board) in (tour.path, ValueError)


@pytest.mark.parametrize("style", as_grids(GRID))
def test_any_grid_is_read_rightly_or_refused(style):
    assert_right_or_refused(lambda tour: as_grids(tour.grid)[style])


@pytest.mark.parametrize("style", as_lists(PATH, 4))
def test_any_list_is_read_rightly_or_refused(style):
    assert_right_or_refused(lambda tour: as_lists(tour.path, tour.board.rows)[style])


WRITERS = {
    "grid": lambda path: table(grid_of(path)),
    "grid from 0": lambda path: table(grid_of(path, 0, -1)),
    "nested": lambda path: str(grid_of(path)),
    "names": lambda path: " ".join("abcdef"[col] + str(row + 1) for row, col in path),
    "pairs": str,
    "steps": lambda path: "\n".join(f"Step {step}: {square}" for step, square in enumerate(path, 1)),
    "columns": table,
}


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n-----\n", "\nSolution 2 of 3:\n"])
@pytest.mark.parametrize("form", WRITERS)
def test_each_of_several_tours_gets_its_verdict(form, between):
    first, second, third = (kt.solve(5, start, seed=1).path for start in ((0, 0), (2, 2), (0, 4)))
    second[5], second[7] = second[7], second[5]
    text = between.join(map(WRITERS[form], (first, second, third, first)))
    if between == "\n" and form in ("steps", "columns"):
        with pytest.raises(ValueError, match="log of a search"):
            kt.verify_all(text)
        return
    assert [type(verdict) for verdict in kt.verify_all(text)] == [kt.Tour, kt.InvalidTourError, kt.Tour]
    with pytest.raises(ValueError, match=r"3 different tours.*verify_all"):
        kt.verify(text)


@pytest.mark.parametrize("form", WRITERS)
def test_a_board_picks_its_tour(form):
    small, large = PATH[:-1], kt.solve(6).path
    text = f"Small\n{WRITERS[form](small)}\nLarge\n{WRITERS[form](large)}"
    assert len(kt.verify(text, 6)) == 36
    with pytest.raises(kt.InvalidTourError):
        kt.verify(text, (4, 5))
    assert [type(verdict) for verdict in kt.verify_all(text)] == [kt.InvalidTourError, kt.Tour]


@pytest.mark.parametrize("turn", [lambda r, c: (r, c), lambda r, c: (c, r), lambda r, c: (4 - r, c + 1)])
def test_a_list_beside_its_grid_is_the_same_tour(turn):
    listed = str([turn(*square) for square in PATH])
    for text in (f"{table()}\n{listed}", f"{listed}\n{' '.join(NAMES)}\n{table()}"):
        assert [tour.path for tour in kt.verify_all(text)] == [PATH]


def test_first_steps_and_another_numbering_are_the_same_tour():
    text = f"{table()}\nFirst: {' '.join(NAMES[:6])}\n{table(grid_of(PATH, 0))}"
    assert [tour.path for tour in kt.verify_all(text)] == [PATH]


@pytest.mark.parametrize("style", ["snapshots", "dotted snapshots", "growing", "titled", "rust structs"])
def test_no_tour_is_lost_beside_a_larger_one(style):
    paths = [PATH, [*PATH[:5], PATH[7], PATH[6], PATH[5], *PATH[8:]], kt.solve(6).path]
    text = "\n\n".join(
        {**as_grids(grid_of(path)), **as_lists(path, max(path)[0] + 1)}[style] for path in paths
    )
    assert list(map(type, kt.verify_all(text))) == [kt.Tour, kt.InvalidTourError, kt.Tour]


@pytest.mark.parametrize("between", ["\n\n", "\nNext tour\n"])
@pytest.mark.parametrize("title", ["", "path: ", "Step {}: "])
@pytest.mark.parametrize("form", ["names", "pairs"])
def test_growing_paths_leave_no_scraps(form, title, between):
    paths = [kt.solve(side, start, seed=1).path for side, start in ((5, (0, 0)), (6, (0, 1)), (5, (1, 1)))]
    for order in permutations(paths):
        text = between.join(
            "\n".join(title.format(step) + WRITERS[form](path[:step]) for step in range(1, len(path) + 1))
            for path in order
        )
        assert kt.verify_all(text) == [kt.verify(WRITERS[form](path)) for path in order]


def search(rows, cols, path):
    """The paths of a backtracking search, as they grow and shrink, up to the first tour."""
    yield True, path
    for down, right in DOWN_FIRST:
        row, col = path[-1][0] + down, path[-1][1] + right
        if 0 <= row < rows and 0 <= col < cols and (row, col) not in path:
            for event in search(rows, cols, [*path, (row, col)]):
                yield event
                if len(event[1]) == rows * cols:
                    return
    yield False, path


LOGS = {
    "both ways": lambda placed, path: f"{'Visit' if placed else 'Back from'} {path[-1]}\n",
    "counted": lambda placed, path: f"depth {len(path)}: {path[-1]}\n" * placed,
    "bare": lambda placed, path: "{} {}\n".format(*path[-1]) * placed,
    "remarks": lambda placed, path: f"Probando {path[-1]}\n" if placed else "Retrocediendo...\n",
    "paths": lambda placed, path: f"{path}\n" * placed,
    "boards": lambda placed, path: (
        table([[path.index((r, c)) + 1 if (r, c) in path else 0 for c in range(4)] for r in range(5)])
        + "\n\n"
    ),
}


@pytest.mark.parametrize("style", LOGS)
def test_the_log_of_a_search_is_never_an_invalid_tour(style):
    events = list(search(5, 4, [(0, 0)]))
    log, path = "".join(LOGS[style](*event) for event in events), events[-1][1]
    assert len(events) > 50
    assert kt.verify(f"{log}Found:\n{table(grid_of(path))}").path == path
    if style in ("paths", "boards"):
        assert kt.verify(log).path == path
    else:
        with pytest.raises(ValueError, match=r"log of a search|found no tour"):
            kt.verify(log)


@pytest.mark.parametrize("mark", [0, -1, "-", "--", "x", "*"])
@pytest.mark.parametrize("side", ["left", "right", "top", "bottom"])
def test_no_edge_is_dropped_to_make_a_tour(side, mark):
    grid = {
        "left": [[mark, *row] for row in GRID],
        "right": [[*row, mark] for row in GRID],
        "top": [[mark] * 5, *GRID],
        "bottom": [*GRID, [mark] * 5],
    }[side]
    for text in (table(grid), table(grid, cell="{}"), table(grid, ",", "{}")):
        with pytest.raises(ValueError, match=r"20 of the 2[45] squares|may be a border"):
            kt.verify(text, first=1)


@pytest.mark.parametrize("between", [" ", " -> ", "\n"])
@pytest.mark.parametrize("squares", [NAMES, list(map(str, PATH)), [f"{row},{col}" for row, col in PATH]])
def test_a_square_in_a_heading_is_no_repeat(squares, between):
    start, end, listed = squares[0], squares[-1], between.join(squares)
    headings = [f"Start {start}", f"Start: {start},", f"{start}:", f"From {start} to {end}", f"End {end}"]
    headings += [f"Solution 1 from {start} -"]
    for text in (*(f"{heading} {listed}" for heading in headings), f"{listed} {end} done"):
        assert outcome(text) in (PATH, ValueError), text
    with pytest.raises(ValueError, match=r"heading|repeats"):
        kt.verify(f"Tour: {start} {listed}")
    steps = "\n".join(f"Step {step}: {square}" for step, square in enumerate([start, *squares], 1))
    for text in (" ".join([start, *squares]), steps):
        assert outcome(text) is kt.InvalidTourError
    may_be_an_echo = between == "\n" and end[0].isdigit()
    assert outcome(listed + between + end) is (ValueError if may_be_an_echo else kt.InvalidTourError)


@pytest.mark.parametrize("form", ["{} {}", "{},{}", "({}, {})"])
def test_many_equal_lines_are_read_and_counted_as_few_are(form):
    path = kt.solve(50).path
    text = "\n".join(form.format(*square) for square in path)
    for whole in (text, f"{text}\n", f"Tour\n\n{text}\n\nDone in 3 ms\n"):
        assert kt.verify(whole).path == path
    with pytest.raises(ValueError, match=r"lines 1 to 2500 as .*line 2502 as"):
        kt.verify(f"{text}\n\n{' '.join(NAMES)}")


def test_files_and_ranks_as_values():
    assert kt.verify([(name[0], int(name[1])) for name in NAMES]).path == PATH


@pytest.mark.parametrize(("rule", "row"), [("-" * 18, "- {} -"), ("*" * 18, "* {} *"), ("- " * 5, "| {} |")])
def test_a_border_that_may_be_cells_is_refused(rule, row):
    with pytest.raises(ValueError, match="may be a border"):
        kt.verify(f"{rule}\n{table(row=row)}\n{rule}")


@pytest.mark.parametrize("count", [1, 8])
def test_a_number_in_a_heading_is_no_square(count):
    pairs = [f"{row},{col}" for row, col in kt.solve(8, (0, 0)).path]
    lines = (" ".join(pairs[at : at + count]) for at in range(0, len(pairs), count))
    assert outcome("Solution 1 from 0,0 - " + "\n".join(lines)) is ValueError


def in_blocks(grid, cut):
    left, right = table([row[:cut] for row in grid]), table([row[cut:] for row in grid])
    return f"Columns 1 through {cut}\n\n{left}\n\nColumn {cut + 1}\n\n{right}"


def beside(left, right):
    return table([[*one, *two] for one, two in zip(left, right, strict=True)])


@pytest.mark.parametrize(
    "text",
    [
        in_blocks(GRID, 4),
        beside([[int(step == 1) for step in row] for row in GRID], GRID),
        table([[*row[:2], "...", *row[-2:]] for row in TOURS[1].grid], cell="{:>4}"),
        table([[0] * 6, *([0, *row] for row in GRID)]),
        "\n".join([*NAMES, "t1 = 0.3s"]),
    ],
)
def test_a_right_tour_in_an_odd_layout_is_not_invalid(text):
    assert outcome(text) in (PATH, ValueError)


def test_a_move_too_many_counts_in_other_words_too():
    for last in (f"{NAMES[-2]} (end)", f"then {NAMES[-2]}"):
        assert outcome("\n".join([*NAMES, last])) in (kt.InvalidTourError, ValueError)


def test_the_label_1_starts_no_second_grid():
    top, bottom = kt.solve((3, 7), (0, 0)).grid, kt.solve((3, 7), (0, 2)).grid
    grid = [*top, *([step + 21 for step in row] for row in bottom)]
    labelled = table([[label, *row] for label, row in enumerate(grid[::-1], 1)][::-1])
    assert list(map(str, kt.verify_all(labelled))) == list(map(str, kt.verify_all(table(grid))))


def test_a_vector_of_r_has_no_squares_in_its_margin():
    tour = TOURS[1]
    squares = [str(8 * row + col + 1) for row, col in tour.path]
    text = "\n".join(f"[{at + 1}] " + " ".join(squares[at : at + 18]) for at in range(0, 64, 18))
    assert outcome(text, 8) in (tour.path, ValueError)


def test_records_as_values():
    assert kt.verify([{"row": row, "col": col} for row, col in PATH]).path == PATH


@pytest.mark.parametrize("cut", [4, 5, 7])
def test_blocks_of_columns(cut):
    assert kt.verify(in_blocks(TOURS[1].grid, cut)) == TOURS[1]


def test_grids_side_by_side():
    tours = [kt.solve(6, start) for start in ("a1", "f6")]
    assert kt.verify_all(beside(*(tour.grid for tour in tours))) == tours


@pytest.mark.parametrize(("step", "letter"), [(1, "S"), (20, "K"), (20, "♞")])
def test_a_letter_on_an_end(step, letter):
    assert outcome(table([[letter if cell == step else cell for cell in row] for row in GRID])) == PATH


def test_rows_in_one_line_and_columns_in_the_next():
    rows, cols = map(list, zip(*PATH, strict=True))
    assert outcome(f"x = {rows}\ny = {cols}") in (PATH, ValueError)


def test_a_data_frame_with_numbered_columns():
    assert outcome("   0  1\n" + table(PATH, row="{top} {}")) == PATH


def marked_stages(here, visited, other):
    def stage(step):
        marks = {**dict.fromkeys(PATH[:step], visited), PATH[step]: here}
        return table([[marks.get((row, col), other) for col in range(5)] for row in range(4)])

    return "\n\n".join(map(stage, range(len(PATH))))


@pytest.mark.parametrize(
    "text",
    [
        marked_stages(1, 1, 0),
        marked_stages("K", "x", "."),
        str([(row + 2, col + 2) for row, col in PATH]),
        "\n".join(f"Move {step}: {square}" for step, square in enumerate(PATH[1:], 1)),
        table([[f"{row + 1}{col + 1}" for row, col in PATH[at : at + 5]] for at in range(0, 20, 5)]),
        f"First moves: {PATH[:7]}\nLast moves: {PATH[-7:]}",
    ],
    ids=["flags", "crosses", "in a margin", "no start", "two digits", "both ends"],
)
def test_a_right_tour_that_is_shown_in_another_way_is_refused(text):
    with pytest.raises(ValueError, match=r"found no tour|starts|a part of the list") as caught:
        kt.verify(text, (4, 5), start=PATH[0])
    assert type(caught.value) is ValueError
