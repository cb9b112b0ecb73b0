"""How much memory and how many cores this process may use."""

import os
import sys

_CGROUP_FILES = (
    ("/sys/fs/cgroup{}", "memory.max", "memory.current", "inactive_file"),
    ("/sys/fs/cgroup/memory{}", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)


def _words(path: str) -> list[str]:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read().decode(errors="replace").split()
    except OSError:
        return []


def _number(path: str, label: str | None = None) -> int | None:
    """The number that follows `label` in a file of the kernel's, or the file's first number."""
    words = _words(path)
    if label is not None:
        words = words[words.index(label) + 1 :] if label in words else []
    return int(words[0]) if words and words[0].isdigit() else None


def _own_cgroups() -> set[str]:
    """The control groups of this process and all above them, each of which may set a limit."""
    groups = {""}
    for line in _words("/proc/self/cgroup"):
        group = line.rpartition(":")[2].rstrip("/")
        while group:
            groups.add(group)
            group = group.rpartition("/")[0]
    return groups


def _room_in_cgroups() -> list[int]:
    rooms = []
    for group in _own_cgroups():
        for pattern, limit_file, usage_file, reclaimable in _CGROUP_FILES:
            folder = pattern.format(group)
            limit = _number(f"{folder}/{limit_file}")
            if limit is not None:
                used = _number(f"{folder}/{usage_file}") or 0
                rooms.append(limit - used + (_number(f"{folder}/memory.stat", reclaimable) or 0))
    return rooms


def _room_in_address_space() -> list[int]:
    import resource

    limit = resource.getrlimit(resource.RLIMIT_AS)[0]
    if limit == resource.RLIM_INFINITY:
        return []
    return [limit - 1024 * (_number("/proc/self/status", "VmSize:") or 0)]


def free_memory() -> int:
    """The bytes that this process can still take without being killed, as far as the system tells."""
    if sys.platform == "win32":
        return sys.maxsize  # Windows refuses an allocation that it cannot back.
    available = _number("/proc/meminfo", "MemAvailable:")
    if available is None:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    return max(0, min(1024 * available, *_room_in_cgroups(), *_room_in_address_space(), sys.maxsize))


def usable_cores() -> int:
    """The cores that this process may run on, less those that a container's quota takes away."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota = _words("/sys/fs/cgroup/cpu.max")
    if len(quota) == 2 and quota[0].isdigit():
        cores = min(cores, -(-int(quota[0]) // int(quota[1])))
    return max(1, cores)
