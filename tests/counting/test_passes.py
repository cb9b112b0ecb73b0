"""Counts that are cut into parts, and the limit on memory."""

import os
import random
import re
import subprocess
import sys

import pytest

import knighttour as kt
from knightcore.counting import passes

MB = 10**6


@pytest.fixture
def outcomes(monkeypatch):
    """Those of all passes. Small boards get passes too."""
    seen = []
    run_pass = passes.run_pass

    def watched(task, shares, workers):
        held = workers.memory.used
        seen.append(run_pass(task, shares, workers))
        assert workers.memory.used == held
        return seen[-1]

    monkeypatch.setattr(passes, "run_pass", watched)
    monkeypatch.setattr(passes, "LEAST_FOR_PASSES", 0)
    return seen


def a_holed_board(seed):
    return kt.Board(7, 7, kt.solve(7, seed=seed).path[35:])


@pytest.mark.parametrize(
    ("board", "constraints"),
    [
        ((5, 6), {}),
        ((5, 7), {}),
        ((3, 40), {}),
        ((6, 6), {"closed": True}),
        ((6, 7), {"closed": True, "using": [("c3", "d5")], "avoiding": [("b2", "c4")]}),
        ((5, 8), {"start": "a1"}),
        ((5, 8), {"start": "b1", "end": "h2"}),
        ((5, 8), {"start": "a1", "closed": False}),
        ((6, 8), {"closed": True, "symmetry": "half-turn"}),
        ((7, 6), {"closed": True, "symmetry": "mirror-left-right"}),
        ((5, 9), {"symmetry": "half-turn"}),
        (a_holed_board(1), {}),
        (a_holed_board(2), {}),
    ],
    ids=str,
)
def test_the_parts_add_up_to_the_whole(board, constraints, outcomes, monkeypatch):
    whole = kt.count(board, **constraints)
    passes_for_the_whole = len(outcomes)
    draw = random.Random(0)

    def cut_at_random(self, part):
        return part.divide(self._check) if not part.cuts or draw.random() < 1 / len(part.cuts) ** 1.2 else []

    monkeypatch.setattr(passes._Passes, "_cut_to_fit", cut_at_random)
    assert kt.count(board, **constraints) == whole > 0
    assert len(outcomes) > 2 * passes_for_the_whole


def test_a_count_that_does_not_fit_runs_in_passes_with_steady_progress(outcomes):
    calls = []
    total = kt.count(6, max_memory=2 * MB, progress=lambda *call: calls.append(call))
    assert total == 6_637_920
    assert len(outcomes) > 3
    assert calls == sorted(calls)
    assert [done == total for done, total in calls] == [False] * (len(calls) - 1) + [True]


def test_a_pass_that_runs_out_of_memory_is_cut_and_begun_again(outcomes, monkeypatch):
    monkeypatch.setattr("knightcore.counting.parts._BYTES_PER_WORD", 0.1)
    assert kt.count(6, max_memory=2 * MB) == 6_637_920
    assert outcomes[0].tours is None


@pytest.mark.parametrize(
    ("board", "constraints", "memory", "words"),
    [
        (8, {}, 255 * MB, "passes need at least 256 MB"),
        (8, {"start": "a1", "end": "h1"}, 200 * MB, "passes need at least 256 MB"),
        ((8, 30), {}, 300 * MB, "more than a day"),
        ((7, 40), {"closed": True}, 300 * MB, "more than a day"),
    ],
)
def test_what_passes_cannot_do_is_refused_before_any_pass(board, constraints, memory, words, monkeypatch):
    monkeypatch.setattr(passes, "run_pass", None)
    with pytest.raises(kt.GaveUpError, match=words) as caught:
        kt.count(board, **constraints, max_memory=memory, threads=2)
    assert caught.value.limit == "max_memory"


@pytest.mark.parametrize(
    ("board", "constraints"),
    [((6, 10), {"closed": True}), ((5, 14), {}), ((6, 8), {"start": "a1", "end": "d5"})],
    ids=str,
)
def test_the_estimate_in_the_message_is_about_what_it_takes(board, constraints):
    with pytest.raises(kt.GaveUpError) as caught:
        kt.count(board, **constraints, max_memory=MB // 4)
    estimate = float(re.search(r"roughly ([\d.]+) MB", str(caught.value))[1]) * MB
    assert kt.count(board, **constraints, max_memory=int(2 * estimate), threads=1) > 0
    with pytest.raises(kt.GaveUpError):
        kt.count(board, **constraints, max_memory=int(estimate / 2), threads=1)


RESIDENT = """
import re, knighttour as kt
from knightcore.counting import passes

def resident(field):
    return 1024 * int(re.search(field + r":\\s*(\\d+)", open("/proc/self/status").read())[1])

passes.LEAST_FOR_PASSES = 0
kt.count((5, 6))
print(resident("VmRSS"), kt.count({}, max_memory={}, threads=2), resident("VmHWM"))
"""


@pytest.mark.skipif(
    sys.platform != "linux" or "asan" in os.environ.get("LD_PRELOAD", ""), reason="reads Linux's own figures"
)
@pytest.mark.parametrize(
    ("arguments", "memory", "expected"),
    [
        ("(7, 8), closed=True", 50 * MB, 2 * 34_524_432_316),
        pytest.param("8, closed=True", 256 * MB, 2 * 13_267_364_410_532, marks=pytest.mark.slow),
    ],
)
def test_max_memory_holds_for_resident_memory(arguments, memory, expected):
    program = RESIDENT.format(arguments, memory)
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    before, total, peak = map(int, result.stdout.split())
    assert total == expected
    assert memory / 4 < peak - before < memory
    assert peak < memory or memory < 256 * MB  # From there on, the limit has room for Python itself.


def test_the_estimate_for_the_chessboard():
    """The measured layers of its passes put one pass at about 18 GB."""
    with pytest.raises(kt.GaveUpError, match=r"roughly (1[5-9]|2[0-3]) GB"):
        kt.count(8, max_memory=100 * MB)
