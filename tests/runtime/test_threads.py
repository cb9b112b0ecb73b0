"""Calls from several threads."""

import sys
import sysconfig
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import knighttour as kt
from operations import LONG_OPERATIONS, prepare
from strategies import clues_from_a_tour


def test_parallel_calls_agree_with_serial_ones():
    board, shared = kt.Board(20, 20, [(5, 5), (5, 6)]), kt.solve(300)
    calls = [
        lambda n: kt.backtrack(5, (n % 5, n % 5), prune=False),
        lambda n: kt.backtrack(12, divmod(n, 12)),
        lambda n: kt.solve((6 + n % 6, 8), divmod(n, 8)),
        lambda n: kt.solve(100 + n, seed=n),
        lambda n: kt.solve(board, seed=n),
        lambda n: kt.solve(8, clues=clues_from_a_tour(8, 5, n)),
        lambda n: kt.count((3, 10 + n)),
        lambda n: shared.grid[n],
    ]
    work = [(call, n) for n in range(24) for call in calls]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda item: item[0](item[1]), work)) == [call(n) for call, n in work]


@pytest.mark.parametrize("name", ["literal search", "Warnsdorff", "pruned search", "clues", "listing"])
def test_searches_release_the_gil(name):
    """A search that kept the GIL would be over before this thread could look."""
    prepare()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(LONG_OPERATIONS[name], 0.6)
        for _ in range(5):
            time.sleep(0.01)
        assert not search.done()
        assert isinstance(search.exception(), kt.GaveUpError)


@pytest.mark.skipif(sysconfig.get_config_var("Py_GIL_DISABLED") == 1, reason="this Python has no GIL")
@pytest.mark.parametrize("call", [kt.count, lambda board: next(kt.sample(board))], ids=["count", "sample"])
def test_other_threads_run_while_a_long_strip_is_handed_to_the_planner(call):
    """That compiled loop needs the GIL. This thread must get to see the graph half built."""

    def watch(frame, event, argument):
        if event == "call" and frame.f_code.co_name in ("whole_count", "best_order"):
            raise InterruptedError

    def plan():
        sys.setprofile(watch)
        try:
            call((3, 100_000))
        finally:
            sys.setprofile(None)

    blocks = []
    with ThreadPoolExecutor(1) as pool:
        planning = pool.submit(plan)
        while not planning.done():
            blocks.append(sys.getallocatedblocks())
            time.sleep(0.001)
    assert isinstance(planning.exception(), InterruptedError)
    if not blocks[0]:
        pytest.skip("this Python does not count its blocks")
    low, high = min(blocks), max(blocks)
    assert any(0.1 < (count - low) / (high - low) < 0.9 for count in blocks)


def test_threads_can_share_one_iterator():
    tours, start = kt.tours(6, closed=True), threading.Barrier(4)

    def drain(_):
        start.wait()
        return list(tours)

    with ThreadPoolExecutor(4) as pool:
        found = [tour for share in pool.map(drain, range(4)) for tour in share]
    assert len(found) == 19724
    assert set(found) == set(kt.tours(6, closed=True))
