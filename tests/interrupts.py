"""Ctrl-C for tests."""

import gc
import signal

import pytest


def interrupted(operation, delay):
    """Run Ctrl-C's handler after `delay` seconds of processor time. Returns the files of the traceback."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("needs interval timers")
    previous = signal.signal(signal.SIGPROF, signal.default_int_handler)
    gc.disable()  # Python ignores an interrupt that strikes in a callback of the collector.
    signal.setitimer(signal.ITIMER_PROF, delay)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            operation()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        gc.enable()
        signal.signal(signal.SIGPROF, previous)
    return [str(entry.path) for entry in caught.traceback]


def heed_signals():
    """A background job ignores SIGINT, and nohup ignores SIGHUP. Their children inherit that."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
