"""A whole database as bytes, and back: SQLite's own file, or a plain dump of PostgreSQL's `public` schema."""

import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection

from tests import servers

FILE_NAMES = {"sqlite": "nimbus.sqlite3.xz", "postgresql": "nimbus.sql.xz"}


def of_sqlite(path):
    with tempfile.TemporaryDirectory() as scratch, closing(sqlite3.connect(path)) as database:
        database.execute("VACUUM INTO ?", [f"{scratch}/copy"])
        return Path(scratch, "copy").read_bytes()


def of_postgres(url):
    # `--schema=public` would leave the extensions out. `snapshot` belongs to tests/snapshots.py.
    dump = _run("pg_dump", "--no-owner", "--no-privileges", "--exclude-schema=snapshot", url)
    return re.sub(rb"(?m)^\\(un)?restrict \w+\n", b"", dump)  # which older versions of psql refuse


@contextmanager
def in_place_of_the_test_database(dump):
    """The tests' own comes back whole, schema and all, even if migrating the dump has failed half-way."""
    if connection.vendor == "sqlite":
        own, load = of_sqlite(connection.settings_dict["NAME"]), _load_sqlite
    else:
        own, load = of_postgres(_test_database_url()), _load_postgres
    try:
        load(dump)
        yield
    finally:
        load(own)


def _load_sqlite(dump):
    connection.ensure_connection()
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "dump").write_bytes(dump)
        with closing(sqlite3.connect(Path(scratch, "dump"))) as source:
            source.backup(connection.connection)


def _load_postgres(dump):
    """Into the same database, because the tools' threads keep their connections to it."""
    script = b"DROP SCHEMA public CASCADE; CREATE SCHEMA public;\n" + dump
    flags = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file=-"]
    _run("psql", *flags, _test_database_url(), input=script)


def _test_database_url():
    return "postgres://{USER}@{HOST}:{PORT}/{NAME}".format(**connection.settings_dict)


def _run(name, *arguments, input=b""):
    done = subprocess.run([servers.program(name), *arguments], input=input, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout
