"""The literal search as it runs on a processor with no vector instructions."""

from knightcore.backtrack import literal
from knightcore.runtime import Budget
from knighttour._api.walks import as_request, run_walk
from knighttour._validate.arguments import as_limit


def portable_literal(board, start=(0, 0), *, order="down-first", closed=None, max_placements=None):
    def search(request, limit):
        return literal(request.problem, request.moves, Budget(), limit, portable=True)

    request = as_request(board, start, order, closed, None)
    return run_walk(search, request, as_limit(max_placements, "max_placements", 1))
