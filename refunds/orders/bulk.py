"""Writes many rows at once. `bulk_create` compiles SQL for every value, which took half of an import's time."""

from collections.abc import Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any

from django.db import connection
from django.db.models import DateField, Field

from tenants.models import TenantModel
from tenants.scope import current_tenant


def insert(model: type[TenantModel], rows: Sequence[TenantModel], *, key: str) -> None:
    """Add rows to the tenant in scope. Ids that the database makes are read back by `key`, which is unique."""
    if not rows:
        return
    tenant_id = current_tenant().pk
    for row in rows:
        row.tenant_id, row._state.adding, row._state.db = tenant_id, False, connection.alias
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    marks = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_table(model)} ({', '.join(map(_column, fields))}) VALUES ({marks})"
    # Sorted, so that two transactions that insert the same keys wait for each other and never deadlock.
    _execute(sql, fields, sorted(rows, key=attrgetter(key)))
    if model._meta.auto_field:
        by_key = {getattr(row, key): row for row in rows}
        for value, pk in model.objects.filter(**{f"{key}__in": list(by_key)}).order_by().values_list(key, "pk"):
            by_key[value].pk = pk


def update(model: type[TenantModel], rows: Sequence[TenantModel], names: Sequence[str]) -> None:
    fields = [field for field in model._meta.concrete_fields if field.name in names]
    assignments = ", ".join(f"{_column(field)} = %s" for field in fields)
    if rows:
        sql = f"UPDATE {_table(model)} SET {assignments} WHERE {_column(model._meta.pk)} = %s"
        _execute(sql, [*fields, model._meta.pk], rows)


def _execute(sql: str, fields: Sequence[Field], rows: Sequence[TenantModel]) -> None:
    with connection.cursor() as cursor:
        columns: list[Any] = []
        for field in fields:
            values: Any = map(attrgetter(field.attname), rows)
            if isinstance(field, DateField):  # the other columns hold text, numbers and booleans, as drivers take them
                values = map(cache(partial(field.get_db_prep_value, connection=cursor.db)), values)
            columns.append(values)
        cursor.executemany(sql, list(zip(*columns, strict=True)))


def _table(model: type[TenantModel]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _column(field: Field) -> str:
    return connection.ops.quote_name(str(field.column))
