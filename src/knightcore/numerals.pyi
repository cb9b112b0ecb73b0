def print_cells(
    grid: bytes,
    start: int,
    stop: int,
    cols: int,
    first: int,
    width: int,
    hole: bytes,
    comma: bytes,
    newline: bytes,
) -> str: ...
def print_names(path: bytes, start: int, stop: int, rows: int, cols: int) -> str: ...
