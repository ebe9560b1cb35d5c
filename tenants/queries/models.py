"""The base of the models that a refund touches. Defaults, `auto_now` and the signals of a save work as ever."""

from collections.abc import Collection
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models import Field
from django.db.models.base import ModelBase, ModelState

from tenants.queries import prepared, writes
from tenants.queries.querysets import QuerySet

Row = TypeVar("Row", bound=models.Model)


class Manager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return QuerySet.unbuilt(self.model, self._hints)  # type: ignore[attr-defined]


class _Meta(ModelBase):
    @property
    def _base_manager(cls) -> Any:
        """It loads foreign keys. To name one in `Meta` would put it into every model's migrations."""
        return _unscoped(cls)


@cache
def _unscoped(model: type[Row]) -> Manager[Row]:
    manager: Manager[Row] = Manager()
    manager.model, manager.name = model, "_base_manager"
    return manager


class Model(models.Model, metaclass=_Meta):
    objects: ClassVar[Manager[Self]] = Manager()

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any], **_: Any) -> Self:
        """Skips `__init__`, and so `pre_init` and `post_init`."""
        row = object.__new__(cls)
        row._state = ModelState()
        row._state.adding, row._state.db = False, db
        vars(row).update(zip(field_names, values, strict=True))
        return row

    def insert_if_new(self) -> bool:
        """False if a unique constraint says that it is there already. It waits for a rival who has yet to commit."""
        meta, connection = self._meta, connections[DEFAULT_DB_ALIAS]
        fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
        ending = f' ON CONFLICT DO NOTHING RETURNING "{meta.pk.column}"'
        insert = writes.insert(type(self), tuple(field.name for field in fields), ending)
        parameters = insert.parameters([field.pre_save(self, True) for field in fields], connection)
        assert parameters is not None
        with transaction.mark_for_rollback_on_error():
            inserted = prepared.run(insert.sql, parameters, connection).rows
        if inserted:
            [(self.pk,)] = inserted
            self._state.adding, self._state.db = False, connection.alias
        return bool(inserted)

    def _do_insert(self, manager: Any, using: str, fields: list[Field], returning: list[Field], raw: bool) -> Any:
        values = [getattr(self, field.attname) if raw else field.pre_save(self, True) for field in fields]
        ending = f' RETURNING "{self._meta.pk.column}"' if returning else ""
        insert, connection = writes.insert(type(self), tuple(f.name for f in fields), ending), connections[using]
        parameters = insert.parameters(values, connection)
        if parameters is None or returning not in ([], [self._meta.auto_field]):
            return super()._do_insert(manager, using, fields, returning, raw)  # type: ignore[misc]
        return prepared.run(insert.sql, parameters, connection).rows

    def _do_update(self, base_qs: Any, using: Any, pk_val: Any, values: Any, *more: Any, **named: Any) -> Any:
        update, connection = writes.update(type(self), tuple(f.name for f, _, _ in values)), connections[using]
        parameters = update.parameters([*(value for _, _, value in values), pk_val], connection)
        if not values or parameters is None:
            return super()._do_update(base_qs, using, pk_val, values, *more, **named)
        return prepared.run(update.sql, parameters, connection).row_count > 0
