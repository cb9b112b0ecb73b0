"""The peak memory of one piece of work, in a process that does nothing else."""

import subprocess
import sys

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

# Not ru_maxrss, which starts at the peak of the parent.
PROGRAM = """
import itertools, knighttour as kt
print({}, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def value_and_peak(expression):
    """The expression's value, an integer, and the most bytes that were resident."""
    value, kibibytes = subprocess.check_output([sys.executable, "-c", PROGRAM.format(expression)]).split()
    return int(value), int(kibibytes) * 1024
