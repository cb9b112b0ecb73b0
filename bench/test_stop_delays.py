"""How long after its timeout each long operation stops. Ctrl-C is noticed at the same places."""

import time

import pytest

import knighttour as kt
from operations import LONG_OPERATIONS, prepare


@pytest.mark.parametrize("name", LONG_OPERATIONS)
def test_delay_after_a_timeout(race, name):
    def longest_delay():
        delays = []
        for timeout in (0.01, 0.04, 0.1) if name == "construction" else (0.03, 0.15, 0.4):
            began = time.perf_counter()
            with pytest.raises(kt.GaveUpError):
                LONG_OPERATIONS[name](timeout)
            delays.append(time.perf_counter() - began - timeout)
        return max(delays)

    prepare()
    race.note(
        f"stops at most {race(f'stopping: {name}', 'three timeouts', longest_delay, 1) * 1000:.1f} ms late"
    )
