"""Every long operation stops for its timeout and for Ctrl-C, and leaves no thread behind."""

import signal
import threading

import pytest

import knighttour as kt
from operations import LONG_OPERATIONS, prepare

each_operation = pytest.mark.parametrize("name", LONG_OPERATIONS)


@pytest.fixture(autouse=True)
def _no_thread_is_left():
    prepare()
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before
    assert kt.count(5) == 1728


def interrupted(operation, delay):
    """Where Ctrl-C was noticed: the files of the traceback."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(delay, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            operation()
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, previous)
    return [str(entry.path) for entry in caught.traceback]


@each_operation
def test_timeout(name):
    with pytest.raises(kt.GaveUpError) as caught:
        LONG_OPERATIONS[name](0.02 if name == "construction" else 0.15)
    assert caught.value.limit == "timeout"


@each_operation
def test_ctrl_c(name):
    files = interrupted(lambda: LONG_OPERATIONS[name](60), 0.02 if name == "construction" else 0.15)
    # Had the operation ignored the signal, Python would have raised it only after the core returned.
    assert any(file.endswith((".pyx", "_pure.py")) for file in files)


def test_an_interrupted_iterator_carries_on():
    tours, found = kt.tours((6, 7), closed=True, prefix=["a1", "b3", "a5", "c6"]), []
    expected = kt.count((6, 7), closed=True, prefix=["a1", "b3", "a5", "c6"])
    interrupted(lambda: found.extend(tours) or threading.Event().wait(10), 0.01)
    found.extend(tours)
    # Ctrl-C may strike between making a tour and handing it over, as with any iterator.
    assert expected - 1 <= len(found) == len(set(found)) <= expected
