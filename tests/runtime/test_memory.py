"""Failed allocations, leaks, and requests at the limits of size."""

import contextlib
import os
import subprocess
import sys
import sysconfig
import tracemalloc
from itertools import cycle
from pathlib import Path

import pytest

import knighttour as kt
from judge import assert_tour
from knightcore.convert import first_bad_step
from operations import LONG_OPERATIONS, prepare

pytest.importorskip("_testcapi", reason="this Python lacks the module that makes allocations fail")

import failing_allocations

UNDER_SANITIZER = "asan" in os.environ.get("LD_PRELOAD", "")
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))


def run_python(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


FAILURES_IN_PLAIN_PYTHON = """
import _testcapi, gc
def work():
    return [*(letter for letter in "ab")]
for number in 20 * list(range(12)):
    gc.collect()
    try:
        _testcapi.set_nomemory(number, number + 1)
        try:
            work()
        finally:
            _testcapi.remove_mem_hooks()
    except MemoryError:
        pass
    work()
"""


@pytest.fixture(scope="module")
def _sturdy_interpreter():
    if FREE_THREADED:
        pytest.skip("free-threaded CPython 3.14 itself corrupts its heap in PyList_New")
    probe = subprocess.run([sys.executable, "-c", FAILURES_IN_PLAIN_PYTHON], capture_output=True, timeout=60)
    if probe.returncode < 0:
        pytest.skip("this Python itself crashes when an allocation fails, with no knighttour loaded")


@pytest.mark.usefixtures("_sturdy_interpreter")
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.slow) if name == "sample" else name  # Its plan makes thousands.
        for name in failing_allocations.ENTRY_POINTS
    ],
)
def test_each_allocation_may_fail(name):
    failures, leaked = map(int, run_python(Path(failing_allocations.__file__), name))
    assert failures >= 1
    assert leaked <= 0


PLANTED_LEAK = """
import itertools, sys
sys.path.insert(0, sys.argv[1])
import failing_allocations
kept, leaks = None, itertools.cycle([True, True, False])
def leaky():
    global kept
    try:
        return failing_allocations.ENTRY_POINTS["literal"]()
    except MemoryError:
        if next(leaks):
            kept = (kept,)
        raise
failing_allocations.main(leaky)
"""


@pytest.mark.usefixtures("_sturdy_interpreter")
def test_a_small_leak_with_quiet_rounds_is_found():
    _, leaked = map(int, run_python("-c", PLANTED_LEAK, Path(failing_allocations.__file__).parent))
    assert leaked > 0


def leaks(call, repeats, allowed):
    """The core allocates through Python, so tracemalloc sees all that it holds."""

    def one_round():
        for _ in range(repeats):
            call()

    tracemalloc.start()
    try:
        return failing_allocations.lasting_growth(one_round, allowed, 3, 10) > allowed
    finally:
        tracemalloc.stop()


def test_an_iterator_that_is_kept_now_and_then_is_found():
    kept, keeps = [], cycle([True, False, False])

    def leaky():
        tours = kt.tours(10)
        next(tours)
        if next(keeps):
            kept.append(tours)

    assert leaks(leaky, 1, 4000)


def test_repeated_calls_and_abandoned_iterators_leak_nothing():
    def everything():
        for call in failing_allocations.ENTRY_POINTS.values():
            call()
        next(kt.tours(10))
        next(kt.tours(5, clues=failing_allocations.CLUES))

    assert not leaks(everything, 20, 4000)


@pytest.mark.parametrize("name", LONG_OPERATIONS)
def test_stopped_operations_leak_nothing(name):
    def stopped():
        with contextlib.suppress(kt.GaveUpError):
            LONG_OPERATIONS[name](0.02)

    prepare()
    assert not leaks(stopped, 2, 20_000)


@pytest.mark.parametrize("megabytes", [12, 25, 40, 60])
def test_memory_may_run_out_on_any_thread(megabytes):
    def starved():
        with pytest.raises(kt.GaveUpError, match="max_memory"):
            kt.count((7, 8), closed=True, threads=3, max_memory=megabytes << 20)

    assert not leaks(starved, 1, 20_000)


UNDER_A_CAP = """
import resource
import knighttour as kt
from knighttour import baseline
resource.setrlimit(resource.RLIMIT_AS, (1 << 29, 1 << 29))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
try:
    print({})
except (MemoryError, kt.KnightTourError, ValueError) as error:
    print(type(error).__name__)
print(len(kt.solve(8)))
"""


@pytest.mark.skipif(sys.platform != "linux" or UNDER_SANITIZER, reason="needs a limit on address space")
@pytest.mark.skipif(FREE_THREADED, reason="this Python starts with more address space than the cap")
@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("kt.solve(46_340)", "MemoryError"),
        ("kt.solve(46_341)", "ValueError"),
        ("kt.exists((1, 2**31 - 1))", "False"),
        ("kt.solve((2**31 - 1, 1), (2**31 - 2, 0))", "NoTourError"),
        ("kt.backtrack((1, 2**31 - 1), prune=False)", "MemoryError"),
        ("kt.backtrack(46_340)", "MemoryError"),
        ("baseline.backtrack(46_340)", "MemoryError"),
        ("kt.warnsdorff((3, 715_827_882))", "MemoryError"),
        ("kt.solve(46_340, clues={'a1': 2_000_000_000, 'b1': 9})", "MemoryError"),
        ("kt.Board(46_340, holes=['a1'])", "MemoryError"),
        ("kt.solve(4000).path", "MemoryError"),
        ("kt.solve(6000).grid", "MemoryError"),
        ("next(kt.tours(46_340))", "MemoryError"),
        ("kt.split(46_340, parts=2)", "MemoryError"),
        ("kt.count((3, 715_827_882))", "GaveUpError"),
        ("kt.count((8, 20), closed=True)", "GaveUpError"),
        ("kt.count((6, 8), closed=True, directed=False, threads=200)", "55488142"),
    ],
)
def test_extremes_under_a_cap(call, expected):
    outcome, afterwards = run_python("-c", UNDER_A_CAP.format(call))
    assert outcome == expected
    assert afterwards == "64"


def test_squares_near_the_largest_number():
    last = (46_339, 46_339)
    assert kt.exists(46_340, last, end=(46_337, 46_338), closed=True)
    assert not kt.exists(46_340, last, end=(0, 1), closed=True)
    with pytest.raises(kt.NoTourError, match=r"bpnh1 \(46339, 46339\) at step 2147395600"):
        kt.solve(46_340, end=last, clues={(0, 1): 46_340**2 - 1})


def test_a_sparse_board_at_the_far_end_of_a_long_one():
    cols = 70_000
    holes = [(row, col) for row in range(3) for col in range(cols - 4)]
    board = kt.Board(3, cols, holes)
    for search in (kt.solve, kt.backtrack, kt.warnsdorff):
        assert_tour(search(board, (0, cols - 1)), 3, cols, holes)
    assert kt.count(board) == 16


@pytest.mark.slow
@pytest.mark.parametrize("size", [(46_340, 46_340), (715_827_882, 3)], ids=str)
def test_the_largest_tours(size):
    """Needs 11 GB. The compiled check is used here, as the judge would need far more."""
    start = (size[0] - 1, size[1] - 1)
    tour = kt.solve(size, start)
    assert (len(tour), tour[0]) == (size[0] * size[1], start)
    assert first_bad_step(tour.board._core, tour._data) == -1
