"""The literal search as it runs on a processor with narrower vectors than this one, or with none."""

from knightcore.backtrack import literal
from knightcore.runtime import Budget
from knighttour._api.walks import as_request, run_walk
from knighttour._validate.arguments import as_limit

LANES = {"portable": 1, "AVX2": 8, "AVX-512": 16}


def literal_with(lanes, board, start=(0, 0), *, order="down-first", closed=None, max_placements=None):
    def search(request, limit):
        return literal(request.problem, request.moves, Budget(), limit, max_lanes=lanes)

    request = as_request(board, start, order, closed, None)
    return run_walk(search, request, as_limit(max_placements, "max_placements", 1))
