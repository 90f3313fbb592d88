"""Runs a command and says what it cost."""
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

Command = Sequence[Union[str, Path]]

KIB_PER_MB = 1e6 / 1024


class Failed(Exception):
    """A command did not do the work that it was to be timed on."""


@dataclass
class Cost:
    wall: float  # Seconds.
    cpu: float  # Seconds, user and system, on all threads.
    memory: float  # Peak resident megabytes.
    output: str = ""


def measure(command: Command, cwd: Optional[Path] = None, statuses: Sequence[int] = (0,)) -> Cost:
    # GNU time reads the peak: a child of this process would start with Python's.
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+") as out, \
            tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        child = subprocess.Popen(["time", "--quiet", "--format=%M", "--output", peak.name, *command],
                                 cwd=cwd, stdout=out, stderr=err, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        if child.returncode not in statuses:
            raise Failed(f"{' '.join(map(str, command))} gave status {child.returncode}:\n{err.read()[-2000:]}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(peak.read()) / KIB_PER_MB, out.read())


def best_of(runs: int, once: Callable[[], Cost]) -> Cost:
    """The least times, since other work on the machine only ever adds; and the most memory."""
    costs = [once() for _ in range(runs)]
    return Cost(min(c.wall for c in costs), min(c.cpu for c in costs), max(c.memory for c in costs), costs[0].output)


def total(costs: Sequence[Cost]) -> Cost:
    return Cost(sum(c.wall for c in costs), sum(c.cpu for c in costs), max(c.memory for c in costs))
