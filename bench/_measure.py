"""What the benchmarks share. Goals are ratios to a baseline taken in the same run, so they hold on any machine."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

EIGHTPLUS = str(Path(sys.executable).with_name("eightplus"))

# A child's peak starts from its parent's size on Linux, so the parent is an interpreter that has loaded nothing.
_PEAK = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def machine() -> str:
    return f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores"


def process(*command: str) -> Callable[[], object]:
    """A job that runs the command in a fresh process, with bytecode cached as in any installed copy."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)


def median_seconds(jobs: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """Each job's median time, after a warm-up. The jobs take turns, so that a busy spell slows them all alike."""
    for job in jobs:
        job()
    timings: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, times in zip(jobs, timings, strict=True):
            start = time.perf_counter()
            job()
            times.append(time.perf_counter() - start)
    return [statistics.median(times) for times in timings]


def peak_megabytes(*command: str) -> float:
    """The most resident memory that the command held."""
    peak = int(subprocess.run([sys.executable, "-S", "-c", _PEAK, *command], check=True, stdout=subprocess.PIPE).stdout)
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def report(label: str, figure: str, goal: str, met: bool) -> bool:
    print(f"  {label}: {figure} (goal: {goal}, {'met' if met else 'MISSED'})")
    return met
