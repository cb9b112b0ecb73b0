"""What small programs in C, C++, Java and Python printed for 5x5: tours, stuck walks and wrong moves.

A model wrote the programs in the manner of students. `walk` is the one that each made, as row * 5 + col.
"""

import json
from pathlib import Path

import pytest

import knighttour as kt

CASES = [json.loads(line) for line in Path(__file__).with_name("homework.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['program']}-{case['fault']}")
def test_the_verdict_is_that_on_the_walk(case):
    walk = [divmod(index, 5) for index in case["walk"]]
    if case["fault"] is None:
        assert kt.verify(case["text"], 5, start=walk[0]).path == walk
        return
    with pytest.raises(kt.InvalidTourError) as caught:
        kt.verify(case["text"], 5, start=walk[0])
    assert (caught.value.fault, caught.value.path) == (case["fault"], walk)
