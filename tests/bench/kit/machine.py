"""Cores, and what a process has used. Linux only."""

import os
import resource
from contextlib import contextmanager
from pathlib import Path

LOAD_CORE, *_, SERVER_CORE = sorted(os.sched_getaffinity(0)) * 2


@contextmanager
def on_server_core():
    """Processes started inside run on one core, and afterwards this one keeps to another."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {SERVER_CORE})
    try:
        yield
    finally:
        os.sched_setaffinity(0, {LOAD_CORE})


def _stat(pid):
    """The fields of /proc/PID/stat from the third on; the second is a name that may hold spaces."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def cpu_ms(pid):
    user, system = _stat(pid)[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def memory_kb(pid):
    return int(_stat(pid)[21]) * resource.getpagesize() / 1024


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share))]
