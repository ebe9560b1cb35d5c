"""The text and the parameters of an INSERT or an UPDATE of one row."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import models
from django.db.models import Field

_AS_THEY_ARE: dict[type, tuple[type[Field], ...]] = {
    str: (models.CharField, models.TextField),
    int: (models.IntegerField,),
    bool: (models.BooleanField,),
}


class Write:
    def __init__(self, sql: str, fields: Sequence[Field]) -> None:
        self.sql, self.fields = sql, fields
        self._plain_types = [_plain_type(field) for field in fields]

    def parameters(self, values: Sequence[Any], connection: Any) -> list[Any] | None:
        """None if one of them is for Django to compile."""
        prepared = []
        for field, plain_type, value in zip(self.fields, self._plain_types, values, strict=True):
            if value is None or type(value) is plain_type:
                prepared.append(value)
            elif hasattr(value, "resolve_expression") or isinstance(value, models.Model):
                return None
            else:
                prepared.append(field.get_db_prep_save(value, connection))
        return prepared


@cache
def insert(model: type[models.Model], names: tuple[str, ...], ending: str = "") -> Write:
    fields = _fields(model, names)
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return Write(f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places}){ending}', fields)


@cache
def update(model: type[models.Model], names: tuple[str, ...]) -> Write:
    """Its last parameter is the row's id."""
    fields, pk = _fields(model, names), model._meta.pk
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return Write(f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE "{pk.column}" = %s', [*fields, pk])


def _fields(model: type[models.Model], names: tuple[str, ...]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def _plain_type(field: Field) -> type | None:
    """Of the values that a driver takes just as they are."""
    if isinstance(field, models.ForeignKey):
        return int if _plain_type(field.target_field) is int else None  # Django makes a NULL of an empty text id
    return next((kind for kind, classes in _AS_THEY_ARE.items() if isinstance(field, classes)), None)
