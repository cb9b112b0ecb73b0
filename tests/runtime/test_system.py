"""Free memory and usable cores, with the files that a container's kernel shows."""

import sys
from types import SimpleNamespace

import psutil
import pytest

import knighttour as kt
from knightcore.runtime import cgroups, system

MB = 1 << 20
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has control groups")


@pytest.fixture
def container(tmp_path, monkeypatch):
    def set_up(membership, files):
        for name, content in {"membership": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{content}\n")
        monkeypatch.setattr(cgroups, "MEMBERSHIP", str(tmp_path / "membership"))
        monkeypatch.setattr(cgroups, "MOUNT", str(tmp_path))

    return set_up


@on_linux
@pytest.mark.parametrize("group", ["plain", "slice:containerd:4f2", "with a space"])
@pytest.mark.parametrize("limit_file", ["memory.max", "memory.high"])
def test_the_tightest_limit_on_the_way_up_counts(container, group, limit_file):
    files = {
        f"{group}/{limit_file}": 100 * MB,
        f"{group}/memory.current": 70 * MB,
        f"{group}/memory.stat": f"anon 5\ninactive_file {10 * MB}",
        f"{group}/inner/memory.max": "max",
        f"{group}/inner/memory.high": 90 * MB,
        f"{group}/inner/memory.current": MB,
        "elsewhere/memory.max": MB,
    }
    container(f"0::/{group}/inner", files)
    assert system.free_memory() == 40 * MB


@on_linux
def test_version_1_where_only_the_top_is_mounted(container):
    files = {
        "memory/memory.limit_in_bytes": 50 * MB,
        "memory/memory.usage_in_bytes": 20 * MB,
        "cpu/cpu.cfs_quota_us": 50_000,
        "cpu/cpu.cfs_period_us": 100_000,
    }
    container("5:memory:/docker/4f2\n3:cpu,cpuacct:/docker/4f2\n1:name=systemd:/", files)
    assert (system.free_memory(), system.usable_cores()) == (30 * MB, 1)


@on_linux
def test_nested_quotas(container, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda process: range(16))
    container(
        "0::/a/b/c",
        {"a/cpu.max": "800000 100000", "a/b/cpu.max": "250000 100000", "a/b/c/cpu.max": "max 100000"},
    )
    assert system.usable_cores() == 3


def test_a_request_past_the_free_memory_is_refused(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=80 * MB))
    with pytest.raises(MemoryError, match="80 MiB are free"):
        kt.solve(10_000)
