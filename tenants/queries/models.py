"""The base of the models that a refund touches. Signals, defaults and `auto_now` work as ever."""

from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from django.db import connections, models
from django.db.models import Field

from tenants.queries.querysets import QuerySet

Row = TypeVar("Row", bound=models.Model)


class Manager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return QuerySet.unbuilt(self.model, self._hints)  # type: ignore[attr-defined]


class Model(models.Model):
    objects: ClassVar[Manager[Self]] = Manager()

    class Meta:
        abstract = True

    def _do_insert(self, manager: Any, using: str, fields: list[Field], returning: list[Field], raw: bool) -> Any:
        values = [getattr(self, field.attname) if raw else field.pre_save(self, True) for field in fields]
        if not _are_plain(values) or returning not in ([], [self._meta.auto_field]):
            return super()._do_insert(manager, using, fields, returning, raw)  # type: ignore[misc]
        with connections[using].cursor() as cursor:
            cursor.execute(_insert(type(self), tuple(fields)), _prepared(fields, values, cursor.db))
            return cursor.fetchall() if returning else []

    def _do_update(self, base_qs: Any, using: Any, pk_val: Any, values: Any, *more: Any, **named: Any) -> Any:
        fields, new_values = [field for field, _, _ in values], [value for _, _, value in values]
        if not fields or not _are_plain(new_values):
            return super()._do_update(base_qs, using, pk_val, values, *more, **named)
        with connections[using].cursor() as cursor:
            parameters = _prepared([*fields, self._meta.pk], [*new_values, pk_val], cursor.db)
            cursor.execute(_update(type(self), tuple(fields)), parameters)
            return cursor.rowcount > 0


@cache
def _insert(model: type[Model], fields: tuple[Field, ...]) -> str:
    columns, places = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    returning = f' RETURNING "{model._meta.pk.column}"' if model._meta.auto_field else ""
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places}){returning}'


@cache
def _update(model: type[Model], fields: tuple[Field, ...]) -> str:
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE "{model._meta.pk.column}" = %s'


def _are_plain(values: list[Any]) -> bool:
    return not any(hasattr(value, "resolve_expression") or isinstance(value, models.Model) for value in values)


def _prepared(fields: list[Field], values: list[Any], connection: Any) -> list[Any]:
    return [field.get_db_prep_save(value, connection) for field, value in zip(fields, values, strict=True)]
