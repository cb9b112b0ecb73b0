"""The layouts that are read. docs/formats.md lists them, and any other text may be refused."""

from knighttour._reading.tours.layouts import columns, grids, lists

# Of two readings with equally many moves, the earlier is taken.
LAYOUTS = (
    grids.rows_of_cells,
    grids.narrow_grid,
    lists.list_of_squares,
    lists.table_of_steps,
    columns.delimited_cells,
    columns.fixed_columns,
    grids.blocks_of_columns,
    lists.flat_list,
)
