"""The limits of a Linux container, which psutil does not report.

The files are those of the kernel's admin guide, "Control Group v2" and "Control Groups version 1". A group
is bound by its own limits and by those of every group above it.
"""

import math
import os
from collections.abc import Iterator

MEMBERSHIP = "/proc/self/cgroup"
MOUNT = "/sys/fs/cgroup"

# The file of a limit, the file of the usage, and the line of memory.stat with the cache that can be dropped.
_MEMORY_FILES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.high", "memory.current", "inactive_file"),  # Past this one, the group all but stops.
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),  # Version 1.
)


def memory_rooms() -> Iterator[int]:
    """The bytes that are left under each limit."""
    for folder in _folders("memory"):
        for limit_file, usage_file, cache_line in _MEMORY_FILES:
            limit = _read(f"{folder}/{limit_file}").strip()
            if limit.isdigit():
                used = int(_read(f"{folder}/{usage_file}") or 0)
                statistics = dict(line.split() for line in _read(f"{folder}/memory.stat").splitlines())
                yield int(limit) - used + int(statistics.get(cache_line, 0))


def core_quotas() -> Iterator[int]:
    """The cores that each quota pays for, rounded up."""
    for folder in _folders("cpu"):
        version_1 = _read(f"{folder}/cpu.cfs_quota_us") + _read(f"{folder}/cpu.cfs_period_us")
        words = (_read(f"{folder}/cpu.max") or version_1).split()
        if words and words[0].isdigit():  # "max" and -1 mean no quota.
            quota, period = map(int, words)
            yield math.ceil(quota / period)


def _folders(controller: str) -> Iterator[str]:
    """Those of this process's groups, up to the top. A container may see only the top one."""
    for line in _read(MEMBERSHIP).split("\n")[:-1]:
        _, controllers, group = line.split(":", 2)  # The group's own name may have colons.
        if not controllers or controller in controllers.split(","):
            folder = f"{MOUNT}/{controller}" if controllers else MOUNT
            yield folder
            for name in filter(None, group.split("/")):
                folder += f"/{name}"
                yield folder


def _read(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
