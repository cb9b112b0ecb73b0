"""The iterators under Ctrl-C, and in the hands of several threads."""

import gc
import signal
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import pytest

import knighttour as kt
from operations import hard_clues

needs_timers = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
PACKAGE = str(Path(kt.__file__).parent)
ITERATORS = {
    "tours": lambda: kt.tours((5, 6)),
    "clues": lambda: kt.tours((5, 6), clues={"c3": 10}),
    "batches": lambda: kt.tour_batches((5, 6), size=3),
    "sample": lambda: kt.sample(5, seed=1),
}


@contextmanager
def signals(handler, interval):
    previous = signal.signal(signal.SIGALRM, handler)
    gc.disable()  # Python ignores an interrupt that strikes in a callback of the collector.
    signal.setitimer(signal.ITIMER_REAL, interval, interval)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        gc.enable()
        signal.signal(signal.SIGALRM, previous)


def tally(items):
    rows = (item.tolist() if isinstance(item, memoryview) else [item.indices] for item in items)
    return Counter(tuple(row) for some in rows for row in some)


@pytest.mark.parametrize("name", ITERATORS)
def test_no_bytecode_of_the_package_holds_an_item(name):
    """Python could raise Ctrl-C there."""
    returned = []

    def watch(frame, event, value):
        if event == "return" and frame.f_code.co_filename.startswith(PACKAGE):
            returned.append(value)

    items = ITERATORS[name]()
    sys.setprofile(watch)
    try:
        first = next(items)
    finally:
        sys.setprofile(None)
    assert not any(value is first for value in returned)


@needs_timers
@pytest.mark.parametrize("name", ITERATORS)
def test_interrupts_lose_nothing(name):
    most = 30_000 if name == "sample" else 10**6
    items, found, armed = ITERATORS[name](), [], []

    def interrupt(number, frame):
        if armed:
            armed.clear()
            raise KeyboardInterrupt

    with signals(interrupt, 0.002 if name == "clues" else 0.0002):
        while True:
            # One item in peace, since planning begins again at each interrupt, and might never end.
            found.extend(islice(items, min(1, most - len(found))))
            with suppress(KeyboardInterrupt):
                armed.append(True)
                found.extend(islice(items, most - len(found)))
                armed.clear()
                break
    assert tally(found) == tally(islice(ITERATORS[name](), most))


def during_next(tours, meanwhile):
    """Calls `meanwhile` while this thread is in the middle of `next`, and returns what that returned."""
    results, is_due = [], [True]

    def pause(number, frame):
        if is_due and is_due.pop():
            results.append(meanwhile())
            raise KeyboardInterrupt

    with signals(pause, 0.05), pytest.raises(KeyboardInterrupt):
        next(tours)
    return results[0]


@needs_timers
def test_the_timeout_counts_the_wait_for_another_thread():
    tours = kt.tours(60, clues=hard_clues(), timeout=0.5)

    def wait_in_line():
        waiting = [pool.submit(next, tours) for _ in range(4)]
        return [future.exception(timeout=20) for future in waiting]

    with ThreadPoolExecutor(4) as pool:
        assert [error.limit for error in during_next(tours, wait_in_line)] == ["timeout"] * 4


@needs_timers
def test_a_signal_handler_cannot_use_the_iterator_that_it_interrupted():
    tours = kt.tours(60, clues=hard_clues(), timeout=20)

    def take_one():
        with pytest.raises(RuntimeError, match="signal handler"):
            next(tours)

    during_next(tours, take_one)


@needs_timers
def test_ctrl_c_ends_the_wait_for_another_thread():
    tours, begun = kt.tours(60, clues=hard_clues(), timeout=1.5), threading.Event()

    def hold():
        begun.set()
        next(tours)

    with ThreadPoolExecutor(1) as pool:
        holder = pool.submit(hold)
        begun.wait()
        with pytest.raises(KeyboardInterrupt), signals(signal.default_int_handler, 0.2):
            next(tours)
        assert not holder.done()
        assert isinstance(holder.exception(), kt.GaveUpError)
