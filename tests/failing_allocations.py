"""Run as a program: fails the first, second, third... allocation of one entry point."""

import _testcapi
import gc
import pickle
import sys
import traceback
import tracemalloc
from array import array

import knighttour as kt
from knightcore.backtrack import Population
from knightcore.dispatch import Sampling, TourStream
from knightcore.runtime import Budget
from knighttour._api.problem import as_problem
from knighttour._api.walks import as_request

CORE_ALLOCATORS = ("memory.pyx", "memory_limit.pyx", "lists.pyx")
# Plain Python that makes thousands of allocations for one count. Only some of those are tried.
PLANNING = ("steps.py", "schedule.py", "forecast.py", "cgroups.py", "_pslinux.py")
PLANNING_STRIDE = 13
HOLED = kt.Board(6, 6, [(2, 2), (2, 3)])
PATH_OF_THREE = kt.Board(3, 3, [(0, 1), (0, 2), (1, 0), (1, 1), (2, 1), (2, 2)])
KINGS = kt.Board(3, 5, piece="king")
CLUES = {(0, 0): 3, (2, 2): 11}
DRAWN = as_problem((3, 4), end=(1, 0))
SAVED = pickle.dumps(kt.solve(6))

clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


def proof(*arguments, **constraints):
    try:
        return kt.solve(*arguments, **constraints)
    except kt.NoTourError as error:
        return error.reason


def one_sample():
    request = as_request(6, (0, 0), "clockwise", None, None)
    return Population(request.problem, request.moves, Budget(), 8, 0).sample()


def one_draw():
    """As `sample`, which would first ask the system for its free memory."""
    board, problem = DRAWN
    return next(TourStream(Sampling(problem, 1, 1 << 24, Budget()), RuntimeError, kt.Tour, board))


def views():
    tour = kt.solve((5, 6))
    return tour.path, tour.grid, tour.squares, str(tour), tour[2:9], tour.grid_array.shape


