"""Puts the database back between tests.

Tools run on their own threads and connections, and `on_commit` is part of what is tested, so tests really
commit. A rollback could not undo that, and the audit log refuses to be flushed.
"""

import sqlite3

from django.db import connection, transaction


def take():
    """Return a function that restores the database as it is now."""
    return _of_sqlite() if connection.vendor == "sqlite" else _of_postgres()


def _of_sqlite():
    copy = sqlite3.connect(":memory:")
    connection.ensure_connection()
    connection.connection.backup(copy)

    def restore():
        connection.ensure_connection()
        copy.backup(connection.connection)

    return restore


def _of_postgres():
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        cursor.execute("CREATE SCHEMA snapshot")
        for table in tables:
            cursor.execute(f"CREATE TABLE snapshot.{table} AS TABLE {table}")
    refill = "".join(f"DELETE FROM {table}; INSERT INTO {table} TABLE snapshot.{table};" for table in tables)

    def restore():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL session_replication_role = replica; {refill}")  # which silences triggers

    return restore
