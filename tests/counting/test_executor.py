"""Counts whose parts run on an executor."""

import multiprocessing
import os
import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial

import pytest

import knighttour as kt
from knightcore.counting import passes

HOLED = kt.Board(6, 6, [(2, 2), (2, 3)])
QUESTIONS = [
    ((5, 8), {}),
    ((3, 200), {"closed": True}),
    ((5, 6), {"closed": False}),
    ((5, 6), {"clues": {"c3": 10}}),
    ((3, 4), {}),
    (HOLED, {"clues": {"a1": 7}, "avoiding": [("b2", "d1")]}),
    (6, {"closed": True, "distinct": True}),
    (4, {}),
]


class AtOnce(Executor):
    """Runs each part as it comes, through pickles, as another process would."""

    def __init__(self):
        self.results = []

    def submit(self, function):
        self.results.append(pickle.loads(pickle.dumps(function))())
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(self.results[-1])))
        return future


class Stuck(Executor):
    def __init__(self):
        self.futures = []

    def submit(self, function):
        self.futures.append(Future())
        return self.futures[-1]


@pytest.mark.parametrize(("board", "constraints"), QUESTIONS, ids=str)
def test_an_executor_changes_no_count(board, constraints):
    assert kt.count(board, **constraints, executor=AtOnce()) == kt.count(board, **constraints)


def test_a_long_strip_is_not_cut_because_each_part_would_repeat_all_the_work():
    executor = Stuck()
    with pytest.raises(ZeroDivisionError):
        kt.count((6, 40), closed=True, executor=executor, progress=lambda done, total: 1 / 0)
    assert len(executor.futures) == 1


def test_max_memory_holds_for_each_part(monkeypatch):
    monkeypatch.setattr(passes, "LEAST_FOR_PASSES", 0)
    monkeypatch.setattr("knightcore.counting.parts._BYTES_PER_WORD", 0.1)
    executor = AtOnce()
    assert kt.count(6, executor=executor, max_memory=10**6) == 6_637_920
    assert None in [outcome.tours for outcome in executor.results]


def test_a_timeout_cancels_the_parts_that_wait():
    executor = Stuck()
    with pytest.raises(kt.GaveUpError) as caught:
        kt.count(6, executor=executor, timeout=1)
    assert caught.value.limit == "timeout"
    assert {future.cancelled() for future in executor.futures} == {True}


def test_the_error_of_a_part_is_raised():
    class Broken(Executor):
        def submit(self, function):
            future = Future()
            future.set_exception(ConnectionError("the worker has gone"))
            return future

    with pytest.raises(ConnectionError, match="has gone"):
        kt.count(6, executor=Broken())


@pytest.mark.parametrize("executor", [4, "dask", ProcessPoolExecutor])
def test_what_is_no_executor(executor):
    with pytest.raises(TypeError, match=r"executor.*get_executor"):
        kt.count(5, executor=executor)


def test_on_fresh_processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert kt.count(6, executor=pool) == 6_637_920


class Through(Executor):
    """Passes each part to another executor, as `change` makes it."""

    def __init__(self, executor, change):
        self.executor, self.change = executor, change

    def submit(self, function):
        return self.executor.submit(self.change(function))


def test_a_dead_process_of_a_pool_ends_the_count():
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with pool, pytest.raises(BrokenProcessPool):
        kt.count(6, executor=Through(pool, lambda part: partial(os._exit, 1)), timeout=60)


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    on_loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def test_on_a_dask_cluster(client):
    from distributed import get_task_stream

    calls = []
    with get_task_stream(client) as stream:
        executor = client.get_executor()
        assert kt.count(6, executor=executor, progress=lambda *call: calls.append(call)) == 6_637_920
        assert kt.count((5, 6), clues={"c3": 10}, executor=executor) == kt.count((5, 6), clues={"c3": 10})
    assert len(stream.data) > 2
    assert calls == sorted(calls)


def test_interrupting_a_count_on_dask_spares_an_equal_one(client):
    from distributed import Event

    gate = Event()
    busy = [client.submit(gate.wait, 60, pure=False, workers=[worker]) for worker in client.nthreads()]
    count = partial(kt.count, 6, executor=client.get_executor(), max_memory=1 << 28)

    def interrupt(done, total):
        raise KeyboardInterrupt

    def start_and_stop_another(done, total):
        if not gate.is_set():
            with suppress(KeyboardInterrupt):
                count(progress=interrupt)
            gate.set()

    assert count(progress=start_and_stop_another) == 6_637_920
    assert all(client.gather(busy))


def test_a_count_on_dask_outlives_a_worker(client, tmp_path):
    def die_once(part):
        with suppress(FileExistsError):
            (tmp_path / "died").touch(exist_ok=False)
            os._exit(1)
        return part()

    executor = Through(client.get_executor(), lambda part: partial(die_once, part))
    assert kt.count(6, executor=executor, timeout=120) == 6_637_920
    assert (tmp_path / "died").exists()
