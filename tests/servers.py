"""Starts real PostgreSQL and Redis servers on free loopback ports, and stops them again."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def free_port():
    """Below those that the system hands out, or any client's connection could take it before the server starts."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", 20_000 + secrets.randbelow(12_000))) as probe:
            return probe.getsockname()[1]


def program(name):
    debian_postgres = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
    search_path = os.pathsep.join([*map(str, debian_postgres[-1:]), os.environ["PATH"], "/usr/sbin"])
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
def postgres_cluster(port):
    """A new cluster that is not yet running: the command that serves it, and the options for `Popen`."""
    with tempfile.TemporaryDirectory(prefix="nimbus-postgres-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        flags = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        subprocess.run([program("initdb"), *flags], check=True, **options, **SILENT)
        yield [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-N", "200"], options


def postgres_is_ready(port):
    return (
        subprocess.run([program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(port), "-U", "postgres"]).returncode
        == 0
    )


@contextmanager
def postgres(port, *, durable=False):
    with (
        postgres_cluster(port) as (command, options),
        running([*command, "-c", f"fsync={durable}"], stop_with=signal.SIGINT, **options, **SILENT),
    ):
        wait_until(lambda: postgres_is_ready(port), "PostgreSQL is up")
        yield f"postgres://postgres@127.0.0.1:{port}/postgres"


@contextmanager
def pgbouncer(postgres_port):
    """In transaction mode, and otherwise as Debian ships it. Each transaction gets another of a few sessions."""
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="nimbus-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users.txt").write_text('"postgres" ""\n')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres_port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users.txt\n"
            "pool_mode = transaction\ndefault_pool_size = 5\nserver_round_robin = 1\n"
        )
        options = {"user": "nobody"} if os.geteuid() == 0 else {}  # it will not run as root either
        with running([program("pgbouncer"), "pgbouncer.ini"], cwd=folder, **options, **SILENT):
            wait_until(lambda: is_listening(port), "PgBouncer is up")
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"


def redis_command(port):
    return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]


@contextmanager
def redis(port):
    with running(redis_command(port), **SILENT):
        wait_until(lambda: is_listening(port), "Redis is up")
        yield f"redis://127.0.0.1:{port}/0"