ENTRY_POINTS = {
    "literal": lambda: kt.backtrack((3, 4), prune=False),
    "plain": lambda: kt.backtrack((3, 4), prune=False, batched=False),
    "batches": lambda: kt.backtrack(5, (2, 4), prune=False),
    "estimate": one_sample,
    "ties": lambda: kt.warnsdorff(6, ties="squirrel-cull"),
    "pruned": lambda: kt.backtrack(6, (2, 2)),
    "warnsdorff": lambda: kt.warnsdorff(6),
    "rectangle": lambda: kt.solve((13, 15), (2, 2), seed=1),
    "strip": lambda: kt.solve((4, 45)),
    "holes": lambda: kt.solve(HOLED, closed=False, seed=2),
    "clues": lambda: kt.solve(5, clues=CLUES),
    "make_puzzle": lambda: kt.make_puzzle((3, 4), difficulty="easy", seed=0),
    "keep": lambda: kt.make_puzzle(kt.backtrack((3, 4)), difficulty="easy", keep=[1, 12], seed=0),
    "king": lambda: kt.solve(KINGS, closed=True),
    "leaper": lambda: kt.solve(kt.Board(10, piece="zebra"), closed=True),
    "Hidato": lambda: kt.solve(KINGS, clues={(0, 0): 2, (1, 1): 9}),
    "unreachable": lambda: proof(kt.Board(4, piece="camel")),
    "hint": lambda: kt.hint(kt.Puzzle((3, 4), {(0, 0): 1, (1, 1): 9})),
    "mistake": lambda: kt.hint((3, 4), {(0, 0): 1, (2, 1): 2, (0, 2): 3}),
    "symmetry": lambda: kt.solve(6, closed=True, symmetry="half-turn", using=[((0, 1), (2, 2))]).symmetries,
    "symmetry with clues": lambda: kt.exists(6, closed=True, symmetry="quarter-turn", clues=CLUES),
    "symmetric rectangle": lambda: kt.solve(38, closed=True, symmetry="quarter-turn"),
    "exists": lambda: kt.exists(HOLED, (0, 0)),
    "proof": lambda: proof((3, 7), (1, 3)),
    "tours": lambda: list(kt.tours((3, 4))),
    "cycles": lambda: list(kt.tours((3, 10), closed=True)),
    "tour_batches": lambda: [batch.tolist() for batch in kt.tour_batches((3, 4))],
    "sample": one_draw,
    "count": lambda: kt.count((3, 4), threads=1),
    "count of kings": lambda: kt.count(kt.Board(2, 3, piece="king"), threads=1),
    "count with clues": lambda: kt.count(PATH_OF_THREE, clues={(1, 2): 2}, threads=1),
    "trace": lambda: list(kt.trace((3, 4), method="pruned")),
    "trim": lambda: kt.Board.from_mask([[1, 1, 1]] * 3, trim=True),
    "split": lambda: kt.split((3, 4), parts=3),
    "views": views,
    "verify_all": lambda: kt.verify_all("1 4 7 10\n12 9 2 5\n3 6 11 8"),
    "verify": lambda: kt.verify([[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]),
    "audit": lambda: kt.audit("place 1 0 0\nplace 2 1 2\nplace 2 2 1\n", 4),
    "unpickle": lambda: pickle.loads(SAVED),
}


def attempt(call, number):
    """Fail allocation `number`. Returns the result and None, or None and the file that raised."""
    gc.collect()  # That empties the interpreter's free lists, so a number always means the same allocation.
    # CPython 3.11 crashes in iter(dict.items()) if it cannot allocate a pair, so refill that list.
    pairs = [(index, index) for index in range(150)]
    del pairs
    try:
        _testcapi.set_nomemory(number, number + 1)
        try:
            return call(), None
        finally:
            _testcapi.remove_mem_hooks()
    except (MemoryError, kt.GaveUpError, SystemError, RuntimeError) as error:
        # CPython loses the error that is under way if it cannot allocate that error's traceback.
        if isinstance(error, SystemError) and " without " not in str(error):
            raise
        # That is how open() reports a lock that it cannot allocate.
        if type(error) is RuntimeError and "can't allocate" not in str(error):
            raise
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        return None, frame.f_code.co_filename


def lasting_growth(one_round, allowed, quiet_rounds, most_rounds):
    """The bytes by which traced memory stands above its lowest point in the last `quiet_rounds`.

    The interpreter's own caches grow for a while, and a leak for ever. So this goes on until so many
    rounds in a row stay within `allowed` together. One quiet round proves nothing. Growth counts from
    the lowest point, since a block that is freed late would otherwise make up for a leak.
    """
    sizes = array("q", [0] * most_rounds)  # Keeping a measurement allocates nothing.

    def growth_up_to(last):
        return sizes[last] - min(sizes[last - quiet_rounds : last + 1])

    for last in range(most_rounds):
        one_round()
        clear_caches()  # The cache of attributes keeps their names alive.
        gc.collect()
        sizes[last] = tracemalloc.get_traced_memory()[0]
        if last >= quiet_rounds and growth_up_to(last) <= allowed:
            break
    return growth_up_to(last)


def leak_from(call, number):
    """None if the interpreter's caches shifted the numbers, so that the failure left the core."""
    places = set()
    leak = lasting_growth(lambda: places.add(attempt(call, number)[1] or ""), 0, 4, 30)
    return leak if all(place.endswith(CORE_ALLOCATORS) for place in places) else None


def main(call):
    """Prints how many allocations of the core failed, and the most bytes that one of those leaked.

    CPython leaks a little when some allocations of its own fail, so those are only checked for the result.
    """
    expected = call()
    gc.freeze()
    tracemalloc.start()
    leaks, number, last_failure = [], 0, 0
    while number < last_failure + 100:  # Some allocations may fail harmlessly.
        result, failed_in = attempt(call, number)
        if failed_in is None:
            assert result == expected, f"a wrong result when allocation {number} failed"
        else:
            last_failure = number
            assert call() == expected, f"a wrong result after allocation {number} failed"
            if failed_in.endswith(CORE_ALLOCATORS) and (leak := leak_from(call, number)) is not None:
                leaks.append(leak)
        number += PLANNING_STRIDE if failed_in and failed_in.endswith(PLANNING) else 1
    print(len(leaks), max(leaks))


if __name__ == "__main__":
    main(ENTRY_POINTS[sys.argv[1]])
