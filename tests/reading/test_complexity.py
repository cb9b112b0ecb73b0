"""The readers stay plain to read."""

from pathlib import Path

from radon.complexity import cc_visit

import knighttour

MOST_COMPLEXITY = 10


def test_no_function_has_many_branches():
    files = list((Path(knighttour.__file__).parent / "_reading").rglob("*.py"))
    blocks = [(file.name, block) for file in files for block in cc_visit(file.read_text("utf-8"))]
    assert len(blocks) > 100
    assert [(name, block.name) for name, block in blocks if block.complexity > MOST_COMPLEXITY] == []
