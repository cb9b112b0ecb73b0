"""The literal search as it runs on a processor with narrower vectors than this one, or with none."""

from knightcore.backtrack import VECTOR_BITS, literal
from knightcore.runtime import Budget
from knighttour._api.walks import as_request, run_walk
from knighttour._validate.arguments import as_limit

# The widths that this processor can run, in bits. 128 is SSSE3 or NEON, and 0 is the portable code.
WIDTHS = [bits for bits in (0, 128, 256, 512) if bits <= VECTOR_BITS]


def literal_with(
    bits, board, start=(0, 0), *, order="down-first", closed=None, max_placements=None, threads=1
):
    def search(request, limit):
        return literal(request.problem, request.moves, Budget(), limit, threads=threads, max_bits=bits)

    request = as_request(board, start, order, closed, None)
    return run_walk(search, request, as_limit(max_placements, "max_placements", 1))
