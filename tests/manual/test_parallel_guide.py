"""The guide's programs for running one search on many processes, run as a user would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "guide.md"


@pytest.mark.parametrize("library", ["concurrent.futures", "dask.distributed"])
def test_the_example_prints_what_the_guide_says(library, tmp_path):
    pytest.importorskip(library)
    blocks = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    (tmp_path / "sieve.py").write_text(next(block for block in blocks if block.startswith("# sieve.py")))
    program = next(block for block in blocks if f"from {library} import" in block)
    (tmp_path / "main.py").write_text(program)
    result = subprocess.run(
        [sys.executable, "main.py"], cwd=tmp_path, capture_output=True, text=True, timeout=240
    )
    assert result.returncode == 0, result.stderr
    # 6x6 has 5 cycles with quarter-turn symmetry and 17 more with half-turn symmetry, in 2 and 4 forms.
    assert int(result.stdout) == 2 * (5 * 2 + 17 * 4)


@pytest.mark.slow
def test_the_count_on_dask_prints_what_the_page_says(tmp_path):
    pytest.importorskip("dask.distributed")
    blocks = re.findall(r"```python\n(.*?)```", GUIDE.with_name("counting.md").read_text("utf-8"), re.DOTALL)
    program = next(block for block in blocks if "LocalCluster" in block)
    (tmp_path / "main.py").write_text(program)
    printed = subprocess.check_output([sys.executable, "main.py"], cwd=tmp_path, text=True, timeout=240)
    assert program.endswith(f"# {printed}")
