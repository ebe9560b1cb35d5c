"""The keys with which a merchant's server calls the API. Only a hash of each is kept."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from tenants import audit
from tenants.errors import Forbidden, NotFound
from tenants.models import ApiKey
from tenants.scope import current_tenant


@transaction.atomic
def issue(name: str, *, actor: str, permissions: Iterable[str] = ()) -> str:
    details: dict[str, Any] = {"name": name, "permissions": sorted(permissions)}
    record, key = ApiKey.objects.create_key(tenant=current_tenant(), **details)
    audit.record("api_key.issued", actor=actor, prefix=record.prefix, **details, before=None, after="live")
    return key


def live() -> QuerySet[ApiKey]:
    return ApiKey.objects.filter(tenant=current_tenant(), revoked=False).order_by("created")


@transaction.atomic
def revoke(prefix: str, *, actor: str) -> ApiKey:
    record = _lock(prefix)
    record.revoked = True
    record.save(update_fields=["revoked"])
    audit.record("api_key.revoked", actor=actor, name=record.name, prefix=prefix, before="live", after="revoked")
    return record


@transaction.atomic
def set_permissions(prefix: str, permissions: Iterable[str], *, actor: str) -> ApiKey:
    record = _lock(prefix)
    before, record.permissions = record.permissions, sorted(permissions)
    if record.permissions != before:
        record.save(update_fields=["permissions"])
        details = {"name": record.name, "prefix": prefix, "before": before, "after": record.permissions}
        audit.record("api_key.changed", actor=actor, **details)
    return record


def require(key: ApiKey, permission: ApiKey.Permission) -> None:
    if permission not in key.permissions:
        what = permission.label.lower()
        raise Forbidden(
            "key_not_allowed", f"This key may not {what}. An owner can allow that under Settings, API keys."
        )


def find(key: str) -> ApiKey | None:
    try:
        record = ApiKey.objects.get_from_key(key)
    except ApiKey.DoesNotExist:
        return None
    return record if isinstance(record, ApiKey) and not record.has_expired else None


def _lock(prefix: str) -> ApiKey:
    if record := live().select_for_update().filter(prefix=prefix).first():
        return record
    raise NotFound("not_found", "There is no such key, or it is revoked already.")
