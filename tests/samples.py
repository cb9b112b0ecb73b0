"""Small tours for the tests of reading, saving and drawing. They come from the judge."""

from judge import all_tours

PATH = next(all_tours(4, 5, start=(3, 1)))
NAMES = ["abcde"[col] + str(4 - row) for row, col in PATH]
HOLES = [(0, 0), (1, 2), (3, 4)]
HOLED_PATH = next(all_tours(4, 5, HOLES))


def grid_of(path, first=1, hole=0):
    rows, cols = (max(axis) + 1 for axis in zip(*path, strict=True))
    steps = {square: step for step, square in enumerate(path, first)}
    return [[steps.get((row, col), hole) for col in range(cols)] for row in range(rows)]


GRID = grid_of(PATH)


def table(grid=GRID, between=" ", cell="{:>2}", row="{}", newline="\n"):
    """`row` may use {top}, the row's index, and {rank}."""
    return newline.join(
        row.format(between.join(map(cell.format, cells)), top=top, rank=len(grid) - top)
        for top, cells in enumerate(grid)
    )
