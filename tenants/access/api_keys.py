"""The keys with which a merchant's server calls the API. Only a hash of each is kept."""

from django.db import transaction
from django.db.models import QuerySet

from tenants import audit
from tenants.errors import NotFound
from tenants.models import ApiKey
from tenants.scope import current_tenant


@transaction.atomic
def issue(name: str, *, actor: str) -> str:
    record, key = ApiKey.objects.create_key(name=name, tenant=current_tenant())
    audit.record("api_key.issued", actor=actor, name=name, prefix=record.prefix, before=None, after="live")
    return key


def live() -> QuerySet[ApiKey]:
    return ApiKey.objects.filter(tenant=current_tenant(), revoked=False).order_by("created")


@transaction.atomic
def revoke(prefix: str, *, actor: str) -> ApiKey:
    record = live().select_for_update().filter(prefix=prefix).first()
    if record is None:
        raise NotFound("not_found", "There is no such key, or it is revoked already.")
    record.revoked = True
    record.save(update_fields=["revoked"])
    audit.record("api_key.revoked", actor=actor, name=record.name, prefix=prefix, before="live", after="revoked")
    return record


def find(key: str) -> ApiKey | None:
    try:
        record = ApiKey.objects.get_from_key(key)
    except ApiKey.DoesNotExist:
        return None
    return record if isinstance(record, ApiKey) and not record.has_expired else None
