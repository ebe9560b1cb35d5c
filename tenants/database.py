"""Using the database through a small pool, and checking that it is migrated."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model, Q, QuerySet

BATCH_SIZE = 1_000

Row = TypeVar("Row")


def release_connection() -> None:
    """Call this before waiting on a model, a tool, a gateway, a mail server or a client. The next query reconnects."""
    if connection.settings_dict["OPTIONS"].get("pool") and not connection.in_atomic_block:
        connection.close()


def in_batches(rows: QuerySet[Any, Row], *ordering: str) -> Iterator[Row]:
    """Every row, by keyset pagination. Together, the fields of `ordering` must be unique and never null.

    `QuerySet.iterator` would keep a cursor open on one connection, which a transaction pooler can't provide.
    """
    rows, remaining = rows.order_by(*ordering), Q()
    while True:
        batch = list(rows.filter(remaining)[:BATCH_SIZE])
        release_connection()
        yield from batch
        if len(batch) < BATCH_SIZE:
            return
        remaining = _after(batch[-1], *ordering)


def _after(row: Any, first: str, *rest: str) -> Q:
    field, lookup = (first[1:], "lt") if first.startswith("-") else (first, "gt")
    value = getattr(row, field)
    beyond = Q((f"{field}__{lookup}", value))
    # The outer range is redundant, but it is what lets an index find the batch's start.
    return Q((f"{field}__{lookup}e", value)) & (beyond | _after(row, *rest)) if rest else beyond


@contextmanager
def planned_for_reports() -> Iterator[None]:
    """For queries over months of rows. Left alone, PostgreSQL would compile them, sort to group, and shun indexes."""
    if connection.vendor != "postgresql":  # on SQLite a transaction takes the write lock
        yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL jit = off; SET LOCAL work_mem = '32MB'; SET LOCAL random_page_cost = 1.1")
        yield


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def insert_if_new(row: Model) -> bool:
    """False if a unique constraint has it already. `get_or_create` takes four statements for this, with its savepoint.

    The row does not learn an id that the database makes for it.
    """
    insert, values = insert_statement(row)
    with connection.cursor() as cursor:
        cursor.execute(f"{insert} WHERE true ON CONFLICT DO NOTHING", values)
        return bool(cursor.rowcount)


def insert_statement(row: Model) -> tuple[str, list[Any]]:
    """An `INSERT … SELECT` and its values, to which the caller adds a condition."""
    fields = [field for field in row._meta.concrete_fields if field is not row._meta.auto_field]
    table, *columns = map(connection.ops.quote_name, [row._meta.db_table, *(str(field.column) for field in fields)])
    values = [field.get_db_prep_save(field.pre_save(row, add=True), connection) for field in fields]
    return f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(['%s'] * len(fields))}", values


def select(sql: str, values: Mapping[str, Any]) -> list[dict[str, Any]]:
    """For a query that is written by hand, and so must name its own tenant."""
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def refresh_statistics() -> None:
    """PostgreSQL keeps its own. With none, SQLite may find a chat's messages by reading all of its tenant's."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA analysis_limit = 1000")  # rows of each index, so that writers barely wait
            cursor.execute("ANALYZE")
