"""The manual's programs for running one search on many processes, run as a user would."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def programs_in(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("library", ["concurrent.futures", "dask.distributed"])
def test_the_sieve_prints_what_the_page_says(library, tmp_path):
    pytest.importorskip(library)
    blocks = programs_in("listing.md")
    (tmp_path / "sieve.py").write_text(next(block for block in blocks if block.startswith("# sieve.py")))
    program = next(block for block in blocks if f"from {library} import" in block)
    (tmp_path / "main.py").write_text(program)
    result = subprocess.run(
        [sys.executable, "main.py"], cwd=tmp_path, capture_output=True, text=True, timeout=240
    )
    assert result.returncode == 0, result.stderr
    # 6x6 has 5 cycles with quarter-turn symmetry and 17 more with half-turn symmetry, in 2 and 4 forms.
    assert int(result.stdout) == 2 * (5 * 2 + 17 * 4)
    assert program.endswith(f"# {result.stdout}")


@pytest.mark.slow
def test_the_count_on_dask_prints_what_the_page_says(tmp_path):
    pytest.importorskip("dask.distributed")
    program = next(block for block in programs_in("counting.md") if "LocalCluster" in block)
    (tmp_path / "main.py").write_text(program)
    printed = subprocess.check_output([sys.executable, "main.py"], cwd=tmp_path, text=True, timeout=240)
    assert program.endswith(f"# {printed}")
