"""From a rectangle of cells to the grids in it."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from knightcore.convert import places_of
from knighttour._reading.tours.cells import END, SLIP, Ints
from knighttour._reading.tours.measures import LEAST_SIDE, Piece, counts_up
from knighttour._reading.tours.scanning.page import Page
from knighttour._reading.written import BLANK, HUGE

SIDES = ("top row", "bottom row", "first column", "last column")


class Table(NamedTuple):
    cells: Ints  # Row by row.
    cols: int

    @property
    def rows(self) -> int:
        return len(self.cells) // self.cols

    @property
    def is_narrow(self) -> bool:
        return min(self.rows, self.cols) < LEAST_SIDE

    def edge(self, side: str) -> slice:
        """Where the cells of that side are."""
        cols = self.cols
        edges = slice(cols), slice(-cols, None), slice(0, None, cols), slice(cols - 1, None, cols)
        return edges[SIDES.index(side)]

    def without(self, side: str) -> "Table":
        cells = self.cells[:]
        del cells[self.edge(side)]
        return Table(cells, self.cols - side.endswith("column"))

    def row_by_row(self) -> list[Ints]:
        return [self.cells[start : start + self.cols] for start in range(0, len(self.cells), self.cols)]

    def places_of(self, value: int) -> list[int]:
        return places_of(self.cells.tobytes(), value)


def table_of(rows: Sequence[Sequence[int]]) -> Table:
    return Table(array("i", [cell for row in rows for cell in row]), len(rows[0]))


def grids_in(table: Table, page: Page) -> list[Table]:
    if page.piece.survey_cells(*table).is_legal and not table.places_of(SLIP):
        grids = [table]
    else:
        table = _without_dividers(_without_margins(table, page))
        partings = [parts for parts in (_one_below_another(table, page), _side_by_side(table)) if parts]
        grids = max(partings, key=lambda parts: page.piece.survey_cells(*parts[-1]), default=[table])
    return [_with_end_numbered(grid, page.piece) for grid in grids]


def _without_margins(table: Table, page: Page) -> Table:
    """Less labels and sums. A king's own steps may count like labels, so two orders are tried."""
    choices = [_trimmed(table, sides, page) for sides in (SIDES, SIDES[::-1])]
    return max(choices, key=lambda choice: page.piece.survey_cells(*choice).moves)


def _trimmed(table: Table, sides: Sequence[str], page: Page) -> Table:
    for side in sides:
        edge = table.cells[table.edge(side)]
        if not table.is_narrow and (_are_labels(edge, table) or _are_sums(edge, table, page)):
            table = table.without(side)
    return table


def counts_off(edge: Ints) -> bool:
    """Whether it counts up from 0 or 1, or down to it."""
    return min(edge[0], edge[-1]) in (0, 1) and (counts_up(edge) or counts_up(edge[::-1]))


def _are_labels(edge: Ints, table: Table) -> bool:
    """Whether the edge is letters, or numbers that count while the other cells have their own 1."""
    if 2 * (edge.count(SLIP) + edge.count(END)) > len(edge):
        return True
    counts = counts_off(edge) or (edge[0] < 0 and counts_off(edge[1:]))  # The corner may have a mark.
    return counts and (len(table.places_of(1)) > 1 or max(table.cells) == max(edge))


def _are_sums(edge: Ints, table: Table, page: Page) -> bool:
    """Whether the edge is too high for steps. One high number all along it may mark unvisited squares."""
    return len(table.cells) - len(edge) < min(edge) < max(edge) and not page.fits(table.rows, table.cols)


def _without_dividers(table: Table) -> Table:
    """Less every second column, if those hold only the dashes of 01 - 12 - 05."""
    if table.cols % 2 == 0 or len(table.places_of(BLANK)) != table.rows * (table.cols // 2):
        return table
    narrowed = table_of([row[::2] for row in table.row_by_row()])
    return table if BLANK in narrowed.cells else narrowed


def _one_below_another(table: Table, page: Page) -> list[Table]:
    count = len(table.places_of(1))
    if page.board is not None and page.board.cols == table.cols and table.rows % page.board.rows == 0:
        count = table.rows // page.board.rows
    if not _can_be_parted(table, table.rows, count):
        return []
    area = len(table.cells) // count
    parts = [Table(table.cells[at * area : (at + 1) * area], table.cols) for at in range(count)]
    return parts if all(part.cells.count(1) <= 1 for part in parts) else []


def _side_by_side(table: Table) -> list[Table]:
    count = len(table.places_of(1))
    if not _can_be_parted(table, table.cols, count):
        return []
    rows, width = table.row_by_row(), table.cols // count
    parts = [table_of([row[at * width : (at + 1) * width] for row in rows]) for at in range(count)]
    return parts if all(1 in part.cells for part in parts) else []


def _can_be_parted(table: Table, side: int, count: int) -> bool:
    """Whether `count` equal parts are large enough for its highest step. If not, it is one grid."""
    if count < 2 or side % count or side // count < LEAST_SIDE:
        return False
    return max(table.cells) <= len(table.cells) // count


def _with_end_numbered(table: Table, piece: Piece) -> Table:
    """A lone S or K is the step that it can be: the first or the last."""
    ends = table.places_of(END)
    if len(ends) != 1 or max(table.cells) <= 0:
        return table
    cells, highest = table.cells[:], max(table.cells)

    def is_next_to(step: int) -> bool:
        return piece.is_move(divmod(ends[0], table.cols), divmod(cells.index(step), table.cols))

    if 1 not in cells:
        cells[ends[0]] = 1
    elif (is_first := 0 not in cells and is_next_to(1)) != is_next_to(highest):
        cells[ends[0]] = 0 if is_first else min(highest + 1, HUGE)
    return Table(cells, table.cols)
