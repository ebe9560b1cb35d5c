"""Fail-closed tenant scope: with no tenant in scope, a tenant's table can be neither read nor written."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import models
from django_scopes import ScopeError, get_scope, scope

if TYPE_CHECKING:
    from tenants.models import Tenant

Row = TypeVar("Row", bound=models.Model)
_ALL_TENANTS = object()


@contextmanager
def tenant_scope(tenant: "Tenant") -> Iterator[None]:
    with scope(tenant=tenant):
        current_tenant()
        yield


@contextmanager
def all_tenants() -> Iterator[None]:
    """For work that spans tenants or belongs to none. Nothing is filtered here, so each query must see to that."""
    with scope(tenant=_ALL_TENANTS):
        yield


def current_tenant() -> "Tenant":
    tenant: Tenant | None = get_scope().get("tenant")
    if tenant is None or tenant is _ALL_TENANTS:
        raise ScopeError("No tenant is in scope.")
    return tenant


def _is_scoped() -> bool:
    return get_scope().get("tenant") is not _ALL_TENANTS


class ScopedManager(models.Manager[Row]):
    """In place of django-scopes' own, which reads `tenant=None` as "every tenant"."""

    def get_queryset(self) -> models.QuerySet[Row]:
        rows = super().get_queryset()
        if _is_scoped():
            rows.query = _rows_of(self.model, current_tenant().pk).all().query
        return rows


@lru_cache(maxsize=4096)
def _rows_of(model: type[models.Model], tenant_id: int) -> models.QuerySet[Any]:
    """Only ever copied, never run. Every query starts here, and to copy a filter costs less than to build it."""
    return models.QuerySet(model).filter(tenant=tenant_id)


def claim_for_scope(row: Any) -> None:
    """Give a new row to the tenant in scope, and refuse one that belongs to any other."""
    if _is_scoped():
        tenant = current_tenant()
        if row.tenant_id is None:
            row.tenant = tenant
        elif row.tenant_id != tenant.pk:
            raise ScopeError(f"This {row._meta.verbose_name} belongs to another tenant.")


class TenantKey(models.ForeignKey):
    """Guards `bulk_create`, which never calls a row's `save`."""

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        claim_for_scope(model_instance)
        return super().pre_save(model_instance, add)
