"""A process that we started, with its children: signalled by id, and measured through Linux's /proc."""

import os
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from tests import servers

STOP_WITHIN_S = 120  # what docs/production.md allows a worker


class Process:
    def __init__(self, name, command, *, log, is_ready=None, stop_with=None, **options):
        """One with a `stop_with` signal has tidying to do, so it is stopped at the end, where others are killed."""
        self.name, self.log = name, log
        self._command, self._options, self._stop_with = command, options, stop_with
        self._is_ready = is_ready or (lambda process: True)
        self._starting, self._is_retired = threading.Lock(), False

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        with self._starting:
            self._is_retired = True  # a fault that is still at work must not bring it back
        if self._stop_with:
            self.stop()
        self.kill()

    def start(self):
        with self._starting, self.log.open("a") as log:
            assert not self._is_retired, "The stack has been shut down."
            # In a session of its own, so that Ctrl-C reaches only us, and we stop things in order.
            self._popen = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True, **self._options
            )

    def wait_until_ready(self):
        servers.wait_until(lambda: not self.is_running or self._is_ready(self), f"{self.name} is ready", timeout_s=180)
        assert self.is_running, f"{self.name} exited as it started:\n{self.log.read_text()[-2000:]}"

    def stop(self, how=None):
        """Ask it to stop, and say whether it did so in time. If not, it is killed."""
        self._popen.send_signal(how or self._stop_with or signal.SIGTERM)
        try:
            self._popen.wait(STOP_WITHIN_S)
        except subprocess.TimeoutExpired:
            self.kill()
            return False
        return True

    def kill(self):
        self._signal_all(signal.SIGKILL)
        self._popen.wait()

    def pause(self):
        self._signal_all(signal.SIGSTOP)

    def resume(self):
        self._signal_all(signal.SIGCONT)

    @property
    def is_running(self):
        return self._popen.poll() is None

    @property
    def pids(self):
        """Its own first."""
        return _family(self._popen.pid) if self.is_running else []

    def children(self, named):
        return [pid for pid in self.pids[1:] if named in _read(pid, "cmdline")]

    @property
    def cpu_s(self):
        """User and system time since it last started, with that of children who have ended."""
        ticks = sum(int(field) for pid in self.pids for field in _read(pid, "stat").rpartition(")")[2].split()[11:15])
        return ticks / os.sysconf("SC_CLK_TCK")

    @property
    def resident_mb(self):
        pages = sum(int(field) for pid in self.pids for field in _read(pid, "statm").split()[1:2])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def is_connected_to(self, port):
        pid, sockets = self._popen.pid, set()
        for descriptor in _listing(pid, "fd"):
            with suppress(OSError):
                sockets.add(str(descriptor.readlink()))
        connections = map(str.split, _read(pid, "net/tcp").splitlines()[1:])
        return any(row[2].endswith(f":{port:04X}") and f"socket:[{row[9]}]" in sockets for row in connections)

    def _signal_all(self, number):
        for pid in self.pids:
            with suppress(ProcessLookupError):
                os.kill(pid, number)


def _family(pid):
    children = [int(child) for task in _listing(pid, "task") for child in _read(pid, task / "children").split()]
    return [pid, *(member for child in children for member in _family(child))]


def _listing(pid, folder):
    try:
        return list(Path("/proc", str(pid), folder).iterdir())
    except OSError:
        return []


def _read(pid, name):
    """Empty if the process has gone."""
    try:
        return Path("/proc", str(pid), name).read_text()
    except OSError:
        return ""
