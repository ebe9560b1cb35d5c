"""Starts real PostgreSQL and Redis servers on free loopback ports, and stops them again."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def program(name):
    debian_postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    search_path = os.pathsep.join([*map(str, debian_postgres[-1:]), os.environ["PATH"]])
    return shutil.which(name, path=search_path) or pytest.skip(f"{name} is not installed")


def wait_until(condition, what, timeout_s=90):
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, *, stop_with=signal.SIGTERM, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.send_signal(stop_with)
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def postgres(port):
    initdb, server, is_ready = program("initdb"), program("postgres"), program("pg_isready")
    with tempfile.TemporaryDirectory(prefix="nimbus-postgres-") as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        subprocess.run(
            [initdb, "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"],
            check=True,
            **options,
        )
        flags = ["-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F", "-N", "200"]
        with running([server, *flags], stop_with=signal.SIGINT, **options):
            check = [is_ready, "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_until(lambda: subprocess.run(check).returncode == 0, "PostgreSQL is up")
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"


@contextmanager
def redis(port):
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, stdout=subprocess.DEVNULL):
        wait_until(lambda: is_listening(port), "Redis is up")
        yield f"redis://127.0.0.1:{port}/0"
