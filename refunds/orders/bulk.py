"""Writes many rows at once. `bulk_create` compiles SQL for every value, which would double an import's time."""

from collections.abc import Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any

from django.db import connection
from django.db.models import DateField

from tenants.models import TenantModel
from tenants.queries import writes
from tenants.scope import current_tenant


def insert(model: type[TenantModel], rows: Sequence[TenantModel], *, key: str) -> None:
    """Add rows to the tenant in scope. Ids that the database makes are read back by `key`, which is unique."""
    if not rows:
        return
    tenant_id = current_tenant().pk
    for row in rows:
        row.tenant_id, row._state.adding, row._state.db = tenant_id, False, connection.alias
    names = tuple(field.name for field in model._meta.concrete_fields if field is not model._meta.auto_field)
    # Sorted, so that two transactions that insert the same keys wait for each other and never deadlock.
    _execute(writes.insert(model, names), sorted(rows, key=attrgetter(key)))
    if model._meta.auto_field:
        by_key = {getattr(row, key): row for row in rows}
        for value, pk in model.objects.filter(**{f"{key}__in": list(by_key)}).order_by().values_list(key, "pk"):
            by_key[value].pk = pk


def update(model: type[TenantModel], rows: Sequence[TenantModel], names: Sequence[str]) -> None:
    if rows:
        _execute(writes.update(model, tuple(names)), rows)


def _execute(write: writes.Write, rows: Sequence[TenantModel]) -> None:
    with connection.cursor() as cursor:
        columns: list[Any] = []
        for field in write.fields:
            values: Any = map(attrgetter(field.attname), rows)
            if isinstance(field, DateField):  # the other columns hold text, numbers and booleans, as drivers take them
                values = map(cache(partial(field.get_db_prep_value, connection=cursor.db)), values)
            columns.append(values)
        cursor.executemany(write.sql, list(zip(*columns, strict=True)))
