"""How much memory and how many cores this process may use."""

import os
import sys

from knightcore.runtime import cgroups


def free_memory() -> int:
    """The bytes that this process can still take without being killed, as far as the system tells."""
    if sys.platform == "emscripten":
        return sys.maxsize  # psutil does not run in a browser, where an allocation simply fails.
    import psutil

    rooms = [psutil.virtual_memory().available, sys.maxsize]
    if sys.platform == "linux":
        rooms += cgroups.memory_rooms()
        process = psutil.Process()
        address_space, _ = process.rlimit(psutil.RLIMIT_AS)
        if address_space != psutil.RLIM_INFINITY:
            rooms.append(address_space - process.memory_info().vms)
    return max(0, min(rooms))


def usable_cores() -> int:
    """The cores that this process may run on, less those that a container's quota takes away."""
    if sys.platform == "linux":
        return min([len(os.sched_getaffinity(0)), *cgroups.core_quotas()])
    return os.cpu_count() or 1


def within_free_memory(size: int) -> int:
    """As much of `size` as leaves the system a tenth of what is free."""
    return min(size, free_memory() // 10 * 9)
